#pragma once

#include "scenes/model/random.h"

namespace scree::test {

inline ShapeDef randomShape(Random& random, ShapeType type, float size) {
    const auto extent = [&] { return size * random.between(0.3F, 1); };
    return {type, {extent(), extent(), extent()}, extent(), extent()};
}

/// Solid shapes of sizes spread evenly over `octaves` doublings, moving and spinning, scattered through a cube.
inline std::vector<BodyDef> randomCloud(std::uint64_t seed, std::size_t count, float halfWidth, float octaves) {
    Random random(seed);
    std::vector<BodyDef> bodies(count);
    for (BodyDef& body : bodies) {
        const float size = 0.5F * std::exp2(random.between(-octaves, octaves) / 2);
        body = {randomShape(random, static_cast<ShapeType>(1 + random.below(3)), size),
                random.below(8) == 0 ? Motion::Static : Motion::Dynamic,
                random.inCube(halfWidth),
                random.rotation(),
                random.inCube(10),
                random.inCube(2)};
    }
    return bodies;
}

}  // namespace scree::test
