#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/bench/comparison.h"
#include "app/bench/editing_bench.h"
#include "app/bench/jolt_bench.h"
#include "app/bench/library_bench.h"
#include "app/bench/locality_bench.h"
#include "app/bench/rewind_bench.h"
#include "app/bench/state_quality.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/failure_log.h"
#include "app/cli/progress_bar.h"
#include "app/profiling/timed_run.h"
#include "rigid/store/bodies/body_record.h"
#include "scenes/io/export/dump.h"

#if SCREE_HAS_CUDA
#include "exec/cuda/cuda_resources.h"
#include "exec/cuda/partitions.h"
#endif

namespace scree {
namespace {

struct EngineResult {
    std::string engine;
    StepSummary times;
    StateQuality quality;
};

struct SceneResult {
    std::string scene;
    std::uint32_t bodies = 0, points = 0;
    std::size_t bytesEach = 0;  ///< The peak memory over the points, or without any over the bodies.
    std::string hash;
    std::vector<EngineResult> engines;
    StepTotals profile;
    std::vector<Comparison> comparisons;  ///< One for each of kSwitches, on the GPU.
    std::optional<RewindMeasurements> rewind;
    std::vector<LibraryMeasurement> library, editing;
};

std::vector<PointState> readPointsAndParticles(World& world) {
    std::vector<PointState> points = world.readPoints();
    std::ranges::transform(world.readParticles(), std::back_inserter(points), asPoint);
    return points;
}

SceneResult measure(const Options& options, World& world, const Scene& scene) {
    resetWorld(world, scene);
    const std::vector<PointState> firstPoints = readPointsAndParticles(world);
    ProgressBar progress(options.steps);
    const auto showProgress = [&](const StepRecord& record) { progress.show(record.step); };
    const StepSummary times = summarise(timeSteps(world, options.steps, {.afterStep = showProgress}).stepMilliseconds);
    const std::uint32_t points = world.pointCount() + world.particleCount();
    const std::uint32_t sharers = points > 0 ? points : std::max(world.bodyCount(), 1U);
    SceneResult result{scene.title(), world.bodyCount(), points, world.memory().peakBytes / sharers, world.hash()};
    if (result.bodies != scene.bodies.size() || result.points != firstPoints.size()) {
        throw Error(fmt::format("{} cannot be measured, because it lost {}", scene.title(),
                                result.points == firstPoints.size() ? "bodies" : "points"));
    }
    result.engines.push_back({world.onGpu() ? "Scree CUDA" : "Scree CPU", times,
                              measureQuality(scene.bodies, world.readBodies(), scene.jointDefs(), firstPoints,
                                             readPointsAndParticles(world))});

    const std::uint64_t sample = std::min(stepsToCompare(times.lastHalfMedian), options.steps);
    if (world.onGpu()) {
        const Snapshot state = world.snapshot();
        for (const SwitchInfo& info : kSwitches) {
            result.comparisons.push_back(compareSwitch(info, options.world, state, sample));
        }
    }
    world.setProfiling(true);
    result.profile = timeSteps(world, sample).totals;

    world.setProfiling(false);
    if (options.library) {
        result.library = benchLibrary(world);
    }
    if (options.editing) {
        result.editing = benchEditing(world, scene);
    }
    if (options.rewind) {
        result.rewind = benchRewind(world, scene);
    }
#if SCREE_HAS_JOLT
    constexpr std::size_t kMaxBodiesByDefault = 10000;  // A larger pile takes Jolt many minutes.
    const bool isPlain = scene.joints.empty() && scene.deformables.empty() && scene.fluids.empty() &&
                         scene.fields.empty() && scene.materialPairs.empty() &&
                         std::ranges::none_of(scene.bodies, needsExtras);
    if (isPlain && (!options.benchScenes.empty() || scene.bodies.size() <= kMaxBodiesByDefault)) {
        const JoltRun jolt = runInJolt(scene, options.steps, options.world.threads);
        result.engines.push_back({"Jolt", summarise(jolt.stepMilliseconds), measureQuality(scene.bodies, jolt.bodies)});
    }
#endif
    return result;
}

void writePartTimes(JsonWriter& json, const StepTotals& profile, std::span<const StepTotals::Part> parts) {
    json.beginObject();
    for (const StepTotals::Part& part : parts) {
        json.member(part.name, rounded(profile.perStep(part)));
    }
    json.endObject();
}

void writeEngine(JsonWriter& json, const EngineResult& result) {
    const auto& [engine, times, quality] = result;
    json.key(engine).beginObject().member("last_half_median_ms", rounded(times.lastHalfMedian));
    json.member("mean_ms", rounded(times.mean)).member("p99_ms", rounded(times.p99)).member("lost", quality.lost);
    json.member("overlap_mean_mm", rounded(quality.overlapMean)).member("overlap_p99_mm", rounded(quality.overlapP99));
    json.member("overlap_max_mm", rounded(quality.overlapMax)).member("speed_rms", rounded(quality.speedRms));
    json.member("mean_height_m", rounded(quality.meanHeight)).member("moved_max_m", rounded(quality.movedMax));
    json.endObject();
}

void printJson(const SceneResult& result, const std::string& device) {
    JsonWriter json;
    json.beginObject().member("scene", result.scene).member("device", device).member("bodies", result.bodies);
    json.member("points", result.points)
        .member(result.points > 0 ? "bytes_per_point" : "bytes_per_body", result.bytesEach);
    json.member("hash", result.hash).key("engines").beginObject();
    for (const EngineResult& engine : result.engines) {
        writeEngine(json, engine);
    }
    json.endObject();
    writePartTimes(json.key("stages_ms"), result.profile, result.profile.stages);
    writePartTimes(json.key("kernels_ms"), result.profile, result.profile.kernels);
    if (const std::optional<RewindMeasurements>& rewind = result.rewind) {
        json.key("rewind").beginObject().member("seconds", rounded(rewind->secondsKept));
        json.member("megabytes", rounded(rewind->megabytes)).member("longest_seek_ms", rounded(rewind->longestSeek));
        json.member("longest_pause_ms", rounded(rewind->longestPause)).endObject();
    }
    for (const auto& [key, measurements] : {std::pair("library", &result.library), {"editing", &result.editing}}) {
        if (!measurements->empty()) {
            json.key(key).beginObject();
            for (const auto& [name, value] : *measurements) {
                json.member(name, rounded(value));
            }
            json.endObject();
        }
    }
    json.key("switches").beginObject();
    for (std::size_t i = 0; i < result.comparisons.size(); ++i) {
        const auto& [on, off] = result.comparisons[i];
        json.key(kSwitches.at(i).flag).beginObject().member("on_ms", rounded(on.stepMilliseconds));
        json.member("off_ms", rounded(off.stepMilliseconds)).member("copy_ms", rounded(on.copyMilliseconds));
        json.member("same_hash", on.hash == off.hash).endObject();
    }
    printReport(json.endObject());
}

void printTable(const SceneResult& result, const std::string& device) {
    const std::string size = result.points > 0
                                 ? fmt::format("{} points, {} bytes a point", result.points, result.bytesEach)
                                 : fmt::format("{} bytes each", result.bytesEach);
    fmt::print("{}: {} bodies, {}, on {}\n", printable(result.scene), result.bodies, size, device);
    fmt::print("  {:<11}{:>10}{:>9}{:>9}{:>26}{:>11}{:>10}{:>9}{:>6}\n", "engine", "median ms", "mean ms", "p99 ms",
               "overlap mm mean/p99/max", "speed m/s", "height m", "moved m", "lost");
    for (const auto& [engine, times, quality] : result.engines) {
        fmt::print("  {:<11}{:>10.3f}{:>9.3f}{:>9.3f}{:>26}{:>11.4f}{:>10.2f}{:>9.3f}{:>6}\n", engine,
                   times.lastHalfMedian, times.mean, times.p99,
                   fmt::format("{:.2f} / {:.1f} / {:.1f}", quality.overlapMean, quality.overlapP99, quality.overlapMax),
                   quality.speedRms, quality.meanHeight, quality.movedMax, quality.lost);
    }
    fmt::print("  stages, ms:");
    for (const StepTotals::Part& stage : result.profile.stages) {
        fmt::print("  {} {:.3f}", stage.name, result.profile.perStep(stage));
    }
    fmt::print("\n");
    for (std::size_t i = 0; i < result.comparisons.size(); ++i) {
        const auto& [on, off] = result.comparisons[i];
        fmt::print("  {:>10} {:7.3f} ms  {:>15} {:7.3f} ms  {}\n", kSwitches.at(i).whenOn, on.stepMilliseconds,
                   kSwitches.at(i).whenOff, off.stepMilliseconds, on.hash == off.hash ? "same hash" : "HASHES DIFFER");
    }
    if (const std::optional<RewindMeasurements>& rewind = result.rewind) {
        fmt::print("  rewind: {:.0f} s in {:.0f} MB, longest seek {:.0f} ms, longest checkpoint {:.0f} ms\n",
                   rewind->secondsKept, rewind->megabytes, rewind->longestSeek, rewind->longestPause);
    }
    for (const auto* measurements : {&result.library, &result.editing}) {
        for (const auto& [name, value] : *measurements) {
            fmt::print("  {:<44}{:>12.7g}\n", name, std::round(value * 1000) / 1000);
        }
    }
    fmt::print("\n");
}

std::vector<std::string> defaultScenes(bool onGpu) {
    if (onGpu) {
        return {"pile-4k",     "pile-64k",  "mixed-64k",   "pile-125k", "stacks-64k",
                "pyramid-100", "rocks-64k", "ragdolls-4k", "pile-1m"};
    }
    return {"pile-512", "mixed-512", "pyramid-20", "pile-4k"};
}

}  // namespace

ExitStatus benchCommand(const Options& options) {
    announceBackend(options);
    FailureLog failures;
    const bool onGpu = World(options.world).onGpu();
    if (options.multiprocessors > 0 && !onGpu) {
        throw InputError("--multiprocessors needs the CUDA backend; for the CPU, use --threads");
    }
#if SCREE_HAS_CUDA
    const DeviceScope device(onGpu ? options.world.device.value_or(-1) : -1);
    const auto partition = options.multiprocessors > 0 ? confineToMultiprocessors(options.multiprocessors) : nullptr;
#endif
    bool needsLocality = options.library;
    for (const std::string& name : options.benchScenes.empty() ? defaultScenes(onGpu) : options.benchScenes) {
        Scene scene = loadSceneWith(options, name);
        detachSnapshot(scene);  // The quality is measured by each body's place in the scene, and not by its id.
        if (!scene.emitters.empty() || !scene.script.empty()) {
            throw InputError(fmt::format("bench needs a fixed set of bodies, and {} adds more as it runs", name));
        }
        if (!scene.spouts.empty() || !scene.drains.empty()) {
            throw InputError(fmt::format("bench needs a fixed amount of matter, and {} has spouts or drains", name));
        }
        World world(options.world);  // A new one, so that its peak memory is this scene's.
        failures.watch(world);
        SceneResult result = measure(options, world, scene);
        if (std::exchange(needsLocality, false)) {  // It has scenes of its own, so once is enough.
            std::ranges::move(benchLocality(options.world, options.restingBodies), std::back_inserter(result.library));
        }
        options.json ? printJson(result, world.deviceName()) : printTable(result, world.deviceName());
        static_cast<void>(std::fflush(stdout));
    }
    return failures.status();
}

}  // namespace scree
