#include "rigid/store/joints/joint_layout.h"

#include <algorithm>
#include <unordered_map>

#include "rigid/store/bodies/body_record.h"
#include "rigid/store/joints/free_axis.h"
#include "scree/shapes.h"

namespace scree {
namespace {

JointEnd endOf(const Pose& frame, const JointedBody& body) {
    return {unit(toQuat(frame.rotation)),
            toVec3(frame.position) - body.centreOfMass,
            body.slot,
            body.inverseMass.linear > 0 ? 0 : kNone,
            0,
            0};
}

JointResponse responseOf(const JointedBody& a, const JointedBody& b) {
    return {a.inverseMass.linear + b.inverseMass.linear,
            smallest(a.inverseMass.angular) + smallest(b.inverseMass.angular)};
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

/// Those that move anything. They name joints by their places.
std::vector<Coupling> couplingsOf(const JointList& list, std::span<const Joint> joints) {
    const auto rowAt = [&](u32 entry) {
        const FreeAxis free = freeAxisOf(list.defs[entry]).value();
        return JointRow{
            .axis = bitsOf(1U << free.axis), .kind = free.angular ? RowKind::Turn : RowKind::Offset, .countsTurns = 1};
    };
    std::vector<Coupling> couplings;
    for (const CouplingDef& def : list.couplings) {
        const u32 a = placeOf(def.jointA, list.ids);
        const u32 b = placeOf(def.jointB, list.ids);
        if (joints[a].isDynamic() || joints[b].isDynamic()) {
            couplings.push_back({a, b, rowAt(a), rowAt(b), def.ratio, def.offset, 0});
        }
    }
    return couplings;
}

/// Gives each joint the lowest colour that its bodies have free, and numbers the turns.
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
    std::vector<Joint*> byColour(joints.size());
    std::ranges::transform(joints, byColour.begin(), [](Joint& joint) { return &joint; });
    std::ranges::stable_sort(byColour, {}, &Joint::colour);
    for (Joint* joint : byColour) {
        for (JointEnd* end : {&joint->a, &joint->b}) {
            if (end->isDynamic()) {
                Use& use = uses[end->slot];
                end->turn = use.turns++;
                end->nextTurn = use.turns % use.joints;
            }
        }
    }
}

}  // namespace

JointedBody jointedBodyOf(const BodyDef& body, u32 slot) {
    const Vec3 centre = centreOfMassOf(body);
    const float bound = boundOf(body.shape);
    return {slot,
            makeRecord(body, 0).inverseMass,
            centre,
            max(bound - length(centre), 0.1F * bound),
            body.angularDamping > 0,
            (body.lockedPosition | body.lockedRotation) != 0};
}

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

JointLayout::JointLayout(const JointList& list, std::span<const u32> entries, const BodyOf& bodyOf) {
    std::unordered_map<u32, JointedBody> bodies;
    // A broken joint is still laid out, so that a restored world has the colours of the one that was saved.
    for (const JointDef& def : list.defs) {
        const JointedBody a = def.bodyA ? bodyOf(*def.bodyA) : JointedBody{};
        const JointedBody b = def.bodyB ? bodyOf(*def.bodyB) : JointedBody{};
        bodies.insert({{a.slot, a}, {b.slot, b}});
        joints.push_back(jointOf(def, entries[joints.size()], a, b, rows));
        responses.push_back(responseOf(a, b));
    }
    couplings = couplingsOf(list, joints);
    mechanisms = layOutMechanisms(joints, couplings, [&](u32 slot) -> const JointedBody& { return bodies.at(slot); });
    colour(joints);
}

GraphCounts JointLayout::sizes() const {
    GraphCounts sums{};
    for (const MechanismLayout& mechanism : mechanisms) {
        std::ranges::transform(sums, mechanism.sizes(), sums.begin(), std::plus());
    }
    return sums;
}

}  // namespace scree
