#include "exec/instantiate.h"
#include "rigid/step/refinement/groups.h"
#include "rigid/step/rigid_step.h"

namespace scree {

template <class Executor>
void GroupRigid::operator()(Executor& run) const {
    const RigidStorage& storage = *data.storage;
    const ScratchArena::Scope scope(step.scratch);
    const GroupingStage stage{data.bodies,
                              data.nextPairs,
                              data.graph,
                              data.demands,
                              {storage.bodies.take<GroupLink>(step.scratch)},
                              storage.refinedItems.takeList<GroupItem>(step.scratch)};

    run.section("Groups");
    data.listed.forEach(run, BeginGroups{stage});
    run.forEach(data.nextPairs.count,
                LinkContacts{stage, data.prepared, data.materials, data.settings(), storage.bodiesWithRates.value()});
    if (data.hasJoints()) {
        data.activeJoints.forEach(run, LinkMechanisms{stage, data.nextJoints, data.mechanisms});
    }
    data.listed.forEach(run, GatherRates{stage});
    data.listed.forEach(run, SpreadRates{stage});
    run.forEach(data.nextPairs.count, ListRefinedPairs{stage, storage.refinedPairs.value()});
    if (data.hasJoints()) {
        data.activeJoints.forEach(run, ListRefinedJoints{stage, data.nextJoints});
    }
    if (data.mechanisms.couplingCount.capacity > 0) {
        run.forEach(data.mechanisms.couplingCount,
                    ListRefinedCouplings{stage, data.nextJoints, data.mechanisms.couplings});
    }
    data.listed.forEach(run, ListRefinedBodies{stage, data.groups.refinedIndex, storage.refinedBodies.value()});
    run.forEach(stage.unsorted.count(), KeyItems{stage});
    run.sort(SortJob<ItemsByGroup>{{stage.unsorted.items, data.bodies.count},
                                   stage.unsorted.count(),
                                   storage.refinedItems.take<GroupItem>(step.scratch),
                                   data.groups.items});
    run.forEach(stage.unsorted.count(),
                FindGroups{data.groups, stage.unsorted.count(), storage.refinedBodies.count(), data.settings()});
}

SCREE_INSTANTIATE(GroupRigid);

}  // namespace scree
