#include "app/cli/commands.h"
#include "app/cli/json_object.h"
#include "app/cli/progress_bar.h"
#include "app/profiling/timed_run.h"
#include "app/profiling/timeline.h"
#include "platform/interrupt.h"
#include "scenes/io/export/bake.h"
#include "scenes/io/export/dump.h"
#include "scenes/io/save_scene.h"
#include "scenes/model/playback.h"

namespace scree {
namespace {

/// Opened before the run, so that a bad path costs no time.
struct Outputs {
    std::optional<OutputFile> save, dump, trace;

    void write(World& world, const Scene& scene, const Playback& playback, const History& history) {
        if (save) {
            saveScene(*save, captureScene(world.snapshot(), scene, playback.emitters(), playback.cuesLeft()));
        }
        if (dump) {
            writeDump(*dump, world.readBodies(), scene.labels);
        }
        if (trace) {
            trace->write(traceJson(history));
            trace->commit();
        }
    }
};

JsonObject reportOf(World& world, const TimedRun& run, const History& history) {
    const StepSummary times = summarise(run.stepMilliseconds);
    JsonObject report;
    report.add("backend", world.onGpu() ? "cuda" : "cpu").add("device", world.deviceName());
    report.add("bodies", world.bodyCount()).add("steps", run.stepMilliseconds.size());
    report.add("awake", history.steps.empty() ? world.bodyCount() : history.steps.back().counts.awake);
    report.add("mean_ms", times.mean).add("last_half_median_ms", times.lastHalfMedian);
    report.add("p99_ms", times.p99).add("max_ms", times.max).add("compute_busy", run.totals.busyShare());
    report.add("memory_bytes", world.memory().peakBytes).add("growths", world.memory().growths);
    if (world.onGpu() && world.switches().mirror) {
        report.add("copy_ms", run.totals.meanCopy()).add("copy_hidden", run.totals.hiddenShare());
    }
    return report.add("hash", world.hash());
}

TimedRun simulate(const Options& options, std::uint64_t steps, World& world, Playback& playback, History& history) {
    ProgressBar progress(steps);
    const auto beforeStep = [&](std::uint64_t step) {
        progress.show(step);
        if (wasInterrupted()) {
            return false;
        }
        if (step == options.failAtStep) {
            world.injectDeviceError();
        }
        playback.beforeStep(world);
        return true;
    };
    return timeSteps(world, steps, {beforeStep, [&](const StepRecord& step) { history.add(step); }});
}

}  // namespace

ExitStatus runCommand(const Options& options) {
    const Scene scene = loadSceneWith(options, options.scene);
    Outputs outputs{openIfNamed(options.save), openIfNamed(options.dump), openIfNamed(options.trace)};
    catchInterrupts();
    announceBackend(options);
    World world(options.world);
    Playback playback(world, scene);
    const std::uint64_t steps = stepsFor(options, scene);
    std::optional<Bake> bake;
    if (!options.bake.empty()) {
        bake.emplace(options.bake, world, steps, options.stride, scene.labels);
    }
    world.setProfiling(outputs.trace.has_value());
    world.onBroken([](BodyId id) { fmt::print(stderr, "scree: {}\n", describeBroken(id)); });

    History history;
    TimedRun run;
    try {
        run = simulate(options, steps, world, playback, history);
    } catch (const DeviceError& error) {
        const Snapshot checkpoint = world.lastCheckpoint();
        throw Error(fmt::format("{}; step {} is saved as {}", error.what(), checkpoint.step,
                                saveRescue(captureScene(checkpoint)).string()));
    } catch (const Error& error) {
        outputs.write(world, scene, playback, history);
        throw Error(fmt::format("{}; stopped after step {}", error.what(), world.stepsTaken()));
    }
    const bool isAtEnding = scene.ending && scene.ending->step == world.stepsTaken();
    if (isAtEnding) {
        playback.catchUp(world);
    }
    outputs.write(world, scene, playback, history);
    if (const std::string warning = bake ? bake->finish() : ""; !warning.empty()) {
        fmt::print(stderr, "scree: {}\n", warning);
    }
    JsonObject report = reportOf(world, run, history);
    const std::string recorded = scene.ending.value_or(Ending{}).hash;
    const bool strays = isAtEnding && recorded != world.hash();
    fmt::print("{}\n", (isAtEnding ? report.add("recorded_hash", recorded) : report).text());
    if (strays) {
        fmt::print(stderr, "scree: the replay did not reach the hash that was recorded\n");
    }
    if (run.stepMilliseconds.size() < steps) {
        fmt::print(stderr, "scree: interrupted after {} of {} steps\n", run.stepMilliseconds.size(), steps);
        return kFailure;
    }
    return strays ? kFailure : kSuccess;
}

}  // namespace scree
