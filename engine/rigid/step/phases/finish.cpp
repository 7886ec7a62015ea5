#include "exec/instantiate.h"
#include "rigid/step/integration.h"
#include "rigid/step/joint_states.h"
#include "rigid/step/obstacle_stop.h"
#include "rigid/step/rigid_step.h"
#include "rigid/step/sleep.h"
#include "rigid/step/solver/contact_sweeps.h"

namespace scree {
namespace {

template <class Executor>
void moveBodies(Executor& run, const RigidStepData& data, const StepContext& step) {
    const RigidStorage& storage = *data.storage;
    const ScratchArena::Scope scope(step.scratch);
    JointedPairs jointed = data.jointedPairs;
    jointed.jointIsBroken = data.nextJoints.isBroken;
    const StraySearch search{data.takeStrayScratch(step.scratch, storage.strays, storage.unsearchedLevels), data.grid};
    data.listed.forEach(run, FindStrays{search});
    storage.isDetailed() ? run.forEach(data.grid.items, StopAtObstacles<true>{search, data.nextPairs, jointed})
                         : run.forEach(data.grid.items, StopAtObstacles<false>{search, data.nextPairs, jointed});
    data.listed.forEach(run, MoveBodies{data.bodies, data.nextBodies, data.solver, search.freeShare, data.settings(),
                                        !step.config.physics.sleep, data.hasDormant() ? nullptr : data.mirror});
    if (data.hasDormant() && data.mirror != nullptr) {
        run.forEach(data.bodies.count, MirrorTransforms{data.nextBodies.transform, data.mirror});
    }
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
