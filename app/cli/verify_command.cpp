#include "app/cli/commands.h"
#include "app/cli/divergence.h"
#include "app/cli/json_object.h"
#include "app/cli/progress_bar.h"
#include "scenes/model/playback.h"

namespace scree {

ExitStatus verifyCommand(const Options& options) {
    const Scene scene = loadSceneWith(options, options.scene);
    // Told to stay on the CPU, it holds one thread against many instead.
    const bool cpuOnly = options.world.backend == BackendChoice::Cpu;
    World reference({.backend = BackendChoice::Cpu, .threads = cpuOnly ? 1 : options.world.threads});
    WorldDef def = options.world;
    def.backend = cpuOnly ? BackendChoice::Cpu : BackendChoice::Cuda;
    World tested(def);
    const std::uint64_t steps = stepsFor(options, scene);
    Playback referenceShow(reference, scene);
    Playback testedShow(tested, scene);

    std::optional<std::string> difference;
    {
        ProgressBar progress(steps);
        for (std::uint64_t step = 0; step < steps && !difference; ++step) {
            progress.show(step);
            testedShow.beforeStep(tested);
            tested.enqueueStep();
            referenceShow.beforeStep(reference);
            reference.step();
            difference = findDifference(reference.readBodies(), tested.readBodies());
        }
    }
    JsonObject report;
    report.add("first", reference.deviceName()).add("second", tested.deviceName()).add("step", reference.stepsTaken());
    report.add("identical", !difference);
    if (difference) {
        fmt::print(stderr, "scree: they first differ after step {}: {}\n", reference.stepsTaken(), *difference);
    }
    fmt::print("{}\n", (difference ? report.add("difference", *difference) : report.add("hash", tested.hash())).text());
    return difference ? kFailure : kSuccess;
}

}  // namespace scree
