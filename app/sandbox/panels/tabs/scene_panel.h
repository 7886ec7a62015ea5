#pragma once

#include "app/sandbox/building/panels/build_panels.h"
#include "app/sandbox/panels/tabs/gallery.h"

namespace scree {

/// The left panel: its tabs for playing, or those for building.
class ScenePanel {
public:
    void draw(UiState& ui);
    void forgetDocument() { outliner_.forget(); }

private:
    static void drawOpeners(UiState& ui);

    Gallery gallery_;
    Outliner outliner_;
    ArrangeTab arrange_;
};

/// `wanted` on a GPU. On a CPU, no more than it can run in real time.
std::uint32_t affordableBodies(const UiState& ui, std::uint32_t wanted, bool areParticles = false);

/// The scene that the sandbox opens when none is named, at a size that this machine runs in real time.
Scene openingScene(const UiState& ui, std::uint64_t seed);

}  // namespace scree
