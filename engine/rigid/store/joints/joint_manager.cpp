#include "rigid/store/joints/joint_manager.h"

#include "rigid/store/bodies/body_record.h"
#include "scree/shapes.h"

namespace scree {

JointManager::Prepared JointManager::prepare(JointList list, const BodyTable& table, const DefOf& defOf) const {
    if (list.defs.empty()) {
        return {};
    }
    list.fillStates();
    auto batch = std::make_unique<JointBatch>(queue_.backend().memory(), list, [&](BodyId id) {
        const BodyDef& body = defOf(id);
        const Vec3 centre = centreOfMassOf(body);
        return JointedBody{table.slotOf(id), makeRecord(body, 0).inverseMass, centre,
                           max(boundOf(body.shape) - length(centre), 0.1F * boundOf(body.shape)),
                           body.angularDamping > 0};
    });
    return {std::move(list.ids), std::move(list.defs), std::move(list.couplings), std::move(batch)};
}

void JointManager::install(Prepared prepared) {
    if (present_.batch || prepared.batch) {
        queue_.invalidatePlan();
    }
    present_ = std::move(prepared);
    names_ = {};
    for (std::size_t i = 0; i < ids().size(); ++i) {
        names_.add(defs()[i].name, ids()[i].serial);
    }
}

JointProgress JointManager::readProgress() const {
    queue_.awaitAll();
    return batch() == nullptr ? JointProgress() : batch()->readProgress(queue_.currentCopy());
}

std::vector<JointDef> JointManager::readDefs() const {
    queue_.awaitAll();  // Before `defs()`, since a halted step may remove a body and its joints.
    return readProgress().appliedTo(defs());
}

JointList JointManager::readList() const {
    queue_.awaitAll();
    JointList list{ids(), readDefs(), {}, {}, couplings()};
    if (batch() != nullptr) {
        batch()->readStates(queue_.currentCopy(), list);
    }
    return list;
}

std::optional<JointId> JointManager::find(std::string_view name) const {
    const std::optional<u32> serial = names_.find(name);
    return serial ? std::optional(JointId{*serial}) : std::nullopt;
}

}  // namespace scree
