#pragma once

// Checks a program's changes to drives and limits, and makes them in copies of the joints' definitions.

#include "rigid/store/joints/joint_list.h"

namespace scree {

/// The place of an id among rising ones. Throws InputError if it is not there.
u32 entryOf(JointId id, std::span<const JointId> ids);

/// Each gives the joints that end up different, once each. They throw InputError, naming a change by its place.
std::vector<ChangedJoint> changedJoints(std::span<const JointDriveChange> changes, std::span<const JointId> ids,
                                        std::span<const JointDef> defs);
std::vector<ChangedJoint> changedJoints(std::span<const JointLimitChange> changes, std::span<const JointId> ids,
                                        std::span<const JointDef> defs);

}  // namespace scree
