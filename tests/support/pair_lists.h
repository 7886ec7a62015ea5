#pragma once

#include "exec/portable.h"
#include "tests/support/random_bodies.h"
#include "tests/support/worlds.h"

namespace scree::test {

using SlotPair = std::pair<u32, u32>;

inline std::vector<BodyDef> crowdAt(float x, std::uint64_t seed) {
    std::vector<BodyDef> bodies = onGround(randomCloud(seed, 500, 25, 11));
    for (BodyDef& body : bodies) {
        body.position.x += x;
    }
    return bodies;
}

template <class Holds>
std::vector<SlotPair> allPairsWhere(u32 count, const Holds& holds) {
    std::vector<SlotPair> pairs;
    for (u32 a = 0; a < count; ++a) {
        for (u32 b = 0; b < count; ++b) {
            if (a != b && holds(a, b)) {
                pairs.emplace_back(a, b);
            }
        }
    }
    return pairs;
}

}  // namespace scree::test
