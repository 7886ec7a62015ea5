#pragma once

#include <array>
#include "dynamics/contact.h"

namespace scree {

/// A linear and an angular part: a velocity, or a displacement with its turn as a vector.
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
    u32 isJointed;  ///< Joints follow its turn through the step, so it must end just where they saw it.
};

struct alignas(16) WorldInverseMass {
    Symmetric angular;
    float linear;
    float unused;
};

/// The changes that a hub's constraints make to its velocity in one sweep, in fixed point so that order is nothing.
struct HubSum {
    static constexpr float kScale = 68719476736.0F;  // 2^36 to a metre, or a radian, a second
    std::array<i64, 6> parts;

    SCREE_HD void add(Twist change) {
        const std::array<float, 6> values{change.linear.x,  change.linear.y,  change.linear.z,
                                          change.angular.x, change.angular.y, change.angular.z};
        SCREE_UNROLL
        for (u32 i = 0; i < 6; ++i) {
            if (values[i] != 0) {
                sharedAdd(parts[i], static_cast<i64>(clamp(values[i], -1e6F, 1e6F) * kScale));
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
SCREE_HD void askForSubsteps(u32& neededBoost, float demand) {
    u32 boost = 0;
    for (; boost < tolerance::kMaxBoost && demand > 1; ++boost) {
        demand *= 0.25F;
    }
    if (boost > 0 && boost > sharedLoad(neededBoost)) {
        sharedMax(neededBoost, boost);
    }
}

/// The bodies during the solve. It moves them by offsets from the step's start, which stay exact far from the origin.
struct SolverBodies {
    Velocity* velocity;
    Displacement* displacement;
    SubstepStart* substepStart;
    WorldInverseMass* inverseMass;
    HubSum* hubSums;

    /// The velocity after a sweep.
    [[nodiscard]] SCREE_HD Twist collect(u32 slot, Role role) const {
        const Velocity swept = velocity[slot];
        if (role != Role::Hub) {
            return {swept.linear.value, swept.angular.value};
        }
        const Twist sum = hubSums[slot].take();
        return {swept.linear.value + sum.linear, swept.angular.value + sum.angular};
    }

    /// Readies the body for the next sweep.
    SCREE_HD void offer(u32 slot, Twist twist) const { velocity[slot] = {{twist.linear, 0}, {twist.angular, 0}}; }
};

}  // namespace scree
