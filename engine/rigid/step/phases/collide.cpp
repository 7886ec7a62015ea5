#include "exec/instantiate.h"
#include "rigid/step/contacts/narrow_phase.h"
#include "rigid/step/rigid_step.h"

namespace scree {

template <class Executor>
void CollideRigid::operator()(Executor& run) const {
    const RigidStorage& storage = *data.storage;
    const Domain& pairs = storage.pairs;
    run.section("Manifolds");
    run.forEach(data.bodies.count, ClearNodes{data.graph, data.demands});
    const NarrowPhase stage{{data.bodies, data.nextPairs, data.prepared, data.graph},
                            data.colliders,
                            data.pairs,
                            data.materials,
                            data.demands,
                            data.settings()};
    run.forEach(pairs.count(), BuildManifolds{stage});
    if (!storage.isDetailed()) {
        return;
    }
    const ScratchArena::Scope scope(step.scratch);
    const PartStage parts{stage,
                          {pairs.take<u32>(step.scratch), storage.nearParts.value(), pairs.capacity()},
                          pairs.take<PartHint>(step.scratch)};
    run.forEach(pairs.count(), FindNearParts{parts});
    run.forEach(parts.near.count(), BuildPartManifolds{parts});
    run.forEach(parts.near.count(), ChooseModels{parts});
    run.forEach(parts.near.count(), MergeManifolds{parts});
    run.forEach(parts.near.count(), RaisePartDemands{parts});
}

SCREE_INSTANTIATE(CollideRigid);

}  // namespace scree
