#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "rigid/step/rigid_step.h"

namespace scree {

using Jobs = std::vector<std::function<void()>>;

/// Launches jobs that need nothing of each other, as branches if it may. A GPU prefers the blocks of the later ones, so
/// those should be the ones that leave most of it idle. Scratch that they take lasts until they have all ended.
template <class Executor>
void sideBySide(Executor& run, const RigidPhase& phase, const Jobs& jobs) {
    const ScratchArena::Scope scope(phase.step.scratch);
    // Beside other matter, the bodies are already one branch of a fork.
    if (phase.step.config.switches.branches && !phase.data.hasOtherMatter) {
        phase.step.scratch.fork(run, static_cast<u32>(jobs.size()), [&](u32 i) { jobs[i](); });
    } else {
        std::ranges::for_each(jobs, [](const auto& job) { job(); });
    }
}

}  // namespace scree
