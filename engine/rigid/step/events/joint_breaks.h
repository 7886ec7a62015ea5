#pragma once

// Lists the joints that broke in a step.

#include "exec/list.h"
#include "rigid/step/solver/joint.h"

namespace scree {

struct JointBreak {
    Vec3 force;
    u32 entry;
    Vec3 torque;
};

/// For each joint. It runs before FinishJoints, which clears the load of a broken one.
struct ListJointBreaks {
    static constexpr const char* kName = "list joint breaks";

    Joints joints, next;
    List<JointBreak> breaks;

    SCREE_HD void operator()(u32 index) const {
        const u32 entry = joints.byEntry[index].entry;
        if (next.isBroken[entry] != joints.isBroken[entry]) {
            breaks.append({next.states[entry].force, entry, next.states[entry].torque});
        }
    }
};

}  // namespace scree
