// The members of RigidStore that save and load the whole world.

#include "rigid/store/batch_validation.h"
#include "rigid/store/rigid_store.h"

namespace scree {

std::vector<BodyId> RigidStore::reset(std::span<const BodyDef> bodyDefs, std::span<const JointDef> jointDefs,
                                      std::span<const CouplingDef> couplings) {
    queue_.finish();
    validateBodies(bodyDefs, 0, storage_.hostThreads);
    BodyTable table = bodies_.table();
    table.clear();
    std::vector<BodyId> ids = table.nextIds(static_cast<u32>(bodyDefs.size()));
    table.add(ids);

    Snapshot rest{.couplings = {couplings.begin(), couplings.end()}};
    std::vector<JointDef> renamed = withIdsForPlaces(jointDefs, ids);
    while (rest.jointIds.size() < renamed.size()) {
        rest.jointIds.push_back({rest.nextJointId.serial++});
    }
    validateJoints(renamed, 0, std::bind_front(&BodyTable::contains, &table));
    validate(couplings, renamed);
    load(rest, bodyDefs, std::move(renamed), std::move(table), {});
    return ids;
}

void RigidStore::restore(const Snapshot& snapshot) {
    queue_.finish();
    auto [table, cache] = unpack(snapshot, storage_.hostThreads);
    load(snapshot, snapshot.bodies, snapshot.joints, std::move(table), cache);
}

void RigidStore::rewind(const RigidState& state) {
    queue_.finish();
    const Snapshot& defined = *state.definitions;
    const Snapshot rest{.jointIds = defined.jointIds,
                        .nextJointId = defined.nextJointId,
                        .fields = state.fields,
                        .grab = state.grab,
                        .materialPairs = state.materialPairs,
                        .touching = state.touching,
                        .couplings = defined.couplings};
    load(rest, defined.bodies, state.jointProgress.appliedTo(defined.joints),
         BodyTable::of(defined.ids, defined.freeIds), state.cache);
    const BodyArrays arrays = bodies_.arrays();
    storage_.memory.write(arrays.transform, state.bodies.transforms);
    storage_.memory.write(arrays.velocity, state.bodies.velocities);
    bodies_.forgetPreviousTransforms();
    bodies_.writeControllers(state.bodies.controllers);
    definitions_ = state.definitions;
    revisionAsDefined_.reset();
}

std::shared_ptr<const RigidState> RigidStore::save(SaveDepth depth) {
    queue_.awaitAll();
    if (!definitions_) {
        Snapshot defined{.ids = bodies_.table().idsBySlot(),
                         .freeIds = bodies_.table().freeIds(),
                         .joints = joints_.table().defs(),
                         .jointIds = joints_.table().ids(),
                         .nextJointId = nextJointId_,
                         .couplings = joints_.table().couplings()};
        defined.bodies.reserve(defined.ids.size());
        for (const BodyId id : defined.ids) {
            defined.bodies.push_back(bodies_.defOf(id));
        }
        definitions_ = std::make_shared<const Snapshot>(std::move(defined));
    }
    const auto state = std::make_shared<RigidState>();
    state->definitions = definitions_;
    state->fields = fields_;
    state->grab = grab_;
    state->materialPairs = materials_->pairs();
    if (depth == SaveDepth::Exact || revisionAsDefined_ != queue_.revision()) {
        state->bodies = bodies_.readStates();
        state->bodies.controllers = bodies_.readControllers();
        state->jointProgress = joints_.readProgress();
    }
    if (depth == SaveDepth::Exact) {
        state->touching = storage_.memory.read(storage_.touchColumns.view(queue_.currentCopy()).touching,
                                               storage_.memory.read(&storage_.control()->touchCount, 1).front());
        state->cache = StepCache::read(queue_, storage_, dormant_, bodies_.count());
        joints_.readStates(state->cache.joints);
    }
    return state;
}

/// `rest` gives the joints' ids and couplings, the forces, the material pairs and what is touching.
void RigidStore::load(const Snapshot& rest, std::span<const BodyDef> bodyDefs, std::vector<JointDef> jointDefs,
                      BodyTable table, const StepCache& cache) {
    const bool isDetailed = !jointDefs.empty() || cache.hasParts() || !rest.materialPairs.empty();
    Capacities needed =
        largerOf(bodies_.capacitiesFor(bodyDefs, table.size()), isDetailed ? storage_.detailed() : Capacities());
    if (u32& pairs = needed[storage_.pairs].rows; pairs < cache.pairs.size()) {
        pairs = grownRowsFor(cache.pairs.size());
    }
    needed[storage_.touches].rows = max(needed[storage_.touches].rows, static_cast<u32>(rest.touching.size()));
    auto materials = std::make_unique<MaterialSet>(storage_.memory, rest.materialPairs);
    JointManager::Prepared prepared = joints_.prepare(
        {rest.jointIds, std::move(jointDefs), cache.joints.states, cache.joints.rowImpulses, rest.couplings},
        [&](BodyId id) { return jointedBodyOf(bodyDefs[table.slotOf(id)], table.slotOf(id)); });
    bodies_.replace(bodyDefs, std::move(table), needed);

    // Nothing below needs more memory.
    queue_.invalidatePlan();
    dormant_.clear();
    joints_.install(std::move(prepared));
    nextJointId_ = rest.nextJointId;
    materials_ = std::move(materials);
    hasHadForces_ = false;
    setForces(rest.fields, rest.grab);
    noteNewDefinitions();
    cache.write(queue_, storage_);
    storage_.memory.write(storage_.touchColumns.view(queue_.currentCopy()).touching, rest.touching);
    storage_.memory.write(&storage_.control()->touchCount, {u64{rest.touching.size()}});
    revisionAsDefined_ = queue_.revision();

    try {
        queue_.resize(queue_.storage().capacities().with(needed, storage_.firstCounter, storage_.endOfCounters));
    } catch (const OutOfMemory&) {
        return;  // This only frees what the last world needed beyond this one, so the load has succeeded without it.
    }
}

}  // namespace scree
