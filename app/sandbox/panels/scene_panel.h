#pragma once

#include "app/sandbox/desk.h"

namespace scree {

/// The left panel: the browser of scenes, and the other tabs.
class ScenePanel {
public:
    void draw(Desk& desk);

private:
    void drawCatalogue(Desk& desk);

    float scale_ = 1;
    std::uint64_t additions_ = 0;
};

/// `wanted` on a GPU. On a CPU, no more than it can run in real time.
std::uint32_t affordableBodies(const Desk& desk, std::uint32_t wanted);

/// Something lively, of a size that this machine runs in real time.
Scene openingScene(const Desk& desk, std::uint64_t seed);

}  // namespace scree
