#pragma once

#include "pipeline/subsystem.h"

namespace scree {

/// One step, in order. It reads no count on the host, so on the GPU it is one graph.
///
/// Each subsystem reads one copy of its state and writes another. The step commits only when the two are swapped, so
/// any stage may overflow: the checks then halt the step, and it is run again from the copy that it read.
inline void launchStep(const StepContext& step, std::span<Subsystem* const> subsystems, const StepStorage& storage,
                       StepReport* report) {
    const auto inTurns = [&](const auto& phase) {
        std::ranges::for_each(subsystems, [&](Subsystem* each) { phase(*each); });
    };
    const auto inParallel = [&](const auto& phase) {
        if (!step.config.switches.branches) {
            return inTurns(phase);
        }
        step.scratch.fork(step.launch, static_cast<u32>(subsystems.size()), [&](u32 i) { phase(*subsystems[i]); });
    };
    const ScratchArena::Scope wholeStep(step.scratch);
    CheckCounters check = storage.checkCounters(report);

    step.launch(storage.beginStep());
    inParallel([&](Subsystem& each) { each.detect(step); });
    inParallel([&](Subsystem& each) { each.search(step); });
    inTurns([&](Subsystem& each) { each.meet(step); });

    // Most overflows are known by now, and the rest of the step would be wasted on them.
    step.launch(CheckStep{check});
    inParallel([&](Subsystem& each) { each.prepare(step); });
    check.isDecisive = std::ranges::none_of(subsystems, &Subsystem::canHaltLate);
    step.launch(CheckStep{check});

    for (u32 index = 0; index < step.substeps; ++index) {
        const ScratchArena::Scope oneSubstep(step.scratch);
        inTurns([&](Subsystem& each) { each.observe(step, index); });
        inParallel([&](Subsystem& each) { each.anticipate(step, index); });
        inTurns([&](Subsystem& each) { each.exert(step, index); });
        inParallel([&](Subsystem& each) {
            if (&each == subsystems.front()) {
                inTurns([&](Subsystem& other) { other.push(step, index); });
            }
            each.substep(step, index);
        });
    }
    inTurns([&](Subsystem& each) { each.observe(step, step.substeps); });
    inParallel([&](Subsystem& each) { each.finish(step); });

    check.isDecisive = check.isLast = true;
    step.launch(CheckStep{check});
    inParallel([&](Subsystem& each) { each.commit(step); });
}

}  // namespace scree
