#pragma once

#include <array>

#include "app/desk.h"

namespace scree {

/// Chooses scenes, and starts and stops time.
class ScenePanel {
public:
    void draw(Desk& desk);

private:
    void drawCatalogue(Desk& desk);
    void drawFile(Desk& desk);
    void open(Desk& desk, Director::SceneSource source) const;

    bool adding_ = false;
    std::uint64_t additions_ = 0;
    std::array<char, 1024> path_{};
};

/// Something lively, of a size that this machine runs in real time.
Scene openingScene(const Desk& desk, std::uint64_t seed);

}  // namespace scree
