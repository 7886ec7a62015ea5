#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "scree/scene.h"

namespace scree {

struct SceneOptions {
    std::uint64_t seed = 1;
    std::uint32_t bodyCount = 0;  ///< About how many bodies, points and particles a scalable scene should have.
};

enum class SceneGroup : std::uint8_t {
    Showcase,   ///< Made to be watched, at any size.
    Reference,  ///< Of a fixed size, with sleep off, for benchmarks.
};

struct CatalogueEntry {
    std::string_view name;
    std::string_view description;
    SceneGroup group;
    std::uint32_t bodyCount;
    std::function<Scene(const SceneOptions&)> build;
    bool isMostlyFluid = false;

    [[nodiscard]] Scene make(const SceneOptions& options) const {
        Scene scene = build(options);
        scene.name = name;
        scene.description = description;
        return scene;
    }
};

std::span<const CatalogueEntry> catalogue();
/// Null if there is none of that name.
const CatalogueEntry* findBuiltIn(std::string_view name);

}  // namespace scree
