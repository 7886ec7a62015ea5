#include "exec/instantiate.h"
#include "rigid/step/events/touch_listing.h"
#include "rigid/step/integration.h"
#include "rigid/step/joint_states.h"
#include "rigid/step/obstacle_stop.h"
#include "rigid/step/rigid_step.h"
#include "rigid/step/sleep.h"

namespace scree {
namespace {

template <class Executor>
void stopAtObstacles(Executor& run, const RigidStepData& data, ScratchArena& scratch, FreeShare* freeShare) {
    const RigidStorage& storage = *data.storage;
    JointedPairs jointed = data.jointedPairs;
    jointed.jointIsBroken = data.nextJoints.isBroken;
    const StrayStage stage{data.bodies,
                           data.colliders,
                           data.nodes,
                           data.solver,
                           data.demands,
                           data.settings(),
                           freeShare,
                           {storage.bodies.take<StrayPath>(scratch), storage.strays.value(), storage.bodies.capacity()},
                           storage.unsearchedLevels.value()};
    data.listed.forEach(run, FindStrays{stage});
    storage.isDetailed()
        ? run.forEach(data.grid.items, StopAtObstacles<true>{stage, data.nextPairs, data.grid, jointed})
        : run.forEach(data.grid.items, StopAtObstacles<false>{stage, data.nextPairs, data.grid, jointed});
}

template <class Executor>
void moveBodies(Executor& run, const RigidStepData& data, const StepContext& step) {
    const ScratchArena::Scope scope(step.scratch);
    auto* freeShare = data.storage->bodies.take<FreeShare>(step.scratch);
    stopAtObstacles(run, data, step.scratch, freeShare);
    data.listed.forEach(run, MoveBodies{data.bodies, data.nextBodies, data.solver, freeShare, data.settings(),
                                        !step.config.physics.sleep, data.hasDormant() ? nullptr : data.mirror});
    if (data.hasDormant() && data.mirror != nullptr) {
        run.forEach(data.bodies.count, MirrorTransforms{data.nextBodies.transform, data.mirror});
    }
}

template <class Executor>
void findEvents(Executor& run, const RigidStepData& data, const StepContext& step) {
    const RigidStorage& storage = *data.storage;
    const ScratchArena::Scope scope(step.scratch);
    const TouchArrays next = storage.touchColumns.view(1 - step.lane);
    const Touches touches{storage.touches.takeList<ContactEvent>(step.scratch),
                          storage.touches.take<u32>(step.scratch),
                          {storage.previousTouches.value(), storage.touches.capacity()},
                          storage.touchColumns.view(step.lane).touching};
    const TouchStage stage{data.nextBodies, data.nextPairs, touches};
    const Count found = touches.found.count();
    const List<ContactEvent> events{reinterpret_cast<ContactEvent*>(next.events), storage.events.value(),
                                    2 * storage.touches.capacity()};
    run.section("Events");
    run.forEach(data.nextPairs.count,
                ListTouches{stage, {data.solver, data.contacts, data.settings()}, data.colliders});
    if (storage.isDetailed()) {
        run.forEach(data.nextPairs.count, ListTriggered{stage, data.solver.displacement});
    }
    if (data.hasDormant()) {
        run.forEach(touches.lastCount, KeepDormantTouches{touches, data.bodies.dormant});
    }
    run.sort(
        SortJob<TouchesInOrder>{{touches.found.items}, found, storage.touches.take<u32>(step.scratch), touches.sorted});
    run.forEach(found, FindBegun{touches, events});
    run.forEach(touches.lastCount, FindEnded{touches, events});
    run.forEach(found, KeepTouches{touches, next.touching});
}

}  // namespace

template <class Executor>
void FinishRigid::operator()(Executor& run) const {
    run.section("Solve");
    run.sweep(data.contacts.count, SettleContacts{{data.solver, data.contacts, data.settings()}});

    run.section("Integrate");
    moveBodies(run, data, step);
    if (data.jointBreaks.capacity > 0) {
        data.activeJoints.forEach(run, ListJointBreaks{data.joints, data.nextJoints, data.jointBreaks});
    }
    if (data.hasJoints()) {
        data.activeJoints.forEach(run, FinishJoints{data.nextJoints, data.nextBodies});
    }
    if (step.config.physics.sleep) {
        data.listed.forEach(run, UpdateSleepTimers{{data.nextBodies, {}, {.nodes = data.nodes}, data.settings()},
                                                   data.solver.displacement,
                                                   data.storage->awakeBodies.value(),
                                                   data.storage->idleBodies.value()});
    }
    if (data.storage->hasEvents()) {
        findEvents(run, data, step);
    }
}

template <class Executor>
void CommitRigid::operator()(Executor& run) const {
    const RigidStorage& storage = *data.storage;
    run.once(CommitRigidStep{storage.control(), step.halted, data.refines, storage.pairs.value(),
                             storage.touches.value(), storage.bodiesWithRates.value()});
}

SCREE_INSTANTIATE(FinishRigid);
SCREE_INSTANTIATE(CommitRigid);

}  // namespace scree
