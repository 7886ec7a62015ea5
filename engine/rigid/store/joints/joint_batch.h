#pragma once

#include "exec/columns.h"
#include "rigid/step/contacts/part_pairs.h"
#include "rigid/store/joints/joint_list.h"

namespace scree {

/// What a joint needs to know of a body.
struct JointedBody {
    u32 slot = kNone;
    bool isDynamic = false;
    Vec3 centreOfMass{0};
    float size = 0;
    float mass = 0;  ///< Zero unless it is dynamic, and finite.
};

/// Joints in a backend's memory, coloured for their sweep. Any edit makes a new batch, so a failed one changes nothing.
class JointBatch {
public:
    JointBatch(Memory& memory, const JointList& list, const std::function<JointedBody(BodyId)>& bodyOf);

    /// Only `count.capacity` is set. A step points `count.value` at its own counter.
    [[nodiscard]] Joints view(u32 copy) const;
    [[nodiscard]] JointedPairs jointedPairs(u32 copy) const;
    void addCarryOver(u32 copy, CopyColumns& stage) const;

    [[nodiscard]] std::vector<u32> readBroken(u32 copy) const;
    /// Fills the list's states and impulses.
    void readStates(u32 copy, JointList& list) const;

private:
    /// In the order of the ids.
    struct JointArrays : ColumnSet {
        JointState* state = column<JointState>(kStepped);
        u32* isBroken = column<u32>(kStepped);
    };

    struct RowArrays : ColumnSet {
        JointRow* row = column<JointRow>();
        float* impulse = column<float>(kStepped);
    };

    Memory& memory_;
    u32 jointCount_, rowCount_;
    Columns<JointArrays> joints_{memory_};
    Columns<RowArrays> rows_{memory_};
    Buffer<Joint> byColour_{memory_};
    Buffer<JointedPair> jointedPairs_{memory_};
};

}  // namespace scree
