#include "app/commands.h"
#include "app/interrupt.h"
#include "app/json_object.h"
#include "app/progress_bar.h"
#include "app/timed_run.h"
#include "app/timeline.h"
#include "scenes/dump.h"
#include "scenes/rain.h"

namespace scree {
namespace {

JsonObject reportOf(World& world, const TimedRun& run) {
    const StepSummary times = summarise(run.stepMilliseconds);
    JsonObject report;
    report.add("backend", world.onGpu() ? "cuda" : "cpu").add("device", world.deviceName());
    report.add("bodies", world.bodyCount()).add("steps", run.stepMilliseconds.size());
    report.add("mean_ms", times.mean).add("last_half_median_ms", times.lastHalfMedian);
    report.add("p99_ms", times.p99).add("max_ms", times.max).add("compute_busy", run.totals.busyShare());
    report.add("memory_bytes", world.memory().peakBytes).add("growths", world.memory().growths);
    if (world.onGpu() && world.switches().mirror) {
        report.add("copy_ms", run.totals.meanCopy()).add("copy_hidden", run.totals.hiddenShare());
    }
    return report.add("hash", world.hash());
}

}  // namespace

ExitStatus runCommand(const Options& options) {
    const Scene scene = loadSceneWith(options, options.scene);
    std::optional<OutputFile> dump = openIfNamed(options.dump);
    std::optional<OutputFile> trace = openIfNamed(options.trace);
    catchInterrupts();
    announceBackend(options);
    World world(options.world);
    world.reset(scene.physics, scene.bodies);
    world.setProfiling(trace.has_value());

    Rain rain(scene.rain);
    History history;
    TimedRun run;
    {
        ProgressBar progress(options.steps);
        const auto beforeStep = [&](std::uint64_t step) {
            progress.show(step);
            if (wasInterrupted()) {
                return false;
            }
            rain.pour(world);
            return true;
        };
        run = timeSteps(world, options.steps, {beforeStep, [&](const StepRecord& step) { history.add(step); }});
    }

    if (dump) {
        writeDump(*dump, world.readBodies());
    }
    if (trace) {
        trace->write(traceJson(history));
        trace->commit();
    }
    fmt::print("{}\n", reportOf(world, run).text());
    if (run.stepMilliseconds.size() < options.steps) {
        fmt::print(stderr, "scree: interrupted after {} of {} steps\n", run.stepMilliseconds.size(), options.steps);
        return kFailure;
    }
    return kSuccess;
}

}  // namespace scree
