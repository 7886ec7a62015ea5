#pragma once

#include <array>

#include "collision/bodies.h"
#include "collision/tolerances.h"

namespace scree {

inline constexpr float kFar = 1e30F;

SCREE_HD float marginFor(float halfThickness) {
    return min(tolerance::kMarginShare * halfThickness, tolerance::kMaxMargin);
}

/// All that collision detection needs of a body in this step, in one cache line.
struct alignas(16) Collider {
    Vec3 position;
    u32 order;  ///< Shape type, then id: the lower of a pair is its body A, wherever the two are stored.
    Quat rotation;
    Vec3 core;
    float radius;
    Vec3 travel;  ///< Over the step, at the present velocity.
    float swing;  ///< The most that spin, gravity and rounding can add to that, at any point of the surface.

    [[nodiscard]] SCREE_HD ShapeType shape() const { return static_cast<ShapeType>(order >> kSlotBits); }
    [[nodiscard]] SCREE_HD float margin() const {
        return marginFor(shape() == ShapeType::Plane ? kFar : smallest(core) + radius);
    }
};

SCREE_HD Collider makeCollider(const Transform& transform, const Velocity& velocity, const Surface& surface,
                               const StepSettings& settings) {
    const float dt = settings.timestep;
    const float turn = min(length(velocity.angular.value) * dt, 1.0F);
    const float fall = surface.motion == Motion::Dynamic ? 0.5F * length(settings.gravity) * dt * dt : 0;
    constexpr float kFloatSpacing = 1.0F / (1U << 22U);
    const float rounding = largest(abs(toVec3(transform.position))) * kFloatSpacing;
    return {toVec3(transform.position),
            static_cast<u32>(surface.shape) << kSlotBits | transform.idIndex,
            toQuat(transform.rotation),
            surface.core,
            surface.radius,
            velocity.linear.value * dt,
            mad(turn, length(surface.core), fall + rounding)};
}

/// The same for a stored body, about its centre of mass and with what pushes it.
SCREE_HD Collider colliderOf(const BodyArrays& bodies, u32 slot, const StepSettings& settings) {
    const Transform transform = bodies.transform[slot];
    Collider collider = makeCollider(transform, bodies.velocity[slot], bodies.surface[slot], settings);
    collider.position = bodies.centreOf(slot, transform);
    if (bodies.push != nullptr) {
        collider.swing += 0.5F * length(bodies.push[slot].linear) * settings.timestep * settings.timestep;
    }
    return collider;
}

/// The half extents, along another frame's axes, of a box with these axes in that frame.
SCREE_HD Vec3 spanOf(const Axes& axes, Vec3 half) {
    return Axes{abs(axes.x), abs(axes.y), abs(axes.z)}.toWorld(half);
}

/// A box around everywhere that a body can be during the step.
struct Sweep {
    Vec3 low, high;
};

SCREE_HD Sweep sweepOf(const Collider& collider) {
    const float padding = collider.radius + collider.swing + 0.5F * collider.margin();
    const Vec3 reach = select(collider.shape() == ShapeType::Plane, Vec3(kFar),
                              spanOf(axesOf(collider.rotation), collider.core) + padding);
    return {collider.position + (min(collider.travel, Vec3(0)) - reach),
            collider.position + (max(collider.travel, Vec3(0)) + reach)};
}

/// A shape placed relative to a nearby origin, where floats are dense.
struct Solid {
    Vec3 centre;
    Axes axes;
    Vec3 core;
    float radius;
    ShapeType shape;

    [[nodiscard]] SCREE_HD bool isRound() const { return shape >= ShapeType::Sphere; }
    /// From the centre to one end of a round shape's core.
    [[nodiscard]] SCREE_HD Vec3 spine() const { return axes.y * core.y; }
};

SCREE_HD Solid placeSolid(const Collider& collider, Vec3 origin) {
    return {collider.position - origin, axesOf(collider.rotation), collider.core, collider.radius, collider.shape()};
}

/// The direction from A to B along which two solids are farthest apart, or overlap least.
struct Separation {
    Vec3 normal;
    float distance;  ///< Negative in overlap. For boxes that are apart, a lower bound.
    Vec3 onCore;     ///< If B is round, the point of its core nearest to A.
};

inline constexpr u32 kMaxPoints = 4;
using PerPoint = std::array<float, kMaxPoints>;

SCREE_HD float totalOf(const PerPoint& values) {
    return (values[0] + values[1]) + (values[2] + values[3]);
}

/// Where a pair's load was borne in the last step. An unused place is very far away.
struct Footholds {
    static constexpr float kAway = 1e15F;
    std::array<Vec3, kMaxPoints> position{Vec3(kAway), Vec3(kAway), Vec3(kAway), Vec3(kAway)};
};

/// Points midway between two surfaces. An unused one is kFar apart.
struct ContactPoints {
    std::array<Vec3, kMaxPoints> position{};
    PerPoint separation{kFar, kFar, kFar, kFar};

    /// Takes the point of B's surface. `index` must be a constant once loops are unrolled.
    SCREE_HD void set(u32 index, Vec3 onB, Vec3 normal, float gap) {
        position[index] = mad(normal, -0.5F * gap, onB);
        separation[index] = gap;
    }
};

}  // namespace scree
