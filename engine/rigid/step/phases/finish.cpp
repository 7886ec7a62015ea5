#include "exec/instantiate.h"
#include "rigid/step/events/touch_listing.h"
#include "rigid/step/integration.h"
#include "rigid/step/joint_states.h"
#include "rigid/step/obstacle_stop.h"
#include "rigid/step/rigid_step.h"
#include "rigid/step/sleep.h"

namespace scree {
namespace {

template <bool kDetailed, class Executor>
void stopAtObstacles(Executor& run, const RigidStepData& data, float* freeShare) {
    JointedPairs jointed = data.jointedPairs;
    jointed.jointIsBroken = data.nextJoints.isBroken;
    run.forEach(data.bodies.count,
                StopAtObstacles<kDetailed>{data.bodies, data.nextPairs, data.colliders, data.nodes, data.grid,
                                           data.solver, jointed, data.demands, data.settings(), freeShare});
}

template <class Executor>
void updateSleep(Executor& run, const RigidStepData& data) {
    const RigidStorage& storage = *data.storage;
    run.forEach(data.bodies.count, UpdateSleepTimers{{data.nextBodies, {}, {.nodes = data.nodes}, data.settings()},
                                                     data.solver.displacement,
                                                     storage.awakeBodies.value()});
    run.forEachGroup(Count{storage.chunksToCarryOver.value(), data.carryOver.chunks()}, data.carryOver);
    if (data.mirror != nullptr) {
        run.forEach(Count{storage.sleepingBodies.value(), storage.bodies.capacity()},
                    MirrorSleepers{data.bodies.transform, data.mirror});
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
    run.sort(
        SortJob<TouchesInOrder>{{touches.found.items}, found, storage.touches.take<u32>(step.scratch), touches.sorted});
    run.forEach(found, FindBegun{touches, events});
    run.forEach(touches.lastCount, FindEnded{touches, events});
    run.forEach(found, KeepTouches{touches, next.touching});
}

}  // namespace

template <class Executor>
void FinishRigid::operator()(Executor& run) const {
    const bool sleep = step.config.physics.sleep;
    run.section("Solve");
    run.sweep(data.contacts.count, SettleContacts{{data.solver, data.contacts, data.settings()}});

    run.section("Integrate");
    const ScratchArena::Scope scope(step.scratch);
    auto* freeShare = data.storage->bodies.take<float>(step.scratch);
    data.storage->isDetailed() ? stopAtObstacles<true>(run, data, freeShare)
                               : stopAtObstacles<false>(run, data, freeShare);
    run.forEach(data.bodies.count,
                MoveBodies{data.bodies, data.nextBodies, data.solver, freeShare, data.settings(), !sleep, data.mirror});
    if (data.jointBreaks.capacity > 0) {
        run.forEach(data.joints.count, ListJointBreaks{data.joints, data.nextJoints, data.jointBreaks});
    }
    if (data.hasJoints()) {
        run.forEach(data.joints.count, FinishJoints{data.nextJoints, data.nextBodies});
    }
    if (sleep) {
        updateSleep(run, data);
    }
    if (data.storage->hasEvents()) {
        findEvents(run, data, step);
    }
}

template <class Executor>
void CommitRigid::operator()(Executor& run) const {
    const RigidStorage& storage = *data.storage;
    run.once(CommitRigidStep{storage.control(), step.halted, data.refines, step.config.physics.sleep,
                             storage.sleepingBodies.value(), storage.pairs.value(), storage.touches.value(),
                             storage.awakeBodies.value(), storage.bodiesWithRates.value()});
}

SCREE_INSTANTIATE(FinishRigid);
SCREE_INSTANTIATE(CommitRigid);

}  // namespace scree
