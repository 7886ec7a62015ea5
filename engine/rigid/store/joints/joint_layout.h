#pragma once

// From the definitions of some joints to what the stages read.

#include "rigid/store/joints/joint_list.h"
#include "rigid/store/joints/joint_stages.h"
#include "rigid/store/joints/mechanisms.h"

namespace scree {

/// The least that a joint's two bodies together accelerate under a unit force, or a unit torque.
struct JointResponse {
    float linear, angular;
};

using BodyOf = std::function<JointedBody(BodyId)>;

JointedBody jointedBodyOf(const BodyDef& body, u32 slot);
/// A sweep is right only for plain hinges and ball joints: it lets motors and springs slip, and welds and sliders bend.
bool needDirectSolver(std::span<const JointRow> rows);
RowSummary summaryOf(std::span<const JointRow> rows, JointResponse bodies);

/// Whole mechanisms, coloured for their sweep. A mechanism gets the same layout whichever others are laid out with it.
struct JointLayout {
    /// `entries` has one for each joint of the list. Only a list of all the joints may have couplings.
    JointLayout(const JointList& list, std::span<const u32> entries, const BodyOf& bodyOf);
    JointLayout(const JointLayout&) = delete;
    JointLayout& operator=(const JointLayout&) = delete;

    /// Of all its mechanisms together.
    [[nodiscard]] GraphCounts sizes() const;

    std::vector<Joint> joints;  ///< In the order of the list. Their first rows are places in `rows`.
    std::vector<JointResponse> responses;
    std::vector<JointRow> rows;
    std::vector<Coupling> couplings;
    std::vector<MechanismLayout> mechanisms;  ///< They point into `joints` and `couplings`.
};

}  // namespace scree
