#include "exec/instantiate.h"
#include "rigid/step/contacts/part_manifolds.h"
#include "rigid/step/contacts/sleeping_contacts.h"
#include "rigid/step/phases/side_by_side.h"

namespace scree {
namespace {

template <class Executor>
void listPartTasks(Executor& run, const RigidStepData& data, const NarrowPhase& stage) {
    const Count pairs = data.storage->pairs.count();
    run.forEach(pairs, ClassifyParts{stage, data.unsortedPartTasks, data.storage->partTasks.value()});
    run.sort(SortJob<ByWorkClass<PartTask>>{{data.unsortedPartTasks}, pairs, nullptr, data.partTasks});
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

template <class Executor>
void buildPartManifolds(Executor& run, const RigidStepData& data, ScratchArena& scratch, const NarrowPhase& stage,
                        bool ofRuns) {
    const RigidStorage& storage = *data.storage;
    const Count taskCount{storage.partTasks.value(), storage.pairs.capacity()};
    const PartTaskStage taskStage{stage, data.partTasks, data.arrivals, ofRuns};
    run.forEach(taskCount, SeparateParts{taskStage});
    run.forEach(taskCount, SettleParts{taskStage});
    run.forEach(taskCount, BuildPartManifolds{taskStage});
    if (ofRuns) {
        mergePartManifolds(run, storage, scratch, stage);
    }
    run.forEach(storage.pairs.count(), RaisePartDemands{stage, ofRuns});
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
                            storage.batchesToSpread.value(),
                            data.settings(),
                            step.config.physics.sleep};
    data.listed.forEach(run, ClearNodes{stage});
    run.forEach(pairs.count(), FindLastContacts{stage});
    if (stage.sleep) {
        run.forEach(pairs.count(), KeepSleepingContacts{stage});
    }

    Jobs jobs{[&] { run.forEach(pairs.count(), BuildManifolds{stage}); }};
    if (storage.hasPartPairs()) {
        listPartTasks(run, data, stage);
        for (const bool ofRuns : {false, true}) {
            jobs.emplace_back([&, ofRuns] { buildPartManifolds(run, data, step.scratch, stage, ofRuns); });
        }
    }
    if (data.unrest != nullptr) {
        jobs.emplace_back([&] {
            run.untilDone(Count{stage.batchesToSpread, SpreadUnrest::batchesFor(pairs.capacity())},
                          SpreadUnrest{stage.unrest, data.bodies, data.nextPairs});
        });
    }
    sideBySide(run, *this, jobs);
}

SCREE_INSTANTIATE(CollideRigid);

}  // namespace scree
