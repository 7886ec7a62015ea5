#pragma once

#include <functional>
#include <vector>

#include "rigid/step/solver/joint.h"
#include "scree/joint.h"

namespace scree {

/// What steps change in the joints' definitions, in the order of their ids. Both are empty if nothing has changed.
struct JointProgress {
    std::vector<u32> isBroken;
    std::vector<i32> turns;

    [[nodiscard]] std::vector<JointDef> appliedTo(std::vector<JointDef> joints) const;
};

/// A joint with new values in its limits or drives.
struct ChangedJoint {
    u32 entry;  ///< Or in a JointList, its place.
    JointDef def;
};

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
    void eraseIf(const std::function<bool(JointId)>& unwanted);
    /// Takes their limits and drives. A row that is still there keeps its impulse.
    void change(std::span<const ChangedJoint> changed);
};

template <class Visit>
void forBodiesOf(const JointDef& joint, const Visit& visit) {
    for (const std::optional<BodyId>& body : {joint.bodyA, joint.bodyB}) {
        if (body) {
            visit(*body);
        }
    }
}

/// Throws the InputError for an id that is not there.
[[noreturn]] void refuseJoint(JointId id);
/// The place of an id among rising ones, which must have it.
u32 placeOf(JointId id, std::span<const JointId> ids);

/// Appends a joint's rows. The hardest come last, since a sweep leaves the last row best satisfied. Returns whether the
/// anchors are held together, which takes no rows.
bool appendRows(const JointDef& joint, std::vector<JointRow>& rows);
/// The axis of a joint's angle and whole turns: that of a hinge, or else of a range of a turn or more, or else X.
u32 countedAxisOf(const JointDef& joint);
/// The axis of a joint's travel: that of a slider, or else X.
u32 travelAxisOf(const JointDef& joint);
/// Whether the two rows act on the same measure, so that the impulse of one suits the other.
bool isSameMeasure(const JointRow& a, const JointRow& b);
std::size_t rowCountOf(std::span<const JointDef> joints);

}  // namespace scree
