#include "app/bench/rewind_trial.h"

#include <algorithm>

#include "app/session/journal.h"

namespace scree {

RewindFigures tryRewind(World& world, const Scene& scene) {
    constexpr double kSeconds = 90;
    const Journal::Limits limits = Journal::Limits::onBackend(world.onGpu());
    Journal journal(limits);
    journal.start(world, scene);
    RewindFigures figures;
    const auto time = [](double& longest, const auto& work) {
        const double begin = nowMilliseconds();
        work();
        longest = std::max(longest, nowMilliseconds() - begin);
    };
    for (auto steps = static_cast<std::uint64_t>(kSeconds / scene.physics.timestep); steps > 0; --steps) {
        time(figures.longestPause, [&] { journal.beforeStep(world); });
        world.step();
        world.takeEvents();  // Nothing here reads them, and the world would keep them all.
    }
    figures.secondsKept = static_cast<double>(journal.lastStep() - journal.firstStep()) * scene.physics.timestep;
    figures.megabytes = static_cast<double>(journal.checkpointBytes()) / 1e6;
    // The step before a checkpoint is the farthest from the one before it.
    for (std::uint64_t marks = (journal.lastStep() - journal.firstStep()) / limits.interval; marks > 0; --marks) {
        time(figures.longestSeek, [&] { journal.seek(world, journal.firstStep() + marks * limits.interval - 1); });
    }
    return figures;
}

}  // namespace scree
