#include "exec/instantiate.h"
#include "rigid/step/phases/substep_plan.h"
#include "rigid/step/solver/joint_sweep.h"

namespace scree {

template <class Executor>
void SweepJoints::operator()(Executor& run) const {
    const Selection swept{{data.storage->sweptJoints.value(), data.activeJoints.count.capacity},
                          data.activeJoints.indices};
    run.section("Solve");
    swept.sweep(run, SolveJoints{data.nextJoints, data.solver, data.colliders, data.bodies.remainder, data.nodes,
                                 data.settings(), substep == 0, substep + 1 == step.substeps});
}

template <class Executor>
void SubstepRigid::operator()(Executor& run) const {
    if (const std::optional<TakeSubsteps> sweep = planSweep(*this, substep, run.sweepWidth(), false)) {
        run.section("Solve");
        run.sweepRounds(data.contacts.count, *sweep);
    }
}

SCREE_INSTANTIATE(SweepJoints);
SCREE_INSTANTIATE(SubstepRigid);

}  // namespace scree
