#include "rigid/store/joints/joint_batch.h"

#include <algorithm>
#include <unordered_map>

#include "rigid/store/joints/free_axis.h"
#include "rigid/store/joints/joint_changes.h"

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

JointResponse responseOf(const JointedBody& a, const JointedBody& b) {
    return {a.inverseMass.linear + b.inverseMass.linear,
            smallest(a.inverseMass.angular) + smallest(b.inverseMass.angular)};
}

/// A sweep is right only for plain hinges and ball joints: it lets motors and springs slip, and welds and sliders bend.
bool needDirectSolver(std::span<const JointRow> rows) {
    return std::ranges::any_of(rows, [](const JointRow& row) { return row.isDrive != 0 || row.stiffness < kFar; }) ||
           std::ranges::count(rows, RowKind::Misalignment, &JointRow::kind) >= 3;
}

RowSummary summaryOf(std::span<const JointRow> rows, JointResponse bodies) {
    RowSummary summary;
    for (const JointRow& row : rows) {
        const bool isSoft = row.stiffness < kFar;
        summary.isMotor |= row.isDrive != 0 && row.high != 0 ? 1 : 0;
        if (row.countsTurns != 0 && row.isDrive == 0 && !isSoft && row.high - row.low < kFullTurn) {
            summary.middleAngle = 0.5F * (row.low + row.high);
        }
        if (row.kind == RowKind::Distance && row.high > 0 && !isSoft) {
            summary.ropeLength = min(summary.ropeLength, row.high);
        }
        const float response = row.byAcceleration != 0 ? 1 : (row.isAngular() ? bodies.angular : bodies.linear);
        summary.springRate = max(summary.springRate, isSoft ? row.stiffness * response : 0);
    }
    return summary;
}

/// Appends its rows.
Joint jointOf(const JointDef& def, u32 entry, const JointedBody& a, const JointedBody& b, std::vector<JointRow>& rows) {
    Joint joint{.a = endOf(def.frameA, a),
                .b = endOf(def.frameB, b),
                .entry = entry,
                .firstRow = static_cast<u32>(rows.size()),
                .countedAxis = countedAxisOf(def) & 3U,
                .breakForce = def.breakForce,
                .breakTorque = def.breakTorque};
    joint.isPinned = appendRows(def, rows) ? 1 : 0;
    joint.rowCount = static_cast<u32>(rows.size()) - joint.firstRow;
    joint.span = 2 * min(joint.a.isDynamic() ? max(a.size, length(joint.a.anchor)) : kFar,
                         joint.b.isDynamic() ? max(b.size, length(joint.b.anchor)) : kFar);
    const std::span<const JointRow> own = std::span(rows).subspan(joint.firstRow);
    joint.mechanism.needsDirect = needDirectSolver(own) ? 1 : 0;
    summaryOf(own, responseOf(a, b)).applyTo(joint);
    return joint;
}

/// Those that move anything. They name joints by their entries.
std::vector<Coupling> couplingsOf(const JointList& list, std::span<const Joint> joints) {
    const auto rowAt = [&](u32 entry) {
        const FreeAxis free = freeAxisOf(list.defs[entry]).value();
        return JointRow{
            .axis = bitsOf(1U << free.axis), .kind = free.angular ? RowKind::Twist : RowKind::Offset, .countsTurns = 1};
    };
    std::vector<Coupling> couplings;
    for (const CouplingDef& def : list.couplings) {
        const u32 a = entryOf(def.jointA, list.ids);
        const u32 b = entryOf(def.jointB, list.ids);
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

std::vector<u32> indicesByEntry(std::span<const Joint> byColour) {
    std::vector<u32> indices(byColour.size());
    for (u32 i = 0; i < byColour.size(); ++i) {
        indices[byColour[i].entry] = i;
    }
    return indices;
}

bool canBreak(const JointDef& joint) {
    return !joint.broken && min(joint.breakForce, joint.breakTorque) < kUnlimited;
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
        responses_.push_back(responseOf(a, b));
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
    indexOfEntry_ = indicesByEntry(joints);
    for (Coupling& coupling : couplings) {
        coupling.jointA = indexOf(coupling.jointA);
        coupling.jointB = indexOf(coupling.jointB);
    }
    std::ranges::sort(exempt, {}, &JointedPair::slots);

    equationCount_ = layout.equationCount;
    fill(memory, byColour_, joints);
    fill(memory, jointedPairs_, exempt);
    fill(memory, couplings_, couplings);
    fill(memory, nodes_, layout.nodes);
    fill(memory, blocks_, layout.blocks);
    fill(memory, products_, layout.products);
    fill(memory, updates_, layout.updates);
    breaks_.resize(2 * static_cast<std::size_t>(std::ranges::count_if(list.defs, canBreak)));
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
    return {{nullptr, sizeOf(couplings_)},
            nodes_.data(),
            couplings_.data(),
            blocks_.data(),
            products_.data(),
            updates_.data(),
            sizeOf(nodes_),
            sizeOf(blocks_),
            equationCount_};
}

JointedPairs JointBatch::jointedPairs(u32 copy) const {
    return {jointedPairs_.data(), static_cast<u32>(jointedPairs_.capacity()), joints_.view(copy).isBroken};
}

List<JointBreak> JointBatch::breaks(u32 lane, u64* count) const {
    const std::size_t half = breaks_.capacity() / 2;
    return {breaks_.data() + lane * half, count, static_cast<u32>(half)};
}

void JointBatch::addCarryOver(u32 copy, CopyColumns& stage) const {
    joints_.addCarryOver(copy, stage);
    rows_.addCarryOver(copy, stage);
}

std::optional<JointBatch::NewRows> JointBatch::newRowsFor(std::span<const ChangedJoint> changed,
                                                          std::span<const JointDef> defs) const {
    NewRows found;
    std::vector<JointRow> before;
    for (const auto& [entry, def] : changed) {
        const auto first = static_cast<u32>(found.rows.size());
        before.clear();
        appendRows(defs[entry], before);
        appendRows(def, found.rows);
        const std::span<const JointRow> after = std::span(found.rows).subspan(first);
        if (unlockedAxesOf(def) != unlockedAxesOf(defs[entry]) || countedAxisOf(def) != countedAxisOf(defs[entry]) ||
            !std::ranges::equal(before, after, isSameMeasure) || needDirectSolver(before) != needDirectSolver(after)) {
            return std::nullopt;
        }
        found.rewrites.push_back({indexOf(entry), first, summaryOf(after, responses_[entry])});
    }
    return found;
}

RewriteRows JointBatch::rewriteRows(const RewriteRows::Rewrite* rewrites, const JointRow* rows) const {
    return {byColour_.data(), rows_.view(0).row, rewrites, rows};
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
