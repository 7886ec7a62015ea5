#pragma once

// Restitution. It is applied to the true velocities before a substep, one contact at a time and again until nothing
// more bounces, so that a blow runs along a row of balls.

#include "rigid/step/solver/contact_rows.h"

namespace scree {

/// Poisson's law: the impulse P that would stop the points that meet in this substep, times 1 + e. That changes the
/// energy by  -(1 - e^2) P.K P / 2,  so it never adds any. Returns the normal impulse, which is zero if no point closes
/// faster than `leastSpeed`.
SCREE_HD float bounce(const PatchFrame& frame, const PerPoint& gaps, float restitution, float leastSpeed, Vec3 conveyor,
                      float h, Twist& a, Twist& b) {
    const Vec3 approach = frame.opening(a, b);
    PerPoint targets;
    bool bounces = false;
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        const float closing = -frame.atPoint(i, approach);
        const bool meets = gaps[i] <= max(closing, 0.0F) * h;
        targets[i] = meets ? 0 : -kFar;
        bounces = bounces || (meets && closing > leastSpeed);
    }
    if (!bounces) {
        return 0;
    }
    const PointRows points(frame);
    PerPoint impulses{};
    Vec3 opening = approach;
    SCREE_ROLLED
    for (u32 pass = 0; pass < tolerance::kBouncePasses; ++pass) {
        points.relax(frame, targets, opening, impulses);
    }
    // The passes may not have converged. Of all multiples of what they found, this one takes the most energy.
    const Vec3 perImpulse = frame.pressure(impulses) / totalOf(impulses);
    const float total =
        -(1 + restitution) * dot(perImpulse, approach) / dot(perImpulse, points.response() * perImpulse);
    if (!(total > 0)) {
        return 0;
    }
    frame.applyPressure(perImpulse * total, a, b);

    const FrictionRows rows(frame, impulses);
    Vec3 friction(0);
    SCREE_ROLLED
    for (u32 round = 0; round < tolerance::kImpactRounds; ++round) {
        const Vec3 relaxed = rows.relax(friction, frame.sliding(a, b) + conveyor, frame.contact.patch.friction * total);
        frame.applyFriction(relaxed - friction, a, b);
        friction = relaxed;
    }
    return total;
}

}  // namespace scree
