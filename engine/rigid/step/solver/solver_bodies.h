#pragma once

#include <array>

#include "rigid/step/contacts/contact.h"
#include "rigid/step/step_settings.h"

namespace scree {

/// A linear and an angular part: a velocity, or a displacement with its rotation as a vector.
struct Twist {
    Vec3 linear, angular;
};

struct alignas(16) Displacement {
    Vec3 linear;
    float unusedA;
    Vec3 angular;
    float unusedB;
};

/// The velocity with which the substep began.
struct alignas(16) SubstepStart {
    Vec3 linear;
    Role role;
    Vec3 angular;
    u32 isJointed;  ///< Joints track its rotation through the step, so integration must not correct that.
};

struct alignas(16) WorldInverseMass {
    Symmetric angular;
    float linear;
    float unused;
};

/// The changes that one sweep makes to the velocity of a body whose mass is split. They are summed in fixed point, so
/// that the result does not depend on their order.
struct MassSplitSum {
    static constexpr float kScale = 68719476736.0F;  // 2^36 to a metre, or a radian, a second
    std::array<i64, 6> parts;

    SCREE_HD void add(Twist change) {
        const std::array<float, 6> values{change.linear.x,  change.linear.y,  change.linear.z,
                                          change.angular.x, change.angular.y, change.angular.z};
        SCREE_UNROLL
        for (u32 i = 0; i < 6; ++i) {
            if (values[i] != 0) {
                fetchAdd(parts[i], static_cast<i64>(clamp(values[i], -1e6F, 1e6F) * kScale));
            }
        }
    }

    SCREE_HD Twist take() {
        const auto at = [&](u32 i) { return static_cast<float>(parts[i]) * (1 / kScale); };
        const Twist sum{{at(0), at(1), at(2)}, {at(3), at(4), at(5)}};
        parts = {};
        return sum;
    }
};

/// Asks for the doublings of the substeps that bring `demand` down to 1. Each makes constraints four times as stiff.
SCREE_HD void askForSubsteps(u64& neededBoost, float demand) {
    u64 boost = 0;
    for (; boost < tolerance::kMaxBoost && demand > 1; ++boost) {
        demand *= 0.25F;
    }
    if (boost > 0 && boost > relaxedLoad(neededBoost)) {
        fetchMax(neededBoost, boost);
    }
}

/// The bodies during the solve. The solver moves them by offsets from the step's start, which stay exact far from the
/// origin.
struct SolverBodies {
    Velocity* velocity;
    Displacement* displacement;
    SubstepStart* substepStart;
    WorldInverseMass* inverseMass;
    MassSplitSum* splitSums;
    u64* stalls;       ///< See awaitTurn.
    u64* neededBoost;  ///< See askForSubsteps.

    /// The velocity after a sweep.
    [[nodiscard]] SCREE_HD Twist sweptVelocity(u32 slot, Role role) const {
        const Velocity swept = velocity[slot];
        if (role != Role::MassSplit) {
            return {swept.linear.value, swept.angular.value};
        }
        const Twist sum = splitSums[slot].take();
        return {swept.linear.value + sum.linear, swept.angular.value + sum.angular};
    }

    /// Sets the version to zero, ready for the next sweep.
    SCREE_HD void setVelocity(u32 slot, Twist twist) const { velocity[slot] = {{twist.linear, 0}, {twist.angular, 0}}; }
};

}  // namespace scree
