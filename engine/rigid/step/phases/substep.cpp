#include "exec/instantiate.h"
#include "rigid/step/integration.h"
#include "rigid/step/rigid_step.h"
#include "rigid/step/solver/contact_sweeps.h"
#include "rigid/step/solver/joint_sweep.h"

namespace scree {

template <class Executor>
void SubstepRigid::operator()(Executor& run) const {
    const bool isLast = index + 1 == step.substeps;
    run.section("Solve");
    if (data.hasJoints()) {
        data.activeJoints.sweep(run, SolveJoints{data.nextJoints, data.solver, data.colliders, data.bodies.remainder,
                                                 data.nodes, data.settings(), index == 0, isLast});
    }
    const ContactSweep sweep{data.solver, data.contacts, data.settings()};
    data.storage->isDetailed() ? run.sweep(data.contacts.count, SolveContacts<true>{sweep})
                               : run.sweep(data.contacts.count, SolveContacts<false>{sweep});
    data.listed.forEach(run, AdvanceBodies{data.solver, data.settings(), isLast});
}

SCREE_INSTANTIATE(SubstepRigid);

}  // namespace scree
