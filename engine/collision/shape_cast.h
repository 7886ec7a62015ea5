#pragma once

// A convex part that moves along a line, against one that stands still.

#include "collision/convex/convex_distance.h"

namespace scree {

/// The gap below which two parts of this size together count as touching.
SCREE_HD float castPrecision(const Convex& part, float bound) {
    return mad(tolerance::kCastPrecisionShare, bound, tolerance::kCastRoundingShare * length(part.centre));
}

/// Only `part` may be a plane. `guess` is a unit vector from it toward `other`.
SCREE_HD Separation separateParts(const Convex& part, const Convex& other, Vec3 guess, float precision) {
    if (part.kind == PartKind::Plane) {
        return separateFromPlane(part, other);
    }
    return separateConvexes(part, other, guess, 0.1F * precision / tolerance::kDistancePrecisionShare, kFar);
}

struct PartCastHit {
    float distance = kFar;  ///< kFar for a miss, and zero if the two touch from the start.
    Vec3 normal{0};         ///< Of the part that stands still.
    Vec3 point{0};
    bool startsInside = false;
};

/// Newton's method on the gap, which is convex along the line: it never oversteps, and works for every kind of part.
/// `bound` is the sum of the two parts' radii about their centres.
SCREE_HD PartCastHit castAtPart(const Convex& part, Convex mover, float bound, Vec3 direction, float limit) {
    const bool isPlane = part.kind == PartKind::Plane;
    const float skipped = isPlane ? 0 : max(dot(part.centre - mover.centre, direction) - 1.05F * bound, 0.0F);
    const float precision = castPrecision(part, bound);
    const Vec3 start = mad(direction, skipped, mover.centre);
    Vec3 normal = part.escapeDirection(start);
    float gone = 0;
    SCREE_ROLLED
    for (u32 pass = 0; pass < tolerance::kCastPasses && skipped + gone <= limit; ++pass) {
        mover.centre = mad(direction, gone, start);
        const Separation apart = separateParts(part, mover, normal, precision);
        normal = apart.normal;
        // A plane is met at any distance, where the gap that is left is only rounding.
        if (apart.distance < precision || (isPlane && pass > 0)) {
            return {skipped + gone, normal, mad(normal, -mover.radius, apart.onCore), pass == 0 && apart.distance < 0};
        }
        const float approach = -dot(direction, normal);
        if (!(apart.distance < approach * (isPlane ? kFar : 4 * bound))) {
            break;
        }
        gone += apart.distance / approach;
    }
    return {};
}

}  // namespace scree
