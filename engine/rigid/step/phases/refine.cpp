#include "exec/instantiate.h"
#include "rigid/step/phases/substep_plan.h"
#include "rigid/step/refinement/group_step.h"

namespace scree {
namespace {

/// Both tasks launch the same stages, so that a group's long code is compiled once.
template <class Executor>
void stepGroups(Executor& run, const RigidStepData& data, const TakeSubsteps& sweep, bool onlyBegins) {
    SolverBodies solver = data.solver;
    solver.velocity = data.groupVelocity;
    const ManifoldStage manifolds{data.bodies, data.nextPairs, data.prepared, data.graph, data.models};
    const ContactPacker<true> packer{data.bodies,   solver,     data.nextPairs, data.prepared,
                                     data.contacts, data.graph, data.materials};
    const GroupStepData shared{{data.bodies, data.nextBodies.transform, data.colliders, solver, data.solver.velocity,
                                data.nodes, data.groups, data.refinedBodies},
                               {manifolds, packer, data.pairs, data.groupContacts, data.groupArrivals},
                               data.refinedJoints,
                               data.settings(),
                               data.storage->refinedContacts.value()};
    run.sweepRounds(data.contacts.count, sweep, {data.groups.large.count(), data.groups.small.count(), !onlyBegins},
                    StepGroups{shared, onlyBegins});
}

}  // namespace

template <class Executor>
void BeginRefinement::operator()(Executor& run) const {
    run.section("Groups");
    stepGroups(run, data, sweepOver(data, {0, 1}, 0, true), true);
}

template <class Executor>
void SubstepWithGroups::operator()(Executor& run) const {
    if (const std::optional<TakeSubsteps> sweep = planSweep(*this, substep, run.sweepWidth(), true)) {
        run.section("Solve");
        stepGroups(run, data, *sweep, false);
    }
}

SCREE_INSTANTIATE(BeginRefinement);
SCREE_INSTANTIATE(SubstepWithGroups);

}  // namespace scree
