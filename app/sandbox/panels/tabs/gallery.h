#pragma once

#include <map>

#include "app/sandbox/ui_state.h"
#include "render/gl/gl_objects.h"
#include "scenes/samples/catalogue.h"

namespace scree {

/// The built-in scenes: a picture of each showcase, and a list of the benchmarks.
class Gallery {
public:
    void draw(UiState& ui);

private:
    bool drawCard(const CatalogueEntry& entry, std::uint32_t count, float width, bool isCurrent);
    /// Zero for a scene that has none.
    GLuint pictureOf(std::string_view name);

    float scale_ = 1;
    std::uint64_t additions_ = 0;  ///< Gives each scene that is added a seed of its own.
    std::map<std::string_view, GlTexture> pictures_;
};

/// Replaces the world with it or adds it, as the user has chosen.
void loadEntry(UiState& ui, const CatalogueEntry& entry, const SceneOptions& options);

}  // namespace scree
