#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/divergence.h"
#include "app/cli/failure_log.h"
#include "app/cli/progress_bar.h"
#include "scree/playback.h"

namespace scree {

ExitStatus verifyCommand(const Options& options) {
    const Scene scene = loadSceneWith(options, options.scene);
    // With no GPU to compare, it compares one thread with many.
    const bool cpuOnly = options.world.backend == BackendChoice::Cpu;
    FailureLog failures;
    World reference({.backend = BackendChoice::Cpu, .threads = cpuOnly ? 1 : options.world.threads});
    WorldDef def = options.world;
    def.backend = cpuOnly ? BackendChoice::Cpu : BackendChoice::Cuda;
    World tested(def);
    failures.watch(tested);
    const std::uint64_t steps = stepsFor(options, scene);
    Playback referencePlayback(reference, scene);
    Playback testedPlayback(tested, scene);

    std::optional<std::string> difference;
    {
        ProgressBar progress(steps);
        for (std::uint64_t step = 0; step < steps && !difference; ++step) {
            progress.show(step);
            testedPlayback.beforeStep(tested);
            tested.enqueueStep();
            referencePlayback.beforeStep(reference);
            reference.step();
            difference = findDifference(reference, tested);
            // Nothing here reads the events, and the worlds would keep them all.
            reference.takeEvents();
            tested.takeEvents();
        }
    }
    failures.checkFinalState(tested);
    JsonWriter report;
    report.beginObject().member("first", reference.deviceName()).member("second", tested.deviceName());
    report.member("step", reference.stepsTaken()).member("identical", !difference);
    if (difference) {
        failures.add(fmt::format("they first differ after step {}: {}", reference.stepsTaken(), *difference));
        report.member("difference", *difference);
    } else {
        report.member("hash", tested.hash());
    }
    printReport(report);
    return failures.status();
}

}  // namespace scree
