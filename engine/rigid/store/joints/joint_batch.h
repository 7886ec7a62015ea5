#pragma once

#include "exec/columns.h"
#include "rigid/step/contacts/part_pairs.h"
#include "rigid/store/joints/joint_list.h"
#include "rigid/store/joints/mechanisms.h"

namespace scree {

/// Joints in a backend's memory, coloured for their sweep. Any edit makes a new batch, so a failed one changes nothing.
class JointBatch {
public:
    JointBatch(Memory& memory, const JointList& list, const std::function<JointedBody(BodyId)>& bodyOf);

    /// Of the counts in these two, only the capacities are set. A step points their values at its own counters.
    [[nodiscard]] Joints view(u32 copy) const;
    [[nodiscard]] JointGraph graph() const;
    [[nodiscard]] JointedPairs jointedPairs(u32 copy) const;
    void addCarryOver(u32 copy, CopyColumns& stage) const;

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
