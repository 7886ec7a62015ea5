// The half of Population that keeps the joints.

#include <fmt/format.h>

#include <algorithm>

#include "runtime/admission.h"
#include "runtime/body_record.h"
#include "runtime/population.h"
#include "scree/shapes.h"

namespace scree {

std::vector<JointId> Population::addJoints(std::span<const JointDef> joints) {
    JointList list = readJointList();
    validateJoints(joints, list.ids.size(), table_);
    std::vector<JointId> ids;
    for (const JointDef& joint : joints) {
        ids.push_back({nextJointId_.serial + static_cast<u32>(ids.size())});
        list.ids.push_back(ids.back());
        list.defs.push_back(joint);
    }
    Rigging rigging = rig(std::move(list), table_, std::bind_front(&Population::defOf, this));
    queue_.resize(largerOf(queue_.room(), {.detailed = !joints.empty()}));
    install(std::move(rigging));
    nextJointId_.serial += static_cast<u32>(ids.size());
    noteEdit();
    return ids;
}

void Population::removeJoints(std::span<const JointId> ids) {
    JointList list = readJointList();
    std::vector<JointId> sorted(ids.begin(), ids.end());
    std::sort(sorted.begin(), sorted.end());
    for (const JointId id : sorted) {
        if (!std::binary_search(list.ids.begin(), list.ids.end(), id)) {
            throw InputError(fmt::format("there is no joint {}", id.serial));
        }
    }
    list.eraseIf([&](JointId id, const JointDef&) { return std::binary_search(sorted.begin(), sorted.end(), id); });
    install(rig(std::move(list), table_, std::bind_front(&Population::defOf, this)));
    noteEdit();
}

std::vector<JointDef> Population::readJoints() {
    queue_.awaitAll();
    return jointSet_ ? Poses{.brokenJoints = jointSet_->readBroken()}.withBreaks(joints_.defs) : joints_.defs;
}

JointList Population::readJointList() {
    std::vector<JointDef> defs = readJoints();
    JointList list{joints_.ids, std::move(defs), {}, {}};
    if (jointSet_) {
        jointSet_->readStates(list);
    }
    return list;
}

Population::Rigging Population::rig(JointList list, const BodyTable& table,
                                    const std::function<const BodyDef&(BodyId)>& defOf) {
    if (list.defs.empty()) {
        return {};
    }
    list.fillStates();
    auto set = std::make_unique<JointSet>(backend_.memory(), list, [&](BodyId id) {
        const BodyDef& body = defOf(id);
        const Vec3 centre = centreOfMassOf(body);
        const float inverseMass = makeRecord(body, 0).inverseMass.linear;
        return JointedBody{table.slotOf(id), inverseMass > 0, centre, max(boundOf(body.shape) - length(centre), 0.01F),
                           inverseMass > tolerance::kImmovable ? 1 / inverseMass : 0};
    });
    return {{std::move(list.ids), std::move(list.defs), {}, {}}, std::move(set)};
}

/// Wakes every body, since any may have lost or gained a hold.
void Population::install(Rigging rigging) {
    if (jointSet_ || rigging.set) {
        backend_.edit(table_.size(), WakeBodies{queue_.views().bodies.rest});
        queue_.setJoints(rigging.set ? rigging.set->view() : Joints{},
                         rigging.set ? rigging.set->exemptions() : Exemptions{});
    }
    joints_ = std::move(rigging.list);
    jointSet_ = std::move(rigging.set);
}

}  // namespace scree
