#include "rigid/store/joints/joint_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "rigid/store/joints/couplings.h"
#include "rigid/store/joints/free_axis.h"
#include "scree/error.h"

namespace scree {
namespace {

bool isUnlimited(const JointLimit& limit) {
    return limit.max == kUnlimited && (countBits(limit.axes) > 1 ? limit.min <= 0 : limit.min == -kUnlimited);
}

bool isWideTwist(const JointLimit& limit) {
    return limit.angular && countBits(limit.axes) == 1 && limit.max - limit.min >= kFullTurn && !isUnlimited(limit);
}

JointRow rowOf(const JointDrive& drive) {
    const bool isMotor = drive.byAcceleration && drive.stiffness == 0 && drive.damping >= joints::motor(0, 0).damping;
    return {.axis = bitsOf(1U << drive.axis),
            .kind = drive.angular ? RowKind::Turn : RowKind::Offset,
            .low = drive.position,
            .high = drive.velocity,
            .stiffness = min(drive.stiffness, kFar),
            .damping = drive.damping,
            .maxForce = min(drive.maxForce, kFar),
            .isDrive = 1,
            .byAcceleration = drive.byAcceleration ? 1U : 0U,
            .isMotor = isMotor ? 1U : 0U};
}

JointRow rowOf(const JointLimit& limit) {
    const u32 count = countBits(limit.axes);
    JointRow row{bitsOf(limit.axes),
                 RowKind::Offset,
                 max(limit.min, -kFar),
                 min(limit.max, kFar),
                 min(limit.stiffness, kFar),
                 limit.damping,
                 kFar};
    if (count == 1) {
        row.kind = limit.angular ? RowKind::Turn : RowKind::Offset;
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

void refuseJoint(JointId id) {
    throw InputError(fmt::format("there is no joint {}", id.serial));
}

u32 placeOf(JointId id, std::span<const JointId> ids) {
    const auto found = std::lower_bound(ids.begin(), ids.end(), id);
    if (found == ids.end() || *found != id) {
        refuseJoint(id);
    }
    return static_cast<u32>(found - ids.begin());
}

u32 countedAxisOf(const JointDef& joint) {
    if (const u32 unlocked = unlockedAxesOf(joint).angular; countBits(unlocked) == 1) {
        return lowestBit(unlocked);
    }
    const auto wide = std::ranges::find_if(joint.limits, isWideTwist);
    return wide == joint.limits.end() ? 0 : lowestBit(wide->axes);
}

u32 travelAxisOf(const JointDef& joint) {
    const u32 unlocked = unlockedAxesOf(joint).linear;
    return countBits(unlocked) == 1 ? lowestBit(unlocked) : 0;
}

bool isSameMeasure(const JointRow& a, const JointRow& b) {
    return a.kind == b.kind && a.axis == b.axis && a.isDrive == b.isDrive;
}

bool appendRows(const JointDef& joint, std::vector<JointRow>& rows) {
    const std::size_t first = rows.size();
    std::ranges::transform(joint.drives, std::back_inserter(rows),
                           [](const JointDrive& drive) { return rowOf(drive); });
    const auto appendLocks = [&](JointLimit limit, u32 axes) {
        limit.min = 0;
        for (; axes != 0; axes &= axes - 1) {
            limit.axes = static_cast<std::uint8_t>(1U << lowestBit(axes));
            rows.push_back(rowOf(limit));
            rows.back().kind = limit.angular ? RowKind::Misalignment : RowKind::Offset;
        }
    };
    for (const JointLimit& limit : joint.limits) {
        if (isLock(limit) || isUnlimited(limit)) {
            continue;
        }
        if (holdsAtZero(limit) && countBits(limit.axes) > 1) {
            appendLocks(limit, limit.axes);
        } else {
            rows.push_back(rowOf(limit));
        }
    }
    const UnlockedAxes unlocked = unlockedAxesOf(joint);
    // Where the joint can also swing, a twist near half a turn of swing would miscount, so only a wide range counts.
    const bool countsTurns = countBits(unlocked.angular) == 1 || std::ranges::any_of(joint.limits, isWideTwist);
    for (JointRow& row : std::span(rows).subspan(first)) {
        row.countsTurns =
            countsTurns && row.kind == RowKind::Turn && row.axis == bitsOf(1U << countedAxisOf(joint)) ? 1 : 0;
    }
    appendLocks({.angular = true}, kAllAxes ^ unlocked.angular);
    appendLocks({}, unlocked.linear == 0 ? 0 : kAllAxes ^ unlocked.linear);
    return unlocked.linear == 0;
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

std::vector<JointDef> JointProgress::appliedTo(std::vector<JointDef> joints) const {
    for (std::size_t i = 0; i < isBroken.size(); ++i) {
        joints[i].broken = isBroken[i] != 0;
        joints[i].turns = turns[i];
    }
    return joints;
}

void JointList::fillStates() {
    states.resize(defs.size());
    rowImpulses.resize(rowCountOf(defs));
}

void JointList::eraseIf(const std::function<bool(JointId)>& unwanted) {
    JointList kept;
    auto impulse = rowImpulses.begin();
    for (std::size_t i = 0; i < defs.size(); ++i) {
        const auto end = impulse + static_cast<std::ptrdiff_t>(rowCountOf({&defs[i], 1}));
        if (!unwanted(ids[i])) {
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

void JointList::change(std::span<const ChangedJoint> changed) {
    std::vector<const JointDef*> changedAt(defs.size());
    for (const ChangedJoint& joint : changed) {
        changedAt[joint.entry] = &joint.def;
    }
    std::vector<float> impulses;
    std::size_t firstRow = 0;
    std::vector<JointRow> before;
    std::vector<JointRow> after;
    for (std::size_t i = 0; i < defs.size(); ++i) {
        before.clear();
        after.clear();
        appendRows(defs[i], before);
        if (const JointDef* def = changedAt[i]) {
            if (countedAxisOf(*def) != countedAxisOf(defs[i])) {
                states[i].angle = kFar;
                defs[i].turns = 0;
            }
            defs[i].limits = def->limits;
            defs[i].drives = def->drives;
        }
        if (!appendRows(defs[i], after) && changedAt[i] != nullptr) {
            states[i].pin = Vec3(0);
        }
        // Rows keep their order, so each takes the impulse of the next one of its measure.
        auto next = before.begin();
        for (const JointRow& row : after) {
            const auto same = std::find_if(next, before.end(), std::bind_front(isSameMeasure, row));
            const bool isKept = same != before.end();
            impulses.push_back(isKept ? rowImpulses[firstRow + static_cast<std::size_t>(same - before.begin())] : 0);
            next = isKept ? same + 1 : next;
        }
        firstRow += before.size();
    }
    rowImpulses = std::move(impulses);
}

}  // namespace scree
