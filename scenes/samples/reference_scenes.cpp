#include "scenes/samples/reference_scenes.h"

#include <array>

#include "scenes/model/random.h"

namespace scree {
namespace {

Scene bareGround() {
    return {.physics = {.sleep = false}, .bodies = {groundPlane()}};
}

float centred(std::uint32_t index, std::uint32_t count, double pitch) {
    return static_cast<float>((index - (count - 1) / 2.0) * pitch);
}

std::vector<Float3> lattice(std::uint32_t side, std::uint32_t layers, double pitch, double rise, double bottom) {
    std::vector<Float3> places;
    for (std::uint32_t i = 0; i < side * side * layers; ++i) {
        const std::uint32_t layer = i / (side * side);
        places.push_back({centred(i % side, side, pitch), static_cast<float>(bottom + layer * rise),
                          centred(i / side % side, side, pitch)});
    }
    return places;
}

void addBin(Scene& scene, double inner, double height) {
    const auto offset = static_cast<float>(inner / 2 + 2);
    const auto length = static_cast<float>(inner / 2 + 4);
    const auto half = static_cast<float>(height / 2);
    const auto addWall = [&](Float3 halfExtents, Float3 position) {
        scene.bodies.push_back({.shape = ShapeDef::box(halfExtents),
                                .motion = Motion::Static,
                                .position = position,
                                .finish = Finish::Outline});
    };
    for (const float x : {-offset, offset}) {
        addWall({2, half, length}, {x, half, 0});
    }
    for (const float z : {-offset, offset}) {
        addWall({length, half, 2}, {0, half, z});
    }
}

}  // namespace

Scene makePile(std::uint32_t side, std::uint32_t layers, PileShapes shapes, std::uint64_t seed) {
    constexpr double kPitch = 1.8;
    const std::array choices{ShapeDef::box({0.5F, 0.5F, 0.5F}), ShapeDef::sphere(0.5F), ShapeDef::capsule(0.35F, 0.4F)};
    Random random(seed);
    Scene scene = bareGround();
    addBin(scene, side * kPitch + 2, layers * kPitch + 10);
    for (const Float3 place : lattice(side, layers, kPitch, kPitch, 1)) {
        const ShapeDef& shape = choices.at(shapes == PileShapes::Mixed ? random.below(choices.size()) : 0);
        scene.bodies.push_back({.shape = shape, .position = place, .rotation = random.rotation()});
    }
    return scene;
}

Scene makeStacks(std::uint32_t side, std::uint32_t layers) {
    Scene scene = bareGround();
    for (const Float3 place : lattice(side, layers, 1.25, 1, 0.5)) {
        scene.bodies.push_back({.position = place});
    }
    return scene;
}

Scene makePyramid(std::uint32_t base) {
    Scene scene = bareGround();
    for (std::uint32_t row = 0; row < base; ++row) {
        for (std::uint32_t i = 0; i < base - row; ++i) {
            scene.bodies.push_back({.position = {centred(i, base - row, 1.02), 0.5F + static_cast<float>(row), 0}});
        }
    }
    return scene;
}

}  // namespace scree
