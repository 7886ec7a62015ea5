#pragma once

// Restitution. It is applied to the true velocities before a substep, one contact at a time and again until nothing
// more bounces, so that a blow runs along a row of balls.

#include "rigid/step/solver/contact_rows.h"

namespace scree {

/// A contact in one substep.
struct Bounce {
    PatchFrame frame;
    PerPoint gaps;
    float restitution, leastSpeed, substep;
    u32 contactIndex;

    [[nodiscard]] SCREE_HD bool meets(u32 point, Vec3 approach) const {
        return gaps[point] <= max(-frame.atPoint(point, approach), 0.0F) * substep;
    }

    /// Whether a point that meets in this substep closes faster than the least speed.
    [[nodiscard]] SCREE_HD bool isDue(const Twist& a, const Twist& b) const {
        const Vec3 approach = frame.opening(a, b);
        bool isFast = false;
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            isFast = isFast || (meets(i, approach) && -frame.atPoint(i, approach) > leastSpeed);
        }
        return isFast;
    }

    /// Poisson's law: the impulse P that would stop the points that meet in this substep, times 1 + e. That changes the
    /// energy by  -(1 - e^2) P.K P / 2,  so it never adds any. Returns the normal impulse.
    SCREE_HD float apply(Vec3 conveyor, Twist& a, Twist& b) const {
        const Vec3 approach = frame.opening(a, b);
        PerPoint targets;
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            targets[i] = meets(i, approach) ? 0 : -kFar;
        }
        const PointRows points(frame);
        PerPoint impulses{};
        points.converge(frame, targets, approach, impulses, tolerance::kBouncePasses);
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
            const Vec3 relaxed =
                rows.relax(friction, frame.sliding(a, b) + conveyor, frame.contact.patch.friction * total);
            frame.applyFriction(relaxed - friction, a, b);
            if (largest(abs(relaxed - friction)) <= tolerance::kBouncePrecision * total) {
                break;
            }
            friction = relaxed;
        }
        return total;
    }
};

}  // namespace scree
