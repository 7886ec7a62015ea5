#include "rigid/store/joints/joint_list.h"

#include "rigid/store/joints/couplings.h"

namespace scree {
namespace {

bool isLock(const JointLimit& limit) {
    return limit.max == 0 && (limit.min == 0 || countBits(limit.axes) > 1);
}

JointRow rowOf(const JointLimit& limit) {
    const u32 count = countBits(limit.axes);
    JointRow row{bitsOf(limit.axes),
                 RowKind::Offset,
                 max(limit.min, -kFar),
                 min(limit.max, kFar),
                 min(limit.stiffness, kFar),
                 limit.damping,
                 kFar,
                 0,
                 0};
    if (count == 1) {
        row.kind = limit.angular ? RowKind::Twist : RowKind::Offset;
        return row;
    }
    row.low = row.low > 0 ? row.low : -kFar;
    row.kind = RowKind::Distance;
    if (limit.angular) {
        row.kind = count == 2 ? RowKind::Swing : RowKind::Angle;
        row.axis = Vec3(1) - row.axis;
    }
    return row;
}

}  // namespace

bool appendRows(const JointDef& joint, std::vector<JointRow>& rows) {
    for (const JointDrive& drive : joint.drives) {
        rows.push_back({bitsOf(1U << drive.axis), drive.angular ? RowKind::Twist : RowKind::Offset, drive.position,
                        drive.velocity, drive.stiffness, drive.damping, min(drive.maxForce, kFar), 1,
                        drive.byAcceleration ? 1U : 0U});
    }
    const auto appendLocks = [&](JointLimit limit, u32 axes) {
        limit.min = 0;
        for (; axes != 0; axes &= axes - 1) {
            limit.axes = static_cast<std::uint8_t>(1U << lowestBit(axes));
            rows.push_back(rowOf(limit));
            rows.back().kind = limit.angular ? RowKind::Misalignment : RowKind::Offset;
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
    kept.couplings = couplingsAmong(std::move(couplings), kept.ids);
    *this = std::move(kept);
}

}  // namespace scree
