#pragma once

// Rotations for building scenes. They avoid std::sin and std::cos, whose last bits differ between systems and would
// change a scene's hash.

#include "exec/math.h"

namespace scree {

inline constexpr float kPi = 3.14159265F;
inline constexpr Vec3 kAlongX{1, 0, 0};
inline constexpr Vec3 kAlongY{0, 1, 0};
inline constexpr Vec3 kAlongZ{0, 0, 1};

/// The rotation about a unit axis by any angle.
inline Quat turnAbout(Vec3 axis, float radians) {
    const float within = radians - 2 * kPi * std::floor(radians / (2 * kPi) + 0.5F);
    const Quat half = turnBy(axis * (within / 2));
    return unit(compose(half, half));
}

inline Vec3 turned(Quat turn, Vec3 v) {
    return axesOf(turn).toWorld(v);
}

/// The cosine and the sine of the angle.
inline glm::vec2 circleAt(float radians) {
    return turned(turnAbout(kAlongZ, radians), kAlongX);
}

/// The shortest rotation that points the unit vector `from` along `to`.
inline Rotation turnFromTo(Vec3 from, Vec3 to) {
    to = directionOr(to, from);
    const Vec3 axis = cross(from, to);
    if (squared(axis) < 1e-12F && dot(from, to) < 0) {
        return toRotation({0, tangentsOf(from).u});
    }
    return toRotation(unit({1 + dot(from, to), axis}));
}

}  // namespace scree
