#include "runtime/joint_set.h"

#include <algorithm>
#include <unordered_map>

namespace scree {
namespace {

bool isLock(const JointLimit& limit) {
    return limit.max == 0 && (limit.min == 0 || countBits(limit.axes) > 1);
}

JointRow rowOf(const JointLimit& limit) {
    const u32 count = countBits(limit.axes);
    JointRow row{bitsOf(limit.axes),
                 Measure::Offset,
                 max(limit.min, -kFar),
                 min(limit.max, kFar),
                 min(limit.stiffness, kFar),
                 limit.damping,
                 kFar,
                 0,
                 0};
    if (count == 1) {
        row.measure = limit.angular ? Measure::Twist : Measure::Offset;
        return row;
    }
    row.low = row.low > 0 ? row.low : -kFar;
    row.measure = Measure::Distance;
    if (limit.angular) {
        row.measure = count == 2 ? Measure::Swing : Measure::Angle;
        row.axis = Vec3(1) - row.axis;
    }
    return row;
}

/// Appends the joint's rows, the hardest last, since the last word counts most. Returns whether it is pinned.
bool appendRows(const JointDef& joint, std::vector<JointRow>& rows) {
    for (const JointDrive& drive : joint.drives) {
        rows.push_back({bitsOf(1U << drive.axis), drive.angular ? Measure::Twist : Measure::Offset, drive.position,
                        drive.velocity, drive.stiffness, drive.damping, min(drive.maxForce, kFar), 1,
                        drive.byAcceleration ? 1U : 0U});
    }
    const auto appendLocks = [&](JointLimit limit, u32 axes) {
        limit.min = 0;
        for (; axes != 0; axes &= axes - 1) {
            limit.axes = static_cast<std::uint8_t>(1U << lowestBit(axes));
            rows.push_back(rowOf(limit));
            rows.back().measure = limit.angular ? Measure::Misalignment : Measure::Offset;
        }
    };
    u32 lockedLinear = 0;
    u32 lockedAngular = 0;
    for (const JointLimit& limit : joint.limits) {
        constexpr float kTurn = 6.28F;
        if (isLock(limit) && limit.stiffness == kUnlimited) {
            (limit.angular ? lockedAngular : lockedLinear) |= limit.axes;
        } else if (isLock(limit) && countBits(limit.axes) > 1) {
            appendLocks(limit, limit.axes);
        } else if (!limit.angular || min(limit.max, kTurn) - max(limit.min, -kTurn) < kTurn ||
                   countBits(limit.axes) > 1) {
            rows.push_back(rowOf(limit));
        }
    }
    appendLocks({.angular = true}, lockedAngular);
    appendLocks({}, lockedLinear == kAllAxes ? 0 : lockedLinear);
    return lockedLinear == kAllAxes;
}

JointEnd endOf(const Pose& frame, const JointedBody& body) {
    return {unit(toQuat(frame.rotation)), toVec3(frame.position) - body.centreOfMass, body.slot,
            body.isDynamic ? 0 : kNone, 0};
}

/// Gives each joint the lowest colour that its bodies have free, sorts by colour, and numbers the turns.
void colour(std::vector<Joint>& joints) {
    struct Use {
        u64 colours = 0;
        u32 beyond = kColours;  ///< Past the bits, colours are simply counted up.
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

std::size_t rowCountOf(std::span<const JointDef> joints) {
    std::size_t count = 0;
    std::vector<JointRow> rows;
    for (const JointDef& joint : joints) {
        rows.clear();
        appendRows(joint, rows);
        count += rows.size();
    }
    return count;
}

void JointList::fillStates() {
    states.resize(defs.size(), {{1, 0, 0, 0}, Vec3(0), 0});
    rowImpulses.resize(rowCountOf(defs));
}

void JointList::eraseIf(const std::function<bool(JointId, const JointDef&)>& unwanted) {
    JointList kept;
    auto impulse = rowImpulses.begin();
    for (std::size_t i = 0; i < defs.size(); ++i) {
        const auto end = impulse + static_cast<std::ptrdiff_t>(rowCountOf({&defs[i], 1}));
        if (!unwanted(ids[i], defs[i])) {
            kept.ids.push_back(ids[i]);
            kept.defs.push_back(std::move(defs[i]));
            kept.states.push_back(states[i]);
            kept.rowImpulses.insert(kept.rowImpulses.end(), impulse, end);
        }
        impulse = end;
    }
    *this = std::move(kept);
}

JointSet::JointSet(Memory& memory, const JointList& list, const std::function<JointedBody(BodyId)>& bodyOf)
    : memory_(memory) {
    std::vector<Joint> joints;
    std::vector<JointRow> rows;
    std::vector<u32> broken;
    std::vector<Exemption> exempt;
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
        // A broken joint keeps its place, so that a restored world has the colours of the one that was saved.
        if (a.isDynamic || b.isDynamic) {
            joints.push_back(joint);
        }
        if (!def.collide && def.bodyA && def.bodyB) {
            exempt.push_back({Exemption::slotsOf(a.slot, b.slot), joint.entry});
        }
    }
    spreadWeights(joints);
    colour(joints);
    std::ranges::sort(exempt, {}, &Exemption::slots);
    fill(memory, byColour_, joints);
    fill(memory, rows_, rows);
    fill(memory, states_, list.states);
    fill(memory, rowImpulses_, list.rowImpulses);
    fill(memory, isBroken_, broken);
    fill(memory, exemptions_, exempt);
    pushes_.resize(joints.size());
}

Joints JointSet::view() const {
    return {{nullptr, static_cast<u32>(byColour_.capacity())},
            byColour_.data(),
            rows_.data(),
            states_.data(),
            rowImpulses_.data(),
            isBroken_.data(),
            pushes_.data()};
}

Exemptions JointSet::exemptions() const {
    return {exemptions_.data(), static_cast<u32>(exemptions_.capacity()), isBroken_.data()};
}

std::vector<u32> JointSet::readBroken() const {
    return memory_.read(isBroken_.data(), isBroken_.capacity());
}

void JointSet::readStates(JointList& list) const {
    list.states = memory_.read(states_.data(), states_.capacity());
    list.rowImpulses = memory_.read(rowImpulses_.data(), rowImpulses_.capacity());
}

Pose composePoses(const Pose& body, const Pose& inBody) {
    const Quat turn = unit(toQuat(body.rotation));
    return {toFloat3(toVec3(body.position) + axesOf(turn).toWorld(toVec3(inBody.position))),
            toRotation(compose(turn, toQuat(inBody.rotation)))};
}

Pose relativePose(const Pose& body, const Pose& inWorld) {
    const Quat turn = unit(toQuat(body.rotation));
    return {toFloat3(axesOf(turn).toLocal(toVec3(inWorld.position) - toVec3(body.position))),
            toRotation(compose(inverse(turn), toQuat(inWorld.rotation)))};
}

}  // namespace scree
