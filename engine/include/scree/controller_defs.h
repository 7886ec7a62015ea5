#pragma once

// What makes a body a character or a vehicle. Each member has a row in properties.h.

#include "scree/vectors.h"

namespace scree {

/// The body stays upright and has no friction. Unseen legs hold its shape `stepHeight` above the ground.
struct CharacterDef {
    float stepHeight = 0.35F;
    float maxSlope = 0.8F;      ///< Radians. It cannot stand on anything steeper.
    float acceleration = 25;    ///< On the ground. Times its mass, that is the most that it pushes with.
    float airAcceleration = 4;  ///< Toward its walk, while it is off the ground.
    float jumpSpeed = 4.5F;
    bool airborne = false;  ///< Its present state: it has jumped, or lost the ground.

    friend bool operator==(const CharacterDef&, const CharacterDef&) = default;
};

/// A wheel has no mass, and is no body. The vehicle's up is its +Y, and its forward is its +Z.
struct WheelDef {
    Float3 position{};  ///< Of its centre in the body's frame, as it hangs with no load.
    float radius = 0.35F;
    float width = 0.24F;
    float travel = 0.25F;       ///< How far it rises before it meets a hard stop.
    float frequency = 1.5F;     ///< Of its spring in hertz, under an equal share of the body's mass.
    float dampingRatio = 0.5F;  ///< Likewise.
    float friction = 2;         ///< The tyre grips with the geometric mean of this and the ground's.
    float slipAngle = 0.1F;     ///< Radians of sideways slip at which it has all its grip.
    float maxSteer = 0;         ///< Radians. A negative value steers against the others.
    float driveTorque = 0;      ///< From rest. It falls in a line to nothing at `topSpeed`.
    float topSpeed = 50;
    float brakeTorque = 1500;
    // Its present state.
    float compression = 0;
    float angle = 0;

    friend bool operator==(const WheelDef&, const WheelDef&) = default;
};

inline constexpr std::uint32_t kMaxWheels = 8;
inline constexpr float kMostWalkSpeed = 1000;
inline constexpr float kMostWalkTurn = 100;

/// What a character or a vehicle is told to do. It holds until it is replaced.
struct Control {
    // A character.
    Float3 walk{};      ///< Its velocity over the ground, in world space. Y does not count.
    float turn = 0;     ///< Radians a second at which `walk` turns about Y.
    bool jump = false;  ///< It jumps whenever it is on the ground.
    // A vehicle.
    float throttle = 0;  ///< From -1, which is full reverse, to 1.
    float steer = 0;     ///< From -1 for left to 1 for right.
    float brake = 0;     ///< From 0 to 1.

    friend bool operator==(const Control&, const Control&) = default;
};

}  // namespace scree
