#pragma once

#include <functional>

#include "app/profiling/timings.h"
#include "scree/world.h"

namespace scree {

struct TimedRun {
    std::vector<double> stepMilliseconds;  ///< On the host's clock, from one step's completion to the next's.
    StepTotals totals;
};

struct RunHooks {
    /// It gets the number of steps queued so far. Returning false ends the run early.
    std::function<bool(std::uint64_t)> beforeStep{};
    std::function<void(const StepRecord&)> afterStep{};
};

/// Steps as fast as it can. It replaces the world's step listener, and discards the events, which would pile up.
TimedRun timeSteps(World& world, std::uint64_t steps, const RunHooks& hooks = {});

}  // namespace scree
