#pragma once

// Spheres and capsules against each other.

#include "collision/collider.h"

namespace scree {

SCREE_HD Vec3 nearestOnCore(const Primitive& round, Vec3 point) {
    return mad(round.axes.y, clamp(dot(point - round.centre, round.axes.y), -round.core.y, round.core.y), round.centre);
}

SCREE_HD Separation separateRounds(const Primitive& a, const Primitive& b, float slop) {
    const Vec3 offset = b.centre - a.centre;
    const Vec3 across = cross(a.axes.y, b.axes.y);
    const float sineSquared = squared(across);
    const bool crossed = sineSquared > 1e-10F;
    const float onLine = crossed ? dot(cross(offset, b.axes.y), across) / sineSquared : 0;
    const Vec3 onB = nearestOnCore(b, mad(a.axes.y, clamp(onLine, -a.core.y, a.core.y), a.centre));
    const Vec3 between = onB - nearestOnCore(a, onB);
    const float distance = length(between);

    Vec3 normal = a.axes.x;  // Cores that meet can part in any direction across both.
    if (distance > 0.01F * slop) {
        normal = between / distance;
    } else if (crossed) {
        normal = across / sqrt(sineSquared);
    }
    return {normal, distance - a.radius - b.radius, onB};
}

/// The ends of the interval along which two capsules lie side by side, and the nearest point if it is neither.
SCREE_HD ContactPoints collideRounds(const Primitive& a, const Primitive& b, const Separation& apart, float slop) {
    ContactPoints points;
    if (a.shape == ShapeType::Capsule && squared(cross(a.axes.y, b.axes.y)) < tolerance::kAlongsideSineSquared) {
        SCREE_UNROLL
        for (u32 end = 0; end < 2; ++end) {
            // The gap is that of the point under the shared normal, which need not be this end's nearest.
            const Vec3 onCore = nearestOnCore(b, mad(a.halfAxis(), end == 0 ? -1.0F : 1.0F, a.centre));
            const Vec3 onB = mad(apart.normal, -b.radius, onCore);
            const Vec3 fromA = onB - nearestOnCore(a, onB);
            const float beyond = dot(fromA, apart.normal) < 0 ? -length(fromA) : length(fromA);
            points.set(end, onB, apart.normal, max(beyond - a.radius, apart.distance));
        }
    }
    if (apart.distance + tolerance::kAxisBiasShare * slop < min(points.separation[0], points.separation[1])) {
        points.set(2, mad(apart.normal, -b.radius, apart.onCore), apart.normal, apart.distance);
    }
    return points;
}

}  // namespace scree
