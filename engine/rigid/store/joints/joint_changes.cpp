#include "rigid/store/joints/joint_changes.h"

#include <unordered_map>

#include "validation/requirements.h"

namespace scree {
namespace {

template <class Item>
Item& itemOfJoint(JointId id, std::vector<Item>& items, u32 index, const char* what) {
    if (index >= items.size()) {
        throw InputError(fmt::format("joint {} has no {} {}; it has {}", id.serial, what, index, items.size()));
    }
    return items[index];
}

void makeChange(const JointDriveChange& change, JointDef& joint) {
    JointDrive& drive = itemOfJoint(change.joint, joint.drives, change.drive, "drive");
    drive.position = change.position.value_or(drive.position);
    drive.velocity = change.velocity.value_or(drive.velocity);
    drive.stiffness = change.stiffness.value_or(drive.stiffness);
    drive.damping = change.damping.value_or(drive.damping);
    drive.maxForce = change.maxForce.value_or(drive.maxForce);
    checkProperties(drive);
}

void makeChange(const JointLimitChange& change, JointDef& joint) {
    JointLimit& limit = itemOfJoint(change.joint, joint.limits, change.limit, "limit");
    limit.min = change.min.value_or(limit.min);
    limit.max = change.max.value_or(limit.max);
    limit.stiffness = change.stiffness.value_or(limit.stiffness);
    limit.damping = change.damping.value_or(limit.damping);
    checkProperties(limit);
}

template <class Change>
std::vector<ChangedJoint> makeChanges(std::span<const Change> changes, const JointTable& table) {
    const std::span<const JointDef> defs = table.defsByEntry();
    std::vector<ChangedJoint> changed;
    changed.reserve(changes.size());
    std::unordered_map<u32, std::size_t> placeOfEntry(changes.size());
    for (std::size_t i = 0; i < changes.size(); ++i) {
        try {
            const u32 entry = table.entryOf(changes[i].joint);
            const auto [place, isNew] = placeOfEntry.try_emplace(entry, changed.size());
            if (isNew) {
                changed.push_back({entry, defs[entry]});
            }
            makeChange(changes[i], changed[place->second].def);
        } catch (const InputError& error) {
            refuseItem("change", i, error);
        }
    }
    // A controller that repeats its targets must not keep its bodies awake.
    std::erase_if(changed, [&](const ChangedJoint& joint) { return joint.def == defs[joint.entry]; });
    return changed;
}

}  // namespace

std::vector<ChangedJoint> changedJoints(std::span<const JointDriveChange> changes, const JointTable& table) {
    return makeChanges(changes, table);
}

std::vector<ChangedJoint> changedJoints(std::span<const JointLimitChange> changes, const JointTable& table) {
    return makeChanges(changes, table);
}

}  // namespace scree
