#pragma once

// Which of a joint's six axes its limits leave free.

#include <bit>

#include "scree/joint.h"

namespace scree {

/// Bits of JointAxes.
struct UnlockedAxes {
    std::uint8_t linear = kAllAxes, angular = kAllAxes;

    friend bool operator==(const UnlockedAxes&, const UnlockedAxes&) = default;
};

/// The one axis that a hinge turns about, or a slider travels along.
struct FreeAxis {
    bool angular = false;
    std::uint8_t axis = 0;  ///< 0, 1 or 2.

    friend bool operator==(const FreeAxis&, const FreeAxis&) = default;
};

/// Whether a limit leaves no range. One over several axes bounds a distance or an angle, which cannot be below zero.
inline bool holdsAtZero(const JointLimit& limit) {
    return limit.max == 0 && (limit.min == 0 || std::popcount(limit.axes) > 1);
}

inline bool isLock(const JointLimit& limit) {
    return limit.stiffness == kUnlimited && holdsAtZero(limit);
}

/// A range or a spring leaves an axis unlocked.
inline UnlockedAxes unlockedAxesOf(const JointDef& joint) {
    UnlockedAxes unlocked;
    for (const JointLimit& limit : joint.limits) {
        if (isLock(limit)) {
            (limit.angular ? unlocked.angular : unlocked.linear) &= static_cast<std::uint8_t>(~limit.axes);
        }
    }
    return unlocked;
}

/// Empty unless exactly one axis is unlocked.
inline std::optional<FreeAxis> freeAxisOf(const JointDef& joint) {
    const auto [linear, angular] = unlockedAxesOf(joint);
    if (std::popcount(linear) + std::popcount(angular) != 1) {
        return std::nullopt;
    }
    return FreeAxis{angular != 0, static_cast<std::uint8_t>(std::countr_zero(angular != 0 ? angular : linear))};
}

}  // namespace scree
