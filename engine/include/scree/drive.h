#pragma once

#include <functional>
#include <span>

#include "scree/body.h"

namespace scree {

/// What the program does to one driven body in one step. All zeros do nothing.
struct Drive {
    // For a dynamic body: newtons at its centre of mass, and newton metres, in world space.
    Float3 force{};
    Float3 torque{};
    /// Where a kinematic body is to be when the step ends. With a rotation of all zeros, it stands still.
    Pose target{{}, {0, 0, 0, 0}};
};

/// Fills in the drives, which start as zeros, for the step of this number.
using DriveCallback = std::function<void(std::uint64_t step, std::span<Drive> drives)>;

}  // namespace scree
