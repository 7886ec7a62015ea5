#include "exec/instantiate.h"
#include "rigid/step/rigid_step.h"
#include "rigid/step/solver/joint_sweep.h"
#include "rigid/step/solver/substeps.h"

namespace scree {

template <class Executor>
void SubstepRigid::operator()(Executor& run) const {
    // A launch that has the whole device for milliseconds would hold up the renderer's kernels.
    constexpr u32 kMostWidthsOfLaunch = 640;
    const RigidStorage& storage = *data.storage;
    const u32 widths = storage.pairs.capacity() / run.sweepWidth() + 1;
    const u32 together = data.hasOtherMatter ? 1 : max(kMostWidthsOfLaunch / widths, 1U);
    const bool isLast = index + 1 == step.substeps;
    run.section("Solve");
    if (data.hasJoints()) {
        data.activeJoints.sweep(run, SolveJoints{data.nextJoints, data.solver, data.colliders, data.bodies.remainder,
                                                 data.nodes, data.settings(), index == 0, isLast});
    }
    const Range planned = index % together == 0 ? Range{index, min(index + together, step.substeps)} : Range{};
    if (planned.size() > 0 || data.refines || data.hasJoints()) {
        run.sweepRounds(data.contacts.count, TakeSubsteps{{{data.solver, data.contacts, data.settings()}},
                                                          data.listed,
                                                          planned,
                                                          index,
                                                          storage.joints.value(),
                                                          storage.refinedBodies.value(),
                                                          storage.sharesBodies.value()});
    }
}

SCREE_INSTANTIATE(SubstepRigid);

}  // namespace scree
