#include "rigid/store/rigid_store.h"

#include "rigid/store/batch_validation.h"
#include "rigid/store/edit_stages.h"
#include "rigid/store/joints/couplings.h"
#include "rigid/store/joints/joint_changes.h"
#include "validation/requirements.h"

namespace scree {
namespace {

/// The places of distinct ids in their list, by their indices.
std::unordered_map<u32, std::size_t> placesOf(std::span<const BodyId> ids) {
    std::unordered_map<u32, std::size_t> places;
    for (const BodyId id : ids) {
        places.emplace(id.index, places.size());
    }
    return places;
}

std::vector<JointId> jointsOf(std::span<const CouplingDef> couplings) {
    std::vector<JointId> ids;
    for (const CouplingDef& coupling : couplings) {
        ids.insert(ids.end(), {coupling.jointA, coupling.jointB});
    }
    return ids;
}

}  // namespace

RigidStore::RigidStore(StepQueue& queue, float bufferScale, u32 threads)
    : queue_(queue),
      storage_(queue.backend().memory(), queue.storage(), threads),
      bodies_(queue, storage_, bufferScale),
      materials_(std::make_unique<MaterialSet>(storage_.memory, std::span<const MaterialPair>())) {}

std::vector<BodyId> RigidStore::addBodies(std::span<const BodyDef> defs, std::span<const JointDef> jointDefs,
                                          std::span<const CouplingDef> couplings) {
    queue_.awaitAll();
    validateBodies(defs, bodies_.count(), storage_.hostThreads);
    std::vector<BodyId> ids = bodies_.table().nextIds(static_cast<u32>(defs.size()));
    if (jointDefs.empty() && couplings.empty()) {
        bodies_.add(ids, defs, {});
    } else {
        const std::unordered_map<u32, std::size_t> places = placesOf(ids);
        const JointEdit edit{.added = newJoints(withIdsForPlaces(jointDefs, ids), couplings, [&](BodyId id) {
                                 return places.contains(id.index) && ids[places.at(id.index)] == id;
                             })};
        JointManager::Prepared prepared = joints_.prepare(edit, [&](BodyId id) {
            const auto added = places.find(id.index);
            return added == places.end()
                       ? jointedBody(id)
                       : jointedBodyOf(defs[added->second], bodies_.count() + static_cast<u32>(added->second));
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
    validateBodies(defs, 0, storage_.hostThreads);
    bodies_.table().requireDistinct(ids);
    dormant_.recallAround(ids);
    if (const JointEdit edit{.remade = joints_.table().entriesAt(ids)}; !edit.remade.empty()) {
        const std::unordered_map<u32, std::size_t> places = placesOf(ids);
        JointManager::Prepared prepared = joints_.prepare(edit, [&](BodyId id) {
            const auto changed = places.find(id.index);
            return changed == places.end() ? jointedBody(id)
                                           : jointedBodyOf(defs[changed->second], bodies_.table().slotOf(id));
        });
        bodies_.change(ids, defs);
        installJoints(std::move(prepared));
    } else {
        bodies_.change(ids, defs);
    }
    dormant_.forget(ids, {});
    noteNewDefinitions();
}

void RigidStore::removeBodies(std::span<const BodyId> ids) {
    queue_.awaitAll();
    const std::vector<RowMove> moves = bodies_.table().planRemoval(ids);
    editJoints({.removed = joints_.table().entriesAt(ids)});
    dormant_.recallAround(ids);
    bodies_.remove(ids, moves);
    joints_.followMoves(moves, bodies_.table());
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
    const JointEdit edit{.added = newJoints(defs, {}, std::bind_front(&BodyTable::contains, &bodies_.table()))};
    if (!defs.empty()) {
        queue_.reserve(storage_.detailed());
    }
    editJoints(edit);
    nextJointId_.serial += static_cast<u32>(defs.size());
    noteNewDefinitions();
    return edit.added.ids;
}

void RigidStore::removeJoints(std::span<const JointId> ids) {
    queue_.awaitAll();
    editJoints({.removed = joints_.table().entriesOf(ids)});
    noteNewDefinitions();
}

void RigidStore::setJointDrives(std::span<const JointDriveChange> changes) {
    queue_.awaitAll();
    changeJoints(changedJoints(changes, joints_.table()));
}

void RigidStore::setJointLimits(std::span<const JointLimitChange> changes) {
    queue_.awaitAll();
    changeJoints(changedJoints(changes, joints_.table()));
}

void RigidStore::addCouplings(std::span<const CouplingDef> couplings) {
    JointList list = joints_.readList();
    validateCouplings(couplings, list.couplings, list.ids, list.defs);
    list.couplings.insert(list.couplings.end(), couplings.begin(), couplings.end());
    replaceJoints(std::move(list), jointsOf(couplings));
    noteNewDefinitions();
}

void RigidStore::removeCouplings(std::span<const CouplingDef> couplings) {
    JointList list = joints_.readList();
    list.couplings = couplingsWithout(std::move(list.couplings), couplings);
    replaceJoints(std::move(list), jointsOf(couplings));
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
    queue_.awaitAll();
    // A library whose arrays are immutable passes a new one for every step, which must not cost a new plan.
    if (!callback && driven_ && driven_->swapArray(ids, array)) {
        return;
    }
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

JointedBody RigidStore::jointedBody(BodyId id) const {
    return jointedBodyOf(bodies_.defOf(id), bodies_.table().slotOf(id));
}

JointList RigidStore::newJoints(std::span<const JointDef> defs, std::span<const CouplingDef> couplings,
                                const std::function<bool(BodyId)>& bodyExists) const {
    validateJoints(defs, joints_.table().size(), bodyExists);
    validate(couplings, defs);
    requireAtMost(joints_.table().couplings().size() + couplings.size(), kMaxCouplings, "couplings");
    JointList list{.defs = {defs.begin(), defs.end()}, .couplings = {couplings.begin(), couplings.end()}};
    for (u32 place = 0; place < defs.size(); ++place) {
        list.ids.push_back({nextJointId_.serial + place});
    }
    renameJoints(list.couplings, [&](JointId place) { return list.ids[place.serial]; });
    return list;
}

void RigidStore::editJoints(const JointEdit& edit) {
    if (!edit.removed.empty() || !edit.added.ids.empty()) {
        installJoints(joints_.prepare(edit, std::bind_front(&RigidStore::jointedBody, this)));
    }
}

void RigidStore::replaceJoints(JointList list, std::span<const JointId> changed) {
    JointManager::Prepared prepared = joints_.prepare(std::move(list), std::bind_front(&RigidStore::jointedBody, this));
    prepared.disturbed = joints_.bodiesHeldBy(joints_.table().entriesOf(changed));
    installJoints(std::move(prepared));
}

void RigidStore::changeJoints(std::span<const ChangedJoint> changed) {
    if (changed.empty()) {
        return;
    }
    if (joints_.changeInPlace(changed)) {
        std::vector<BodyId> disturbed;
        for (const ChangedJoint& joint : changed) {
            forBodiesOf(joint.def, [&](BodyId body) { disturbed.push_back(body); });
        }
        bodies_.wake(disturbed);
    } else {
        JointList list = joints_.readList();
        std::vector<ChangedJoint> byPlace(changed.begin(), changed.end());
        std::vector<JointId> ids;
        for (ChangedJoint& joint : byPlace) {
            ids.push_back(joints_.table().idAt(joint.entry));
            joint.entry = placeOf(ids.back(), list.ids);
        }
        list.change(byPlace);
        validateCouplings(list.couplings, {}, list.ids, list.defs);
        replaceJoints(std::move(list), ids);
    }
    definitions_.reset();
    markEdited();
}

void RigidStore::installJoints(JointManager::Prepared prepared) {
    bodies_.wake(prepared.disturbed);
    joints_.install(std::move(prepared));
}

void RigidStore::setForces(std::vector<FieldDef> fields, std::optional<Grab> grab) {
    if (!fields.empty() || grab) {
        if (!hasForces() && !storage_.isDetailed()) {  // A detailed step has the stage for forces in any case.
            queue_.invalidatePlan();
        }
        hasHadForces_ = true;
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
