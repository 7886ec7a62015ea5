#pragma once

// The rotation of a body whose moments of inertia differ, which has a gyroscopic torque.

#include "collision/tolerances.h"
#include "exec/math.h"

namespace scree {

/// Whether a body with these inverse moments has a gyroscopic torque. One with an infinite moment is given none.
SCREE_HD bool tumbles(Vec3 inverseInertia) {
    return smallest(inverseInertia) != largest(inverseInertia) && smallest(inverseInertia) > tolerance::kImmovable;
}

/// Euler's equations along the principal axes:  dw1/dt = (I2 - I3) / I1 w2 w3,  and so on round. The three factors lie
/// between -1 and 1 for any real body, however slender, so rounding is never magnified.
class EulerEquations {
public:
    SCREE_HD explicit EulerEquations(Vec3 inverseInertia) {
        const Vec3 moments = Vec3(1) / inverseInertia;
        factors_ = Vec3{moments.y - moments.z, moments.z - moments.x, moments.x - moments.y} * inverseInertia;
        factors_ /= max(largest(abs(factors_)), 1.0F);
    }

    /// The change of the spin over `time`, by the implicit midpoint rule, which keeps both the energy and the size of
    /// the momentum. `otherChange` is what other torques are expected to add meanwhile.
    [[nodiscard]] SCREE_HD Vec3 changeOf(Vec3 spin, float time, Vec3 otherChange = Vec3(0)) const {
        const Vec3 start = mad(otherChange, 0.5F, spin);
        // The passes would diverge over a long turn.
        const Vec3 factors = factors_ * min(time, 4 * tolerance::kTumbleTurn / length(start));
        Vec3 change(0);
        SCREE_UNROLL
        for (u32 pass = 0; pass < tolerance::kTumblePasses; ++pass) {
            const Vec3 w = mad(change, 0.5F, start);
            change = Vec3{w.y * w.z, w.z * w.x, w.x * w.y} * factors;
        }
        return change;
    }

private:
    Vec3 factors_{};
};

struct Spin {
    Quat rotation;  ///< Of the principal axes.
    Vec3 angularVelocity;
};

/// Rotates a body through a step, and keeps its energy and, in free flight, its angular momentum. `turn` is the
/// rotation vector that it would have without the gyroscopic torque.
SCREE_HD Spin tumble(Spin spin, Vec3 turn, Vec3 inverseInertia, float dt) {
    const EulerEquations euler(inverseInertia);
    const auto directionOfMomentum = [&](Quat rotation, Vec3 local) {
        return directionOr(axesOf(rotation).toWorld(local * (smallest(inverseInertia) / inverseInertia)), Vec3(0));
    };
    const float pieces =
        floorf(min(length(spin.angularVelocity) * dt / tolerance::kTumbleTurn, tolerance::kMostTumbles)) + 1;
    // The spin has changed during the step, and this first turn makes up for that.
    Quat rotation = compose(longTurnBy(mad(spin.angularVelocity, -dt, turn)), spin.rotation);
    Vec3 local = axesOf(spin.rotation).toLocal(spin.angularVelocity);
    const Vec3 kept = directionOfMomentum(rotation, local);
    SCREE_ROLLED
    for (auto left = static_cast<u32>(pieces); left > 0; --left) {
        const Vec3 change = euler.changeOf(local, dt / pieces);
        rotation = compose(rotation, longTurnBy(mad(change, 0.5F, local) * (dt / pieces)));
        local += change;
        // That leaves the momentum's direction slightly off, which a small turn mends at no cost in energy.
        rotation = unit(compose(turnBy(cross(directionOfMomentum(rotation, local), kept)), rotation));
    }
    return {rotation, axesOf(rotation).toWorld(local)};
}

}  // namespace scree
