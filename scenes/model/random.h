#pragma once

#include <cmath>
#include <cstdint>
#include <random>

#include "scree/body.h"

namespace scree {

/// Gives the same numbers on every platform. The standard fixes its generators but not its distributions, so those are
/// written here.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    float between(float low, float high) {
        return low + (high - low) * (static_cast<float>(engine_() >> 40U) * 0x1p-24F);
    }
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(engine_() % count); }
    Float3 inCube(float half) { return {between(-half, half), between(-half, half), between(-half, half)}; }

    /// Uniform over all rotations: a point in the four-dimensional ball, pushed out to its surface.
    Rotation rotation() {
        while (true) {
            const Rotation q{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)};
            const float length = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
            if (length > 0.1F && length <= 1) {
                return {q.x / length, q.y / length, q.z / length, q.w / length};
            }
        }
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace scree
