#include "exec/instantiate.h"
#include "rigid/step/contacts/part_manifolds.h"
#include "rigid/step/contacts/sleeping_contacts.h"
#include "rigid/step/rigid_step.h"

namespace scree {
namespace {

template <class Executor>
void buildPartManifolds(Executor& run, const RigidStepData& data, const NarrowPhase& stage) {
    const RigidStorage& storage = *data.storage;
    const Domain& pairs = storage.pairs;
    PartTask* unsorted = data.unsortedPartTasks;
    run.forEach(pairs.count(), ClassifyParts{stage, unsorted, storage.partTasks.value()});
    run.sort(SortJob<ByWorkClass<PartTask>>{{unsorted}, pairs.count(), nullptr, data.partTasks});
    const Count taskCount{storage.partTasks.value(), pairs.capacity()};
    const PartTaskStage taskStage{stage, data.partTasks, data.arrivals};
    run.forEach(taskCount, SeparateParts{taskStage});
    run.forEach(taskCount, SettleParts{taskStage});
    run.forEach(taskCount, BuildPartManifolds{taskStage});
}

template <class Executor>
void mergePartManifolds(Executor& run, const RigidStorage& storage, ScratchArena& scratch, const NarrowPhase& stage) {
    const Domain& pairs = storage.pairs;
    const ScratchArena::Scope scope(scratch);
    const List<u32> merges{pairs.take<u32>(scratch), storage.merges.value(), pairs.capacity()};
    run.forEach(pairs.count(), ChooseModels{stage});
    run.forEach(pairs.count(), ListMerges{stage, merges});
    run.forEach(merges.count(), MergeManifolds{stage, merges});
}

}  // namespace

template <class Executor>
void CollideRigid::operator()(Executor& run) const {
    const RigidStorage& storage = *data.storage;
    const Domain& pairs = storage.pairs;
    run.section("Manifolds");
    const NarrowPhase stage{{data.bodies, data.nextPairs, data.prepared, data.graph, data.models},
                            data.colliders,
                            data.pairs,
                            data.materials,
                            data.demands,
                            {data.unrest},
                            data.settings(),
                            step.config.physics.sleep};
    data.listed.forEach(run, ClearNodes{stage, storage.pairsToSpread.value()});
    run.forEach(pairs.count(), FindLastContacts{stage});
    if (stage.sleep) {
        run.forEach(pairs.count(), KeepSleepingContacts{stage});
    }
    run.forEach(pairs.count(), BuildManifolds{stage});
    if (storage.hasPartPairs()) {
        buildPartManifolds(run, data, stage);
        mergePartManifolds(run, storage, step.scratch, stage);
        run.forEach(pairs.count(), RaisePartDemands{stage});
    }
}

SCREE_INSTANTIATE(CollideRigid);

}  // namespace scree
