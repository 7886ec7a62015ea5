#include "rigid/store/joints/joint_manager.h"

#include "rigid/store/bodies/body_record.h"
#include "rigid/store/joints/joint_changes.h"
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

bool JointManager::changeInPlace(std::span<const ChangedJoint> changed) {
    const std::optional<JointBatch::NewRows> found = batch()->newRowsFor(changed, defs());
    if (!found) {
        return false;
    }
    ScratchArena& scratch = queue_.storage().scratch();
    const ScratchArena::Scope scope(scratch);
    queue_.backend().forEach(static_cast<u32>(changed.size()),
                             batch()->rewriteRows(scratch.upload<RewriteRows::Rewrite>(found->rewrites),
                                                  scratch.upload<JointRow>(found->rows)));
    for (const auto& [entry, def] : changed) {
        present_.defs[entry] = def;
    }
    return true;
}

std::vector<JointReading> JointManager::read(std::span<const JointId> wanted, const BodyArrays& bodies) const {
    if (wanted.empty()) {
        return {};
    }
    std::vector<ReadJoints::Request> requests;
    requests.reserve(wanted.size());
    for (const JointId id : wanted) {
        const u32 entry = entryOf(id, ids());
        requests.push_back({id, batch()->indexOf(entry), travelAxisOf(defs()[entry])});
    }
    ScratchArena& scratch = queue_.storage().scratch();
    const ScratchArena::Scope scope(scratch);
    const ReadJoints stage{batch()->view(queue_.currentCopy()), bodies, scratch.upload<ReadJoints::Request>(requests),
                           scratch.take<JointReading>(wanted.size())};
    queue_.backend().forEach(static_cast<u32>(wanted.size()), stage);
    return queue_.backend().memory().read(stage.readings, wanted.size());
}

void JointManager::fetchEvents(u32 lane, u64 count, u64 step, std::vector<JointEvent>& events) const {
    if (count == 0) {
        return;
    }
    std::vector<JointBreak> breaks(count);
    queue_.backend().fetch(breaks.data(), batch()->breaks(lane, nullptr).items, count * sizeof(JointBreak));
    std::ranges::sort(breaks, {}, &JointBreak::entry);
    for (const JointBreak& broken : breaks) {
        events.push_back({step, ids()[broken.entry], toFloat3(broken.force), toFloat3(broken.torque)});
    }
}

bool JointManager::hasBody(const std::function<bool(BodyId)>& test) const {
    return std::ranges::any_of(defs(), [&](const JointDef& joint) {
        return (joint.bodyA && test(*joint.bodyA)) || (joint.bodyB && test(*joint.bodyB));
    });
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
