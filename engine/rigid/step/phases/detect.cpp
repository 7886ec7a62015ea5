#include "exec/instantiate.h"
#include "rigid/step/contacts/bounds.h"
#include "rigid/step/phases/find_pairs.h"

namespace scree {
namespace {

template <class Executor>
void gatherAccelerations(Executor& run, RigidStepData& data, ScratchArena& scratch) {
    const RigidStorage& storage = *data.storage;
    if (!data.hasForces && !storage.isDetailed()) {
        return;
    }
    auto* accelerations = storage.bodies.take<ExternalAcceleration>(scratch);
    data.bodies.acceleration = accelerations;
    run.forEach(data.bodies.count,
                GatherAccelerations{data.bodies, &storage.control()->forces, data.settings(), accelerations});
    if (data.driven.count.capacity > 0) {
        run.forEach(data.driven.count, AddDrives{data.driven, accelerations});
    }
}

}  // namespace

template <class Executor>
void DetectRigid::operator()(Executor& run) const {
    const RigidStorage& storage = *data.storage;
    ScratchArena& scratch = step.scratch;
    run.section("Grid");
    run.once(BeginRigidStep{storage.control(),
                            step.halted,
                            data.refines,
                            step.config.physics.sleep,
                            storage.bodies.value(),
                            storage.sleepingBodies.value(),
                            storage.previousTouches.value(),
                            storage.wrongPlan.value(),
                            {storage.joints.value(), data.joints.count.capacity},
                            {storage.jointNodes.value(), data.mechanisms.nodeCount.capacity},
                            {storage.couplings.value(), data.mechanisms.couplingCount.capacity},
                            {storage.driven.value(), data.driven.count.capacity},
                            {storage.chunksToCarryOver.value(), data.carryOver.chunks()}});
    gatherAccelerations(run, data, scratch);
    data.colliders = storage.bodies.take<Collider>(scratch);
    data.grid =
        Grid::take(scratch, data.bodies.count, {nullptr, storage.gridEntries.value(), storage.gridEntries.capacity()},
                   storage.unboundedBodies.value(), storage.gridLevels.value());

    const ScratchArena::Scope scope(scratch);
    Grid grid = data.grid;
    grid.takeEntries(scratch);
    run.forEach(data.bodies.count,
                ComputeBounds{data.bodies, data.settings(), data.colliders, grid, storage.invalidBodies.value()});
    sortIntoCells(run, scratch, grid);

    run.section("Pairs");
    const List<Candidate> candidates = storage.candidates.takeList<Candidate>(scratch);
    findCandidates(run, grid, candidates);
    findPairs(run, data, scratch, candidates);
}

SCREE_INSTANTIATE(DetectRigid);

}  // namespace scree
