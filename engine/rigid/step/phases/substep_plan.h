#pragma once

#include <optional>

#include "rigid/step/rigid_step.h"
#include "rigid/step/solver/substeps.h"

namespace scree {

inline TakeSubsteps sweepOver(const RigidStepData& data, Range planned, u32 substep, bool isForGroups) {
    return {{{data.solver, data.contacts, data.settings()}},
            data.listed,
            planned,
            substep,
            data.storage->sweptJoints.value(),
            data.storage->sharing.value(),
            data.hasBothSweeps() ? data.storage->refinedBodies.value() : nullptr,
            isForGroups};
}

/// The sweep to launch for one of the world's substeps, unless an earlier launch is sure to take that substep too.
inline std::optional<TakeSubsteps> planSweep(const RigidPhase& phase, u32 substep, u32 sweepWidth, bool isForGroups) {
    // A launch that has the whole device for milliseconds would hold up the renderer's kernels.
    const u32 mostWidths = phase.step.config.hasPublished ? 640 : 2560;
    const u32 widths = phase.data.storage->pairs.capacity() / sweepWidth + 1;
    const u32 together = phase.data.hasOtherMatter ? 1 : max(mostWidths / widths, 1U);
    if (substep % together == 0) {
        return sweepOver(phase.data, {substep, min(substep + together, phase.step.substeps)}, substep, isForGroups);
    }
    return phase.data.sweepsJoints ? std::optional(sweepOver(phase.data, {}, substep, isForGroups)) : std::nullopt;
}

}  // namespace scree
