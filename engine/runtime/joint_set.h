#pragma once

#include <functional>
#include <vector>

#include "collision/part_pairs.h"
#include "dynamics/joints.h"
#include "exec/memory.h"
#include "scree/joint.h"

namespace scree {

/// Joints on the host, in the order of their ids.
struct JointList {
    std::vector<JointId> ids;
    std::vector<JointDef> defs;
    std::vector<JointState> states;
    std::vector<float> rowImpulses;

    /// Gives the joints at the end, which have no state yet, a blank one.
    void fillStates();
    void eraseIf(const std::function<bool(JointId, const JointDef&)>& unwanted);
};

std::size_t rowCountOf(std::span<const JointDef> joints);

/// What a joint needs to know of a body.
struct JointedBody {
    u32 slot = kNone;
    bool isDynamic = false;
    Vec3 centreOfMass{0};
    float size = 0;
    float mass = 0;  ///< Zero unless it is dynamic, and finite.
};

/// Joints in a backend's memory, coloured for their sweep. Any edit makes a new set, so a failed one changes nothing.
class JointSet {
public:
    JointSet(Memory& memory, const JointList& list, const std::function<JointedBody(BodyId)>& bodyOf);

    /// Its count has only a capacity: the step's counters hold the value.
    [[nodiscard]] Joints view() const;
    [[nodiscard]] Exemptions exemptions() const;

    [[nodiscard]] std::vector<u32> readBroken() const;
    /// Fills the list's states and impulses.
    void readStates(JointList& list) const;

private:
    Memory& memory_;
    Buffer<Joint> byColour_{memory_};
    Buffer<JointRow> rows_{memory_};
    Buffer<JointState> states_{memory_};
    Buffer<float> rowImpulses_{memory_};
    Buffer<u32> isBroken_{memory_};
    Buffer<JointPush> pushes_{memory_};
    Buffer<Exemption> exemptions_{memory_};
};

}  // namespace scree
