#include "rigid/store/joints/joint_batch.h"

#include <algorithm>
#include <unordered_map>

#include "rigid/store/joints/free_axis.h"

namespace scree {
namespace {

JointEnd endOf(const Pose& frame, const JointedBody& body) {
    return {unit(toQuat(frame.rotation)),
            toVec3(frame.position) - body.centreOfMass,
            body.slot,
            body.inverseMass.linear > 0 ? 0 : kNone,
            0,
            kNone};
}

/// Notes what its rows demand. A sweep is right only for plain hinges and ball joints: it lets motors and springs
/// slip, and welds and sliders bend.
void describeRows(Joint& joint, std::span<const JointRow> rows, const JointedBody& a, const JointedBody& b) {
    u32 lockedTurns = 0;
    for (const JointRow& row : rows) {
        const bool isSoft = row.stiffness < kFar;
        lockedTurns += row.kind == RowKind::Misalignment ? 1 : 0;
        joint.mechanism.needsDirect |= row.isDrive != 0 || isSoft || lockedTurns == 3 ? 1 : 0;
        joint.isMotor |= row.isDrive != 0 && row.high != 0 ? 1 : 0;
        if (row.countsTurns != 0 && row.isDrive == 0 && !isSoft && row.high - row.low < kFullTurn) {
            joint.middleAngle = 0.5F * (row.low + row.high);
        }
        if (row.kind == RowKind::Distance && row.high > 0 && !isSoft) {
            joint.ropeLength = min(joint.ropeLength, row.high);
        }
        const float response = row.isAngular() ? smallest(a.inverseMass.angular) + smallest(b.inverseMass.angular)
                                               : a.inverseMass.linear + b.inverseMass.linear;
        joint.springRate = max(joint.springRate, isSoft ? row.stiffness * (row.byAcceleration != 0 ? 1 : response) : 0);
    }
}

/// Appends its rows.
Joint jointOf(const JointDef& def, u32 entry, const JointedBody& a, const JointedBody& b, std::vector<JointRow>& rows) {
    Joint joint{.a = endOf(def.frameA, a),
                .b = endOf(def.frameB, b),
                .entry = entry,
                .firstRow = static_cast<u32>(rows.size()),
                .countedAxis = countedAxisOf(def) & 3U,
                .middleAngle = kFar,
                .breakForce = def.breakForce,
                .breakTorque = def.breakTorque,
                .ropeLength = kFar};
    joint.isPinned = appendRows(def, rows) ? 1 : 0;
    joint.rowCount = static_cast<u32>(rows.size()) - joint.firstRow;
    joint.span = 2 * min(joint.a.isDynamic() ? max(a.size, length(joint.a.anchor)) : kFar,
                         joint.b.isDynamic() ? max(b.size, length(joint.b.anchor)) : kFar);
    describeRows(joint, std::span(rows).subspan(joint.firstRow), a, b);
    return joint;
}

/// Those that move anything. They name joints by their entries.
std::vector<Coupling> couplingsOf(const JointList& list, std::span<const Joint> joints) {
    const auto entryOf = [&](JointId id) {
        return static_cast<u32>(std::lower_bound(list.ids.begin(), list.ids.end(), id) - list.ids.begin());
    };
    const auto rowAt = [&](u32 entry) {
        const FreeAxis free = freeAxisOf(list.defs[entry]).value();
        return JointRow{
            .axis = bitsOf(1U << free.axis), .kind = free.angular ? RowKind::Twist : RowKind::Offset, .countsTurns = 1};
    };
    std::vector<Coupling> couplings;
    for (const CouplingDef& def : list.couplings) {
        const u32 a = entryOf(def.jointA);
        const u32 b = entryOf(def.jointB);
        if (joints[a].isDynamic() || joints[b].isDynamic()) {
            couplings.push_back({a, b, rowAt(a), rowAt(b), def.ratio, def.offset, 0,
                                 joints[joints[a].isDynamic() ? a : b].dynamicSlot()});
        }
    }
    return couplings;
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
        Use& a = joint.a.isDynamic() ? uses[joint.a.slot] : unusedA;
        Use& b = joint.b.isDynamic() ? uses[joint.b.slot] : unusedB;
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
            if (end->isDynamic()) {
                Use& use = uses[end->slot];
                end->turn = use.turns++;
                end->nextTurn = use.turns % use.joints;
            }
        }
    }
}

/// Once the joints are sorted, makes the couplings name them by their places.
void followJoints(std::vector<Coupling>& couplings, std::span<const Joint> joints) {
    std::vector<u32> placeOfEntry(joints.size());
    for (u32 i = 0; i < joints.size(); ++i) {
        placeOfEntry[joints[i].entry] = i;
    }
    for (Coupling& coupling : couplings) {
        coupling.jointA = placeOfEntry[coupling.jointA];
        coupling.jointB = placeOfEntry[coupling.jointB];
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
    JointProgress progress;
    std::vector<JointedPair> exempt;
    std::unordered_map<u32, JointedBody> bodies;
    // A broken joint is still laid out, so that a restored world has the colours of the one that was saved.
    for (const JointDef& def : list.defs) {
        const JointedBody a = def.bodyA ? bodyOf(*def.bodyA) : JointedBody{};
        const JointedBody b = def.bodyB ? bodyOf(*def.bodyB) : JointedBody{};
        bodies.insert({{a.slot, a}, {b.slot, b}});
        joints.push_back(jointOf(def, static_cast<u32>(joints.size()), a, b, rows));
        progress.isBroken.push_back(def.broken ? 1 : 0);
        progress.turns.push_back(def.turns);
        if (!def.collide && def.bodyA && def.bodyB) {
            exempt.push_back({JointedPair::slotsOf(a.slot, b.slot), joints.back().entry});
        }
    }
    std::vector<Coupling> couplings = couplingsOf(list, joints);
    const MechanismLayout layout =
        layOutMechanisms(joints, couplings, [&](u32 slot) -> const JointedBody& { return bodies.at(slot); });
    colour(joints);
    followJoints(couplings, joints);
    std::ranges::sort(exempt, {}, &JointedPair::slots);

    equationCount_ = layout.equationCount;
    fill(memory, byColour_, joints);
    fill(memory, jointedPairs_, exempt);
    fill(memory, couplings_, couplings);
    fill(memory, nodes_, layout.nodes);
    fill(memory, blocks_, layout.blocks);
    fill(memory, products_, layout.products);
    fill(memory, updates_, layout.updates);
    joints_.grow({jointCount_});
    rows_.grow({rowCount_});
    SCREE_ASSERT(rows.size() == rowCount_ && list.states.size() == jointCount_);
    memory.write(rows_.view(0).row, rows);
    for (const u32 copy : {0U, 1U}) {  // A world without bodies takes no steps that would write the other.
        memory.write(joints_.view(copy).state, list.states);
        memory.write(joints_.view(copy).isBroken, progress.isBroken);
        memory.write(joints_.view(copy).turns, progress.turns);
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
            joints.turns,
            nullptr};
}

JointGraph JointBatch::graph() const {
    const auto sizeOf = [](const auto& buffer) { return static_cast<u32>(buffer.capacity()); };
    return {{nullptr, sizeOf(nodes_)},
            {nullptr, sizeOf(couplings_)},
            nodes_.data(),
            couplings_.data(),
            blocks_.data(),
            products_.data(),
            updates_.data(),
            sizeOf(blocks_),
            equationCount_};
}

JointedPairs JointBatch::jointedPairs(u32 copy) const {
    return {jointedPairs_.data(), static_cast<u32>(jointedPairs_.capacity()), joints_.view(copy).isBroken};
}

void JointBatch::addCarryOver(u32 copy, CopyColumns& stage) const {
    joints_.addCarryOver(copy, stage);
    rows_.addCarryOver(copy, stage);
}

JointProgress JointBatch::readProgress(u32 copy) const {
    return {memory_.read(joints_.view(copy).isBroken, jointCount_),
            memory_.read(joints_.view(copy).turns, jointCount_)};
}

void JointBatch::readStates(u32 copy, JointList& list) const {
    list.states = memory_.read(joints_.view(copy).state, jointCount_);
    list.rowImpulses = memory_.read(rows_.view(copy).impulse, rowCount_);
}

}  // namespace scree
