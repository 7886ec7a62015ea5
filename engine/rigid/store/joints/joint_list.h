#pragma once

#include <functional>
#include <vector>

#include "rigid/step/solver/joint.h"
#include "scree/joint.h"

namespace scree {

/// Joints on the host, in the order of their ids.
struct JointList {
    std::vector<JointId> ids;
    std::vector<JointDef> defs;
    std::vector<JointState> states;
    std::vector<float> rowImpulses;
    std::vector<CouplingDef> couplings{};  ///< They name joints by `ids`, and each of those has a free axis.

    /// Gives the joints at the end, which have no state yet, a blank one.
    void fillStates();
    /// Their couplings go with them.
    void eraseIf(const std::function<bool(JointId, const JointDef&)>& unwanted);
};

/// Appends a joint's rows. The hardest come last, since a sweep leaves the last row best satisfied. Returns whether the
/// anchors are held together, which takes no rows.
bool appendRows(const JointDef& joint, std::vector<JointRow>& rows);
std::size_t rowCountOf(std::span<const JointDef> joints);

}  // namespace scree
