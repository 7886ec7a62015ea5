#pragma once

// Which bodies an edit of the joints must wake.

#include <functional>

#include "rigid/store/joints/joint_list.h"

namespace scree {

/// Joints in the order of their ids, with their couplings.
struct JointSet {
    std::span<const JointId> ids;
    std::span<const JointDef> defs;
    std::span<const CouplingDef> couplings;
};

/// Appends the bodies that the joint names.
void appendBodiesOf(const JointDef& joint, std::vector<BodyId>& bodies);

/// The bodies of the joints and couplings that came, went or changed, some more than once. A joint also changes with
/// either body, and a coupling with either joint. `isBroken` is for the joints `before`, and a broken one disturbs
/// nothing.
std::vector<BodyId> disturbedBodies(const JointSet& before, std::span<const u32> isBroken, const JointSet& after,
                                    const std::function<bool(BodyId)>& bodyHasChanged);

}  // namespace scree
