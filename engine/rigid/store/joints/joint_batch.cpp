#include "rigid/store/joints/joint_batch.h"

#include <algorithm>
#include <unordered_map>

#include "rigid/step/islands.h"

namespace scree {
namespace {

JointEnd endOf(const Pose& frame, const JointedBody& body) {
    return {unit(toQuat(frame.rotation)), toVec3(frame.position) - body.centreOfMass, body.slot,
            body.isDynamic ? 0 : kNone, 0};
}

/// Gives each joint the lowest colour that its bodies have free, sorts by colour, and numbers the turns.
void colour(std::vector<Joint>& joints) {
    struct Use {
        u64 colours = 0;
        u32 beyond = kColours;  ///< When all 64 bits are taken, further colours are counted up from here.
        u32 joints = 0, turns = 0;
    };
    std::unordered_map<u32, Use> uses;
    for (Joint& joint : joints) {
        Use unusedA;
        Use unusedB;
        Use& a = joint.a.turn == kNone ? unusedA : uses[joint.a.slot];
        Use& b = joint.b.turn == kNone ? unusedB : uses[joint.b.slot];
        const u64 open = ~(a.colours | b.colours);
        joint.colour = open != 0 ? lowestBit(open) : max(a.beyond, b.beyond);
        for (Use* use : {&a, &b}) {
            use->colours |= open & (~open + 1);
            use->beyond = max(use->beyond, joint.colour + 1);
            ++use->joints;
        }
    }
    std::ranges::stable_sort(joints, {}, &Joint::colour);
    for (Joint& joint : joints) {
        for (JointEnd* end : {&joint.a, &joint.b}) {
            if (end->turn != kNone) {
                Use& use = uses[end->slot];
                end->turn = use.turns++;
                end->nextTurn = use.turns % use.joints;
            }
        }
    }
}

/// Spreads each joint's `heaviest` to all that are linked to it through dynamic bodies.
void spreadWeights(std::vector<Joint>& joints) {
    u32 slots = 0;
    const auto ownerOf = [](const Joint& joint) { return joint.a.turn != kNone ? joint.a.slot : joint.b.slot; };
    for (const Joint& joint : joints) {
        slots = max(slots, max(joint.a.slot + 1, joint.b.slot + 1));
    }
    std::vector<IslandLink> links(slots);
    std::ranges::generate(links, [slot = 0U]() mutable { return IslandLink{.parent = slot++}; });
    const Islands linked{links.data()};
    for (const Joint& joint : joints) {
        linked.join(ownerOf(joint), joint.b.turn != kNone ? joint.b.slot : joint.a.slot);
    }
    std::vector<float> heaviest(slots);
    for (const Joint& joint : joints) {
        float& most = heaviest[linked.rootOf(ownerOf(joint))];
        most = max(most, joint.heaviest);
    }
    for (Joint& joint : joints) {
        joint.heaviest = heaviest[linked.rootOf(ownerOf(joint))];
    }
}

template <class T>
void fill(Memory& memory, Buffer<T>& buffer, const std::vector<T>& items) {
    buffer.resize(items.size());
    memory.write(buffer.data(), items);
}

}  // namespace

JointBatch::JointBatch(Memory& memory, const JointList& list, const std::function<JointedBody(BodyId)>& bodyOf)
    : memory_(memory),
      jointCount_(static_cast<u32>(list.defs.size())),
      rowCount_(static_cast<u32>(list.rowImpulses.size())) {
    std::vector<Joint> joints;
    std::vector<JointRow> rows;
    std::vector<u32> broken;
    std::vector<JointedPair> exempt;
    for (const JointDef& def : list.defs) {
        const JointedBody a = def.bodyA ? bodyOf(*def.bodyA) : JointedBody{};
        const JointedBody b = def.bodyB ? bodyOf(*def.bodyB) : JointedBody{};
        Joint joint{.a = endOf(def.frameA, a),
                    .b = endOf(def.frameB, b),
                    .entry = static_cast<u32>(broken.size()),
                    .firstRow = static_cast<u32>(rows.size()),
                    .breakForce = def.breakForce,
                    .breakTorque = def.breakTorque};
        joint.isPinned = appendRows(def, rows) ? 1 : 0;
        joint.isMotor =
            std::ranges::any_of(def.drives, [](const JointDrive& drive) { return drive.velocity != 0; }) ? 1 : 0;
        joint.rowCount = static_cast<u32>(rows.size()) - joint.firstRow;
        joint.span = 2 * min(a.isDynamic ? max(a.size, length(joint.a.anchor)) : kFar,
                             b.isDynamic ? max(b.size, length(joint.b.anchor)) : kFar);
        joint.heaviest = max(a.mass, b.mass);
        broken.push_back(def.broken ? 1 : 0);
        // A broken joint is still coloured, so that a restored world has the colours of the one that was saved.
        if (a.isDynamic || b.isDynamic) {
            joints.push_back(joint);
        }
        if (!def.collide && def.bodyA && def.bodyB) {
            exempt.push_back({JointedPair::slotsOf(a.slot, b.slot), joint.entry});
        }
    }
    spreadWeights(joints);
    colour(joints);
    std::ranges::sort(exempt, {}, &JointedPair::slots);
    fill(memory, byColour_, joints);
    fill(memory, jointedPairs_, exempt);
    joints_.grow({jointCount_});
    rows_.grow({rowCount_});
    SCREE_ASSERT(rows.size() == rowCount_ && list.states.size() == jointCount_);
    memory.write(rows_.view(0).row, rows);
    for (const u32 copy : {0U, 1U}) {  // No step writes a joint without a dynamic body.
        memory.write(joints_.view(copy).state, list.states);
        memory.write(joints_.view(copy).isBroken, broken);
        memory.write(rows_.view(copy).impulse, list.rowImpulses);
    }
}

Joints JointBatch::view(u32 copy) const {
    const JointArrays joints = joints_.view(copy);
    const RowArrays rows = rows_.view(copy);
    return {{nullptr, static_cast<u32>(byColour_.capacity())},
            byColour_.data(),
            rows.row,
            joints.state,
            rows.impulse,
            joints.isBroken,
            nullptr};
}

JointedPairs JointBatch::jointedPairs(u32 copy) const {
    return {jointedPairs_.data(), static_cast<u32>(jointedPairs_.capacity()), joints_.view(copy).isBroken};
}

void JointBatch::addCarryOver(u32 copy, CopyColumns& stage) const {
    joints_.addCarryOver(copy, stage);
    rows_.addCarryOver(copy, stage);
}

std::vector<u32> JointBatch::readBroken(u32 copy) const {
    return memory_.read(joints_.view(copy).isBroken, jointCount_);
}

void JointBatch::readStates(u32 copy, JointList& list) const {
    list.states = memory_.read(joints_.view(copy).state, jointCount_);
    list.rowImpulses = memory_.read(rows_.view(copy).impulse, rowCount_);
}

}  // namespace scree
