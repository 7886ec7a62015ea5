#pragma once

#include <cstdint>

namespace scree {

struct Float3 {
    float x = 0, y = 0, z = 0;
    friend bool operator==(const Float3&, const Float3&) = default;
};

struct Rotation {
    float x = 0, y = 0, z = 0, w = 1;
    friend bool operator==(const Rotation&, const Rotation&) = default;
};

struct Pose {
    Float3 position;
    Rotation rotation;

    friend bool operator==(const Pose&, const Pose&) = default;
};

/// Bits for a set of axes: those of a joint's frame A, or the world's.
enum JointAxes : std::uint8_t { kAxisX = 1, kAxisY = 2, kAxisZ = 4, kAllAxes = 7 };

}  // namespace scree
