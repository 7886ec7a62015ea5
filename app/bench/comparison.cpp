#include "app/bench/comparison.h"

#include <algorithm>

#include "app/profiling/timed_run.h"

namespace scree {

Comparison compareSwitch(const SwitchInfo& info, WorldDef def, const Snapshot& state, std::uint64_t steps) {
    def.switches.mirror = def.switches.mirror || info.needsMirror;
    World world(def);
    const auto measure = [&](bool value) {
        def.switches.*info.value = value;
        world.setSwitches(def.switches);
        world.restore(state);
        const TimedRun run = timeSteps(world, steps);
        return Comparison::Side{median(run.stepMilliseconds), run.totals.meanCopy(), world.hash()};
    };
    return {measure(true), measure(false)};
}

std::uint64_t stepsToCompare(double stepMilliseconds) {
    return static_cast<std::uint64_t>(std::clamp(500 / std::max(stepMilliseconds, 0.01), 3.0, 500.0));
}

}  // namespace scree
