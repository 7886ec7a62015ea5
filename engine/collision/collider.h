#pragma once

#include <array>

#include "collision/tolerances.h"
#include "exec/math.h"

namespace scree {

/// Bits in a body's id index, and in its slot: its row in the arrays, which changes when other bodies are removed.
inline constexpr u32 kSlotBits = 22;
inline constexpr u32 kSlotMask = (1U << kSlotBits) - 1;
static_assert(kMaxBodies == 1U << kSlotBits);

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
    Vec3 travel;          ///< Over the step, at the present velocity.
    float boundsPadding;  ///< The most that spin, gravity and rounding can add to that, at any point of the surface.

    [[nodiscard]] SCREE_HD ShapeType shape() const { return static_cast<ShapeType>(order >> kSlotBits); }
    [[nodiscard]] SCREE_HD float halfThickness() const {
        return shape() == ShapeType::Plane ? kFar : smallest(core) + radius;
    }
    /// The radius of a ball around it.
    [[nodiscard]] SCREE_HD float size() const { return shape() == ShapeType::Plane ? kFar : length(core) + radius; }
    [[nodiscard]] SCREE_HD float margin() const { return marginFor(halfThickness()); }
};

struct Aabb {
    Vec3 low, high;
};

/// A box around everywhere that a body can be during the step.
SCREE_HD Aabb sweptBoundsOf(const Collider& collider) {
    const float padding = collider.radius + collider.boundsPadding + 0.5F * collider.margin();
    const Vec3 reach = select(collider.shape() == ShapeType::Plane, Vec3(kFar),
                              spanOf(axesOf(collider.rotation), collider.core) + padding);
    return {collider.position + (min(collider.travel, Vec3(0)) - reach),
            collider.position + (max(collider.travel, Vec3(0)) + reach)};
}

/// A plane, box, sphere or capsule, placed relative to a nearby origin so that floats keep their precision.
struct Primitive {
    Vec3 centre;
    Axes axes;
    Vec3 core;
    float radius;
    ShapeType shape;

    [[nodiscard]] SCREE_HD bool isRound() const { return shape >= ShapeType::Sphere; }
    /// From the centre to one end of a round shape's core.
    [[nodiscard]] SCREE_HD Vec3 halfAxis() const { return axes.y * core.y; }
};

SCREE_HD Primitive select(bool condition, const Primitive& p, const Primitive& q) {
    return {select(condition, p.centre, q.centre),
            {select(condition, p.axes.x, q.axes.x), select(condition, p.axes.y, q.axes.y),
             select(condition, p.axes.z, q.axes.z)},
            select(condition, p.core, q.core),
            condition ? p.radius : q.radius,
            condition ? p.shape : q.shape};
}

SCREE_HD Primitive placePrimitive(const Collider& collider, Vec3 origin) {
    return {collider.position - origin, axesOf(collider.rotation), collider.core, collider.radius, collider.shape()};
}

/// The direction from A to B along which two shapes are farthest apart, or overlap least.
struct Separation {
    Vec3 normal;
    float distance;  ///< Negative in overlap. For boxes that are apart, a lower bound.
    Vec3 onCore;     ///< If B is round, the point of its core nearest to A.
    /// Cleared if the normal is turned from a mesh's inner edge: the nearest points then lie over the next triangle.
    bool isNearest = true;
};

/// How far the two bodies of a pair move in the step.
struct Travels {
    Vec3 a, b;
    float morePaddingOfB;  ///< B's `boundsPadding` less A's. For a body at rest on a fixed one, how far it could fall.

    [[nodiscard]] SCREE_HD Vec3 closing() const { return a - b; }
    [[nodiscard]] SCREE_HD Travels swapped() const { return {b, a, -morePaddingOfB}; }
};

inline constexpr u32 kMaxPoints = 4;
template <class Real>
using PerPointOf = std::array<Real, kMaxPoints>;
using PerPoint = PerPointOf<float>;

template <class Real>
SCREE_HD Real totalOf(const PerPointOf<Real>& values) {
    return (values[0] + values[1]) + (values[2] + values[3]);
}

SCREE_HD float leastOf(const PerPoint& values) {
    return min(min(values[0], values[1]), min(values[2], values[3]));
}

/// The points of a pair that carried load in the last step. An unused one is very far away.
struct PreviousPoints {
    static constexpr float kAway = 1e15F;
    std::array<Vec3, kMaxPoints> position{Vec3(kAway), Vec3(kAway), Vec3(kAway), Vec3(kAway)};

    [[nodiscard]] SCREE_HD bool any() const {
        return min(min(position[0].x, position[1].x), min(position[2].x, position[3].x)) < kAway;
    }
};

/// Points midway between two surfaces. An unused one is kFar apart.
struct ContactPoints {
    std::array<Vec3, kMaxPoints> position{};
    PerPoint separation{kFar, kFar, kFar, kFar};

    /// Sets a point from its position on B's surface. `index` must be a constant once loops are unrolled.
    SCREE_HD void set(u32 index, Vec3 onB, Vec3 normal, float gap) {
        position[index] = mad(normal, -0.5F * gap, onB);
        separation[index] = gap;
    }
};

}  // namespace scree
