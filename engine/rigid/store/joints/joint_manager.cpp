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
        const float inverseMass = makeRecord(body, 0).inverseMass.linear;
        return JointedBody{table.slotOf(id), inverseMass > 0, centre, max(boundOf(body.shape) - length(centre), 0.01F),
                           inverseMass > tolerance::kImmovable ? 1 / inverseMass : 0};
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

std::vector<u32> JointManager::readBroken() const {
    queue_.awaitAll();
    return batch() == nullptr ? std::vector<u32>() : batch()->readBroken(queue_.currentCopy());
}

std::vector<JointDef> JointManager::readDefs() const {
    queue_.awaitAll();  // Before `defs()`, since a halted step may remove a body and its joints.
    return withBreaks(defs(), readBroken());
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

std::vector<JointDef> JointManager::withBreaks(std::vector<JointDef> joints, std::span<const u32> isBroken) {
    for (std::size_t i = 0; i < isBroken.size(); ++i) {
        joints[i].broken = isBroken[i] != 0;
    }
    return joints;
}

}  // namespace scree
