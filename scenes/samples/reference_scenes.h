#pragma once

#include "scree/scene.h"

namespace scree {

enum class PileShapes : std::uint8_t { Boxes, Mixed };

/// Randomly turned bodies, none touching at first, above a bin.
Scene makePile(std::uint32_t side, std::uint32_t layers, PileShapes shapes, std::uint64_t seed);
/// Free-standing columns of boxes at rest.
Scene makeStacks(std::uint32_t side, std::uint32_t layers);
/// A brick-bond triangle, one box deep, at rest.
Scene makePyramid(std::uint32_t base);

inline BodyDef groundPlane() {
    return {.shape = ShapeDef::plane(), .motion = Motion::Static};
}

}  // namespace scree
