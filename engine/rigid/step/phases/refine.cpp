#include "exec/instantiate.h"
#include "rigid/step/refinement/group_step.h"
#include "rigid/step/rigid_step.h"

namespace scree {

template <class Executor>
void RefineRigid::operator()(Executor& run) const {
    const ManifoldStage manifolds{data.bodies, data.nextPairs, data.prepared, data.graph, data.models};
    const ContactPacker<true> packer{data.bodies,   data.solver, data.nextPairs, data.prepared,
                                     data.contacts, data.graph,  data.materials};
    const GroupStepData shared{{data.bodies, data.nextBodies.transform, data.colliders, data.solver, data.nodes,
                                data.groups, data.refinedBodies},
                               {manifolds, packer, data.pairs, data.groupContacts},
                               data.refinedJoints,
                               data.settings(),
                               data.storage->refinedContacts.value()};
    run.section("Refine");
    run.forEachTeam(data.groups.large.count(), data.groups.small.count(), StepGroups{shared, done});
}

SCREE_INSTANTIATE(RefineRigid);

}  // namespace scree
