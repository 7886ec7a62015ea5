#include "rigid/store/rigid_store.h"

#include "rigid/store/batch_validation.h"
#include "rigid/store/edit_stages.h"
#include "rigid/store/joints/couplings.h"
#include "rigid/store/joints/disturbed_bodies.h"
#include "rigid/store/joints/joint_changes.h"
#include "validation/requirements.h"

namespace scree {

RigidStore::RigidStore(StepQueue& queue, float bufferScale)
    : queue_(queue),
      storage_(queue.backend().memory(), queue.storage()),
      bodies_(queue, storage_, bufferScale),
      materials_(std::make_unique<MaterialSet>(storage_.memory, std::span<const MaterialPair>())) {}

std::vector<BodyId> RigidStore::addBodies(std::span<const BodyDef> defs, std::span<const JointDef> jointDefs,
                                          std::span<const CouplingDef> couplings) {
    queue_.awaitAll();
    validateBodies(defs, bodies_.count());
    std::vector<BodyId> ids = bodies_.table().nextIds(static_cast<u32>(defs.size()));
    if (jointDefs.empty() && couplings.empty()) {
        bodies_.add(ids, defs, {});
    } else {
        BodyTable after = bodies_.table();
        after.add(ids);
        JointManager::Prepared prepared = joints_.prepare(
            jointsWith(withIdsForPlaces(jointDefs, ids), couplings, after), after, [&](BodyId id) -> const BodyDef& {
                return bodies_.table().contains(id) ? bodies_.defOf(id) : defs[after.slotOf(id) - bodies_.count()];
            });
        bodies_.add(ids, defs, storage_.detailed());
        installJoints(std::move(prepared));
        nextJointId_.serial += static_cast<u32>(jointDefs.size());
    }
    noteNewDefinitions();
    return ids;
}

void RigidStore::changeBodies(std::span<const BodyId> ids, std::span<const BodyDef> defs) {
    queue_.awaitAll();
    if (ids.size() != defs.size()) {
        throw InputError("a change needs one definition for each id");
    }
    validateBodies(defs, 0);
    bodies_.table().requireDistinct(ids);
    dormant_.recallAround(ids);
    std::map<u32, const BodyDef*> changed;
    for (std::size_t i = 0; i < ids.size() && joints_.batch() != nullptr; ++i) {
        changed[ids[i].index] = &defs[i];
    }
    const auto hasChanged = [&](BodyId id) { return changed.contains(id.index); };
    if (joints_.hasBody(hasChanged)) {
        JointManager::Prepared prepared = joints_.prepare(
            joints_.readList(), bodies_.table(),
            [&](BodyId id) -> const BodyDef& { return hasChanged(id) ? *changed[id.index] : bodies_.defOf(id); });
        bodies_.change(ids, defs);
        installJoints(std::move(prepared), hasChanged);
    } else {
        bodies_.change(ids, defs);
    }
    dormant_.forget(ids, {});
    noteNewDefinitions();
}

void RigidStore::removeBodies(std::span<const BodyId> ids) {
    queue_.awaitAll();
    const std::vector<RowMove> moves = bodies_.table().planRemoval(ids);
    if (joints_.batch() != nullptr && !ids.empty()) {
        BodyTable after = bodies_.table();
        after.remove(ids, moves);
        // The batch names bodies by their slots, so it stands unless a jointed body goes or fills a hole.
        if (joints_.hasBody(
                [&](BodyId id) { return !after.contains(id) || after.slotOf(id) != bodies_.table().slotOf(id); })) {
            JointList list = joints_.readList();
            list.eraseIf([&](JointId, const JointDef& joint) {
                return (joint.bodyA && !after.contains(*joint.bodyA)) || (joint.bodyB && !after.contains(*joint.bodyB));
            });
            installJoints(prepareJoints(std::move(list), after));
        }
    }
    dormant_.recallAround(ids);
    bodies_.remove(ids, moves);
    dormant_.forget(ids, moves);
    if (grab_ && !bodies_.table().contains(grab_->body)) {
        setForces(fields_, std::nullopt);
    }
    noteNewDefinitions();
}

BodyStates RigidStore::removeInvalidBodies() {
    BodyStates states = bodies_.readStates();
    std::vector<BodyId> invalid = bodies_.table().ids();
    std::erase_if(invalid, [&](BodyId id) { return states.isValidAt(bodies_.table().slotOf(id)); });
    if (invalid.empty()) {
        return states;
    }
    removeBodies(invalid);
    if (invalidBodyListener) {
        std::ranges::for_each(invalid, std::ref(invalidBodyListener));
    }
    return bodies_.readStates();
}

std::vector<JointId> RigidStore::addJoints(std::span<const JointDef> defs) {
    queue_.awaitAll();
    JointManager::Prepared prepared = prepareJoints(jointsWith(defs, {}, bodies_.table()), bodies_.table());
    std::vector<JointId> ids(prepared.ids.end() - std::ssize(defs), prepared.ids.end());
    if (!defs.empty()) {
        queue_.reserve(storage_.detailed());
    }
    installJoints(std::move(prepared));
    nextJointId_.serial += static_cast<u32>(ids.size());
    noteNewDefinitions();
    return ids;
}

void RigidStore::removeJoints(std::span<const JointId> ids) {
    JointList list = joints_.readList();
    std::vector<JointId> sorted(ids.begin(), ids.end());
    std::sort(sorted.begin(), sorted.end());
    for (const JointId id : sorted) {
        static_cast<void>(entryOf(id, list.ids));  // It refuses an id that is not there.
    }
    list.eraseIf([&](JointId id, const JointDef&) { return std::binary_search(sorted.begin(), sorted.end(), id); });
    installJoints(prepareJoints(std::move(list), bodies_.table()));
    noteNewDefinitions();
}

void RigidStore::setJointDrives(std::span<const JointDriveChange> changes) {
    queue_.awaitAll();
    changeJoints(changedJoints(changes, joints_.ids(), joints_.defs()));
}

void RigidStore::setJointLimits(std::span<const JointLimitChange> changes) {
    queue_.awaitAll();
    changeJoints(changedJoints(changes, joints_.ids(), joints_.defs()));
}

void RigidStore::addCouplings(std::span<const CouplingDef> couplings) {
    JointList list = joints_.readList();
    validateCouplings(couplings, list.couplings, list.ids, list.defs);
    list.couplings.insert(list.couplings.end(), couplings.begin(), couplings.end());
    installJoints(prepareJoints(std::move(list), bodies_.table()));
    noteNewDefinitions();
}

void RigidStore::removeCouplings(std::span<const CouplingDef> couplings) {
    JointList list = joints_.readList();
    list.couplings = couplingsWithout(std::move(list.couplings), couplings);
    installJoints(prepareJoints(std::move(list), bodies_.table()));
    noteNewDefinitions();
}

void RigidStore::setMaterialPairs(std::span<const MaterialPair> pairs) {
    validate(pairs);
    if (std::ranges::equal(pairs, materials_->pairs())) {
        return;
    }
    queue_.invalidatePlan();
    auto materials = std::make_unique<MaterialSet>(storage_.memory, pairs);
    queue_.reserve(storage_.detailed());
    materials_ = std::move(materials);
    bodies_.wakeAll();
    markEdited();
}

void RigidStore::setFields(std::span<const FieldDef> fields) {
    validateFields(fields);
    queue_.awaitAll();
    if (!std::ranges::equal(fields, fields_)) {
        setForces({fields.begin(), fields.end()}, grab_);
    }
}

void RigidStore::setGrab(const std::optional<Grab>& grab) {
    queue_.awaitAll();
    if (grab) {
        validate(*grab);
        static_cast<void>(bodies_.table().slotOf(grab->body));  // It refuses a stale id.
    }
    if (grab != grab_) {
        setForces(fields_, grab);
    }
}

void RigidStore::blast(const Blast& blast) {
    validate(blast);
    queue_.awaitAll();
    queue_.backend().forEach(bodies_.count(), ApplyBlast{bodies_.arrays(), blast});
    markEdited();
}

void RigidStore::drive(std::span<const BodyId> ids, DriveCallback callback, const Drive* array) {
    queue_.invalidatePlan();
    driven_ = std::make_shared<DrivenBodies>(storage_.memory, bodies_, ids, std::move(callback), array);
}

void RigidStore::stopDriving() {
    queue_.invalidatePlan();
    driven_.reset();
}

void RigidStore::askForDrives() {
    while (driven_ && driven_->hasCallback()) {
        const std::shared_ptr<DrivenBodies> asked = driven_;
        std::vector<Drive> drives = asked->ask(queue_.stepsQueued() + 1);
        if (asked == driven_) {
            return asked->keep(queue_.stepsQueued() + 1, std::move(drives));
        }
    }
}

void RigidStore::markEdited() {
    queue_.backend().forEach(1, MarkEdited{storage_.control(), bodies_.count()});
    queue_.noteEdit();
}

JointManager::Prepared RigidStore::prepareJoints(JointList list, const BodyTable& table) const {
    return joints_.prepare(std::move(list), table, std::bind_front(&BodyManager::defOf, &bodies_));
}

JointList RigidStore::jointsWith(std::span<const JointDef> defs, std::span<const CouplingDef> couplings,
                                 const BodyTable& table) const {
    JointList list = joints_.readList();
    validateJoints(defs, list.ids.size(), table);
    for (u32 i = 0; i < defs.size(); ++i) {
        list.ids.push_back({nextJointId_.serial + i});
        list.defs.push_back(defs[i]);
    }
    validate(couplings, defs);
    requireAtMost(list.couplings.size() + couplings.size(), kMaxCouplings, "couplings");
    std::vector<CouplingDef> renamed(couplings.begin(), couplings.end());
    renameJoints(renamed, [&](JointId place) { return JointId{nextJointId_.serial + place.serial}; });
    list.couplings.insert(list.couplings.end(), renamed.begin(), renamed.end());
    return list;
}

void RigidStore::changeJoints(std::span<const ChangedJoint> changed) {
    if (changed.empty()) {
        return;
    }
    if (joints_.changeInPlace(changed)) {
        std::vector<BodyId> disturbed;
        for (const ChangedJoint& joint : changed) {
            appendBodiesOf(joint.def, disturbed);
        }
        bodies_.wake(disturbed);
    } else {
        JointList list = joints_.readList();
        list.change(changed);
        validateCouplings(list.couplings, {}, list.ids, list.defs);
        installJoints(prepareJoints(std::move(list), bodies_.table()));
    }
    definitions_.reset();
    markEdited();
}

void RigidStore::installJoints(JointManager::Prepared prepared, const std::function<bool(BodyId)>& bodyHasChanged) {
    bodies_.wake(disturbedBodies({joints_.ids(), joints_.defs(), joints_.couplings()}, joints_.readProgress().isBroken,
                                 {prepared.ids, prepared.defs, prepared.couplings}, bodyHasChanged));
    joints_.install(std::move(prepared));
}

void RigidStore::setForces(std::vector<FieldDef> fields, std::optional<Grab> grab) {
    if ((!fields.empty() || grab || driven_) != hasForces()) {
        queue_.invalidatePlan();
    }
    const bool hasNewFields = fields != fields_;
    fields_ = std::move(fields);
    grab_ = grab;
    ActiveForces forces{{}, static_cast<u32>(fields_.size()), kNone, Vec3(0), Vec3(0)};
    std::ranges::transform(fields_, forces.fields.begin(), [](FieldDef field) {
        field.direction = toFloat3(directionOr(toVec3(field.direction), {0, 1, 0}));
        return field;
    });
    if (grab) {
        forces.grabbedIndex = grab->body.index;
        forces.grabPoint = toVec3(grab->point);
        forces.grabTarget = toVec3(grab->target);
    }
    queue_.backend().forEach(1, StoreValue<ActiveForces>{&storage_.control()->forces, forces});
    if (hasNewFields) {
        dormant_.recallInFields();
    }
    if (grab && bodies_.defOf(grab->body).motion == Motion::Dynamic) {
        dormant_.recallAround({&grab->body, 1});
    }
    markEdited();
}

void RigidStore::noteNewDefinitions() {
    definitions_.reset();
    if (driven_) {
        driven_->locate();
    }
    markEdited();
}

}  // namespace scree
