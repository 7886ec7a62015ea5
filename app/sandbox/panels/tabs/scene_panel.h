#pragma once

#include "app/sandbox/ui_state.h"

namespace scree {

/// The left panel: the browser of scenes, and the other tabs.
class ScenePanel {
public:
    void draw(UiState& ui);

private:
    void drawCatalogue(UiState& ui);

    float scale_ = 1;
    std::uint64_t additions_ = 0;  ///< Gives each scene that is added a seed of its own.
};

/// `wanted` on a GPU. On a CPU, no more than it can run in real time.
std::uint32_t affordableBodies(const UiState& ui, std::uint32_t wanted, bool areParticles = false);

/// The scene that the sandbox opens when none is named, at a size that this machine runs in real time.
Scene openingScene(const UiState& ui, std::uint64_t seed);

}  // namespace scree
