#include "app/profiling/timed_run.h"

namespace scree {

TimedRun timeSteps(World& world, std::uint64_t steps, const RunHooks& hooks) {
    struct ListenerGuard {
        World& world;
        ~ListenerGuard() { world.onStep({}); }
    } const guard{world};

    TimedRun run;
    double lastCompletion = nowMilliseconds();
    world.onStep([&](const StepRecord& record) {
        const double now = nowMilliseconds();
        run.stepMilliseconds.push_back(now - lastCompletion);
        lastCompletion = now;
        run.totals.add(record);
        world.takeEvents();
        if (hooks.afterStep) {
            hooks.afterStep(record);
        }
    });
    for (std::uint64_t step = 0; step < steps && (!hooks.beforeStep || hooks.beforeStep(step)); ++step) {
        world.enqueueStep();
    }
    world.finish();
    return run;
}

}  // namespace scree
