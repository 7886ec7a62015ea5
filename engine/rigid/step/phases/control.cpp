#include "exec/instantiate.h"
#include "rigid/step/controllers/run_controllers.h"
#include "rigid/step/rigid_step.h"

namespace scree {

template <class Executor>
void ControlRigid::operator()(Executor& run) const {
    const RigidStorage& storage = *data.storage;
    const std::size_t probes = std::size_t{storage.controllers.capacity()} * kMaxProbes;
    const ScratchArena::Scope scope(step.scratch);
    const ControllerStage stage{data.bodies, data.controllers, step.scratch.take<GroundHit>(probes),
                                storage.bodies.take<MassSplitSum>(step.scratch)};
    run.section("Controllers");
    data.listed.forEach(run, BeginControllers{stage});
    for (const bool records : {false, true}) {
        run.forEach(candidates.count(), ProbeGround{stage, candidates, data.jointedPairs, records});
    }
    data.listed.forEach(run, RunControllers{stage, storage.controllerColumns.view(1 - step.lane).state,
                                            step.scratch.take<TyreRows>(probes), accelerations, data.settings(),
                                            storage.recalls.value()});
    data.listed.forEach(run, AddPushes{stage, accelerations});
}

SCREE_INSTANTIATE(ControlRigid);

}  // namespace scree
