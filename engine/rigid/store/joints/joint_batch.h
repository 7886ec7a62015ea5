#pragma once

#include "exec/columns.h"
#include "rigid/step/contacts/part_pairs.h"
#include "rigid/step/events/joint_breaks.h"
#include "rigid/store/joints/joint_list.h"
#include "rigid/store/joints/joint_stages.h"
#include "rigid/store/joints/mechanisms.h"

namespace scree {

/// The least that a joint's two bodies together accelerate under a unit force, or a unit torque.
struct JointResponse {
    float linear, angular;
};

/// Joints in a backend's memory, coloured for their sweep. Any edit but new values in their rows makes a new batch, so
/// a failed one changes nothing.
class JointBatch {
public:
    /// The input of RewriteRows, on the host.
    struct NewRows {
        std::vector<RewriteRows::Rewrite> rewrites;
        std::vector<JointRow> rows;
    };

    JointBatch(Memory& memory, const JointList& list, const std::function<JointedBody(BodyId)>& bodyOf);

    /// Of the counts in these two, only the capacities are set. A step points their values at its own counters.
    [[nodiscard]] Joints view(u32 copy) const;
    [[nodiscard]] JointGraph graph() const;
    [[nodiscard]] JointedPairs jointedPairs(u32 copy) const;
    /// Where the step in this lane lists the joints that break. It has no capacity if none can.
    [[nodiscard]] List<JointBreak> breaks(u32 lane, u64* count) const;
    void addCarryOver(u32 copy, CopyColumns& stage) const;

    /// Empty if a change needs a new batch. `defs` are the present definitions of all the joints.
    [[nodiscard]] std::optional<NewRows> newRowsFor(std::span<const ChangedJoint> changed,
                                                    std::span<const JointDef> defs) const;
    /// The arguments are those of a NewRows, in the backend's memory.
    [[nodiscard]] RewriteRows rewriteRows(const RewriteRows::Rewrite* rewrites, const JointRow* rows) const;
    /// A joint's place by colour.
    [[nodiscard]] u32 indexOf(u32 entry) const { return indexOfEntry_[entry]; }

    [[nodiscard]] JointProgress readProgress(u32 copy) const;
    /// Fills the list's states and impulses.
    void readStates(u32 copy, JointList& list) const;

private:
    /// In the order of the ids.
    struct JointArrays : ColumnSet {
        JointState* state = column<JointState>(kStepped);
        u32* isBroken = column<u32>(kStepped);
        i32* turns = column<i32>(kStepped);
    };

    struct RowArrays : ColumnSet {
        JointRow* row = column<JointRow>();
        float* impulse = column<float>(kStepped);
    };

    Memory& memory_;
    u32 jointCount_, rowCount_, equationCount_ = 0;
    std::vector<u32> indexOfEntry_;
    std::vector<JointResponse> responses_;  ///< By entry.
    Buffer<JointBreak> breaks_{memory_};    ///< A half for each lane.
    Columns<JointArrays> joints_{memory_};
    Columns<RowArrays> rows_{memory_};
    Buffer<Joint> byColour_{memory_};
    Buffer<JointedPair> jointedPairs_{memory_};
    Buffer<Coupling> couplings_{memory_};
    Buffer<JointNode> nodes_{memory_};
    Buffer<FactorBlock> blocks_{memory_};
    Buffer<Product> products_{memory_};
    Buffer<FactorUpdate> updates_{memory_};
};

}  // namespace scree
