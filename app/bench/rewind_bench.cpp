#include "app/bench/rewind_bench.h"

#include <algorithm>

#include "app/session/journal.h"

namespace scree {

RewindMeasurements benchRewind(World& world, const Scene& scene) {
    constexpr double kSeconds = 90;
    const Journal::Limits limits = Journal::Limits::onBackend(world.onGpu());
    Journal journal(limits);
    journal.start(world, scene);
    RewindMeasurements results;
    const auto time = [](double& longest, const auto& work) {
        const double begin = nowMilliseconds();
        work();
        longest = std::max(longest, nowMilliseconds() - begin);
    };
    for (auto steps = static_cast<std::uint64_t>(kSeconds / scene.physics.timestep); steps > 0; --steps) {
        time(results.longestPause, [&] { journal.beforeStep(world); });
        world.step();
        world.takeEvents();  // Nothing here reads them, and the world would keep them all.
    }
    results.secondsKept = static_cast<double>(journal.lastStep() - journal.firstStep()) * scene.physics.timestep;
    results.megabytes = static_cast<double>(journal.checkpointBytes()) / 1e6;
    // The longest seek is to the step just before a checkpoint, since it replays a whole interval.
    for (std::uint64_t checkpoints = (journal.lastStep() - journal.firstStep()) / limits.interval; checkpoints > 0;
         --checkpoints) {
        time(results.longestSeek,
             [&] { journal.seek(world, journal.firstStep() + checkpoints * limits.interval - 1); });
    }
    return results;
}

}  // namespace scree
