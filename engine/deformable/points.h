#pragma once

// The state of a deformable's points.

#include "collision/tolerances.h"
#include "exec/math.h"
#include "exec/wide_access.h"
#include "scree/deformable.h"

namespace scree::soft {

inline constexpr float kMostCoordinate = 1e7F;

/// The sum of two floats. An edge then has a float's full precision wherever it lies, and a slow point still moves in
/// the shortest substep.
struct alignas(16) Position {
    Vec3 high;
    u32 object;
    Vec3 low;
    float unused;

    SCREE_HD void moveBy(Vec3 step) {
        const Vec3 sum = low + step;
        const Vec3 moved = high + sum;
        low = sum - (moved - high);
        high = moved;
    }
};
static_assert(sizeof(Position) == sizeof(PointPosition), "callers read the one as the other");

SCREE_HD Vec3 between(const Position& from, const Position& to) {
    return (to.high - from.high) + (to.low - from.low);
}

struct alignas(16) PointMotion {
    Vec3 velocity;
    float inverseMass;  ///< Zero for a pin.
};
static_assert(sizeof(PointMotion) == sizeof(PointVelocity), "callers read the one as the other");

/// Whether a definition could hold the point, as a snapshot must.
SCREE_HD bool isWithinRange(const Position& position, const PointMotion& motion) {
    return squared(position.high) <= 3 * square(kMostCoordinate) && largest(abs(position.high)) <= kMostCoordinate &&
           squared(motion.velocity) < kFar && largest(abs(motion.velocity)) <= tolerance::kMaxSpeed;
}

/// What the search and sleep know of a point's past.
struct alignas(16) PointHistory {
    Vec3 meanVelocity;  ///< Over the last of the world's substeps, which leaves out fast vibrations.
    float lurch;        ///< The metres by which it may stray from that course in the next.
    Vec3 drift;         ///< Since its object was last restless.
    float borrowed;     ///< Kilograms. See WallSolver.
};

/// A point's accelerations in the last substep, which the implicit method needs.
struct alignas(16) PastAcceleration {
    Vec3 elastic;
    float unused;
    Vec3 total;
    float alsoUnused;
};

struct alignas(16) Vector {
    Vec3 value;
    float extra;
};

}  // namespace scree::soft
