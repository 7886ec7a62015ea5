#pragma once

// Checks a program's changes to drives and limits, and makes them in copies of the joints' definitions.

#include "rigid/store/joints/joint_table.h"

namespace scree {

/// Each gives the joints that end up different, once each. They throw InputError, naming a change by its place.
std::vector<ChangedJoint> changedJoints(std::span<const JointDriveChange> changes, const JointTable& table);
std::vector<ChangedJoint> changedJoints(std::span<const JointLimitChange> changes, const JointTable& table);

}  // namespace scree
