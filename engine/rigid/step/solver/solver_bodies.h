#pragma once

#include <array>

#include "rigid/step/contacts/contact.h"
#include "rigid/step/step_settings.h"

namespace scree {

/// A linear and an angular part: a velocity, or a displacement with its rotation as a vector.
template <class Real>
struct TwistOf {
    Vec3Of<Real> linear, angular;
};
using Twist = TwistOf<float>;

SCREE_HD Twist operator+(Twist a, Twist b) {
    return {a.linear + b.linear, a.angular + b.angular};
}
SCREE_HD Twist operator-(Twist a, Twist b) {
    return {a.linear - b.linear, a.angular - b.angular};
}
SCREE_HD Twist operator*(Twist twist, float scale) {
    return {twist.linear * scale, twist.angular * scale};
}
SCREE_HD Twist allowedBy(AxisLocks locks, Twist twist) {
    return locks.any() ? Twist{locks.travel(twist.linear), locks.turn(twist.angular)} : twist;
}
SCREE_HD Twist twistOf(const VersionedPair& pair) {
    return {pair.linear.value, pair.angular.value};
}
/// With the version zero, ready for the next sweep.
SCREE_HD Velocity unswept(Twist twist) {
    return {{twist.linear, 0}, {twist.angular, 0}};
}

/// The shares of a velocity that damping takes in a substep.
struct alignas(8) Damping {
    float linear, angular;

    [[nodiscard]] SCREE_HD Twist of(Twist velocity) const {
        return {velocity.linear * linear, velocity.angular * angular};
    }
};

/// The motion since the step's start. Its version is the number of the world's substeps behind it.
struct Displacement : VersionedPair {
    /// Joints read the rotation from the vector, and rotation vectors do not simply add. For a jointed body the vector
    /// changes at this rate, which has the next terms of the Baker-Campbell-Hausdorff series.
    SCREE_HD static Vec3 rateOfTurn(Vec3 spin, Vec3 turn) {
        const Vec3 across = cross(spin, turn);
        return spin + mad(cross(across, turn), 1.0F / 12, across * 0.5F);
    }

    SCREE_HD void advance(Twist velocity, float time, bool isJointed) {
        const Vec3 rate = isJointed ? rateOfTurn(velocity.angular, angular.value) : velocity.angular;
        linear.value = mad(velocity.linear, time, linear.value);
        angular.value = mad(rate, time, angular.value);
    }
};

/// The share of a body's displacement that lies before the first obstacle: see StopAtObstacles.
struct FreeShare {
    static constexpr u32 kWhole = __builtin_bit_cast(u32, 1.0F);
    u32 bitsBelowWhole = 0;
    u32 isStray = 0;

    /// Floats that are not negative are in the same order as their bits.
    SCREE_HD void lower(float share) {
        if (share < 1) {
            fetchMax(bitsBelowWhole, kWhole - __builtin_bit_cast(u32, share));
        }
    }
    [[nodiscard]] SCREE_HD float get() const { return __builtin_bit_cast(float, kWhole - bitsBelowWhole); }
};

/// The velocity with which the substep began.
struct alignas(16) SubstepStart {
    static constexpr u32 kJointed = 1;    ///< The sweep of joints tracks its rotation, so it must not tumble.
    static constexpr u32 kRefined = 2;    ///< A group moves it: see refinement/groups.h.
    static constexpr u32 kHasRate = 4;    ///< That group solves all its contacts and joints.
    static constexpr u32 kLockShift = 3;  ///< Its AxisLocks lie above those.

    Vec3 linear;
    Role role;  ///< Not Role::Owned if the sweeps leave out all its contacts, as when it sleeps.
    Vec3 angular;
    u32 flags;

    [[nodiscard]] SCREE_HD Twist twist() const { return {linear, angular}; }
    [[nodiscard]] SCREE_HD AxisLocks locks() const { return {flags >> kLockShift}; }
};

struct alignas(16) WorldInverseMass {
    Symmetric angular;
    float linear;
    float bracing;  ///< What `angular` has been divided by: the mass scale, and tolerance::kBracingPerWeight.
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

/// The bodies during the solve. The solver moves them by offsets from the step's start, which stay exact far from the
/// origin.
struct SolverBodies {
    Velocity* velocity;
    Displacement* displacement;
    Damping* damping;  ///< Null unless the step is detailed.
    SubstepStart* substepStart;
    WorldInverseMass* inverseMass;
    MassSplitSum* splitSums;
    u64* stalls;  ///< See givesUp.

    [[nodiscard]] SCREE_HD Twist velocityOf(u32 slot) const { return twistOf(loadWide(velocity[slot])); }
    [[nodiscard]] SCREE_HD Twist displacementOf(u32 slot) const { return twistOf(loadWide(displacement[slot])); }
    [[nodiscard]] SCREE_HD Damping dampingOf(u32 slot) const { return damping == nullptr ? Damping{} : damping[slot]; }

    /// The velocity after a sweep.
    [[nodiscard]] SCREE_HD Twist sweptVelocity(u32 slot, Role role) const {
        const Twist swept = velocityOf(slot);
        return role == Role::MassSplit ? swept + splitSums[slot].take() : swept;
    }

    SCREE_HD void setVelocity(u32 slot, Twist twist) const { storeWide(velocity[slot], unswept(twist)); }
};

}  // namespace scree
