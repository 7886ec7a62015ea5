#include <thread>

#include "app/commands.h"
#include "app/interrupt.h"
#include "app/json_object.h"
#include "app/sandbox.h"
#include "scenes/files.h"

namespace scree {
namespace {

JsonObject reportOf(Desk& desk, const WorkerStatus& before, std::span<const double> frameTimes, double milliseconds) {
    const WorkerStatus status = desk.director.worker().status();
    JsonObject report;
    report.add("backend", desk.director.worker().onGpu() ? "cuda" : "cpu");
    report.add("transfer", reportName(desk.transfer.pathFor(desk.wantedPath)));
    report.add("scene", desk.staging.name).add("bodies", status.bodies).add("frames", frameTimes.size());
    report.add("steps", status.totalSteps - std::min(before.totalSteps, status.totalSteps));
    report.add("frame_median_ms", median(frameTimes)).add("frame_p99_ms", percentile(frameTimes, 0.99));
    report.add("real_time_factor", 1000 * (status.simulatedSeconds - before.simulatedSeconds) / milliseconds);
    report.add("quality", presetOf(desk.shot.quality).name).add("overlap", status.switches.overlap);
    return report.add("paused", status.pacing.paused);
}

}  // namespace

ExitStatus sandboxCommand(const Options& options) {
    // Read before the window opens, so that a bad file is an error and not an empty world.
    std::optional<Scene> named;
    if (!options.scene.empty()) {
        named = loadSceneWith(options, options.scene);
    }
    std::optional<OutputFile> screenshot = openIfNamed(options.screenshot);
    catchInterrupts();
    announceBackend(options);
    Sandbox sandbox(options);
    const auto isOpen = [&] { return !sandbox.isClosing() && !wasInterrupted(); };

    Scene first = named ? std::move(*named) : openingScene(sandbox.desk(), options.seed);
    applyOverrides(options, first);
    sandbox.desk().director.replace(std::move(first));
    if (options.failAtStep) {
        sandbox.desk().director.failAtStep(*options.failAtStep);
    }
    sandbox.desk().director.worker().advance(options.warmup);
    do {
        sandbox.frame();
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    } while (sandbox.desk().status.busy && isOpen());

    const WorkerStatus before = sandbox.desk().director.worker().status();
    const double begun = nowMilliseconds();
    sandbox.desk().director.worker().setPacing({.flatOut = options.flatOut, .budget = options.budget});
    std::vector<double> frameTimes;
    while (isOpen() && frameTimes.size() != options.frames) {
        if (sandbox.frame()) {
            frameTimes.push_back(sandbox.desk().history.frames.back().milliseconds);
        }
    }
    const JsonObject report = reportOf(sandbox.desk(), before, frameTimes, nowMilliseconds() - begun);

    if (screenshot) {
        std::string png;
        if (!sandbox.frame(&png)) {
            throw Error("there is no screenshot, because the window is minimised");
        }
        screenshot->write(png);
        screenshot->commit();
    }
    fmt::print("{}\n", report.text());
    // With nobody watching, the exit status is the only way to say that something went wrong.
    const std::vector<Notice>& notices = sandbox.desk().notices;
    return options.frames && std::ranges::any_of(notices, &Notice::isError) ? kFailure : kSuccess;
}

}  // namespace scree
