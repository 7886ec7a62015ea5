#include <algorithm>
#include <thread>

#include "app/cli/commands.h"
#include "app/cli/json_object.h"
#include "app/sandbox/sandbox.h"
#include "platform/interrupt.h"
#include "scenes/io/files.h"

namespace scree {
namespace {

JsonObject reportOf(Sandbox& sandbox, const WorkerStatus& before, std::span<const double> frameTimes,
                    double milliseconds) {
    const UiState& ui = sandbox.ui();
    const WorkerStatus status = sandbox.totals();
    JsonObject report;
    report.add("backend", ui.session.worker().onGpu() ? "cuda" : "cpu");
    report.add("transfer", reportName(ui.transfer.pathFor(ui.wantedPath)));
    report.add("scene", ui.sceneName).add("bodies", status.bodies).add("frames", frameTimes.size());
    report.add("steps", status.totalSteps - before.totalSteps);
    report.add("frame_median_ms", median(frameTimes)).add("frame_p99_ms", percentile(frameTimes, 0.99));
    report.add("real_time_factor", 1000 * (status.simulatedSeconds - before.simulatedSeconds) / milliseconds);
    report.add("quality", presetOf(ui.viewport.quality).name).add("overlap", status.switches.overlap);
    return report.add("paused", status.pacing.paused).add("step", status.step);
}

/// Keeps the window alive until the scene is there and warmed up.
void awaitWorker(Sandbox& sandbox) {
    do {
        sandbox.frame();
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    } while (sandbox.ui().status.busy && !sandbox.isClosing() && !wasInterrupted());
}

}  // namespace

ExitStatus sandboxCommand(const Options& options) {
    // Read before the window opens, so that a bad file is an error and not an empty world.
    std::optional<Scene> named;
    if (!options.scene.empty()) {
        named = loadSceneWith(options, options.scene);
    }
    std::optional<OutputFile> screenshot = openIfNamed(options.screenshot);
    openIfNamed(options.record);
    catchInterrupts();
    announceBackend(options);
    Sandbox sandbox(options);
    const auto isOpen = [&] { return !sandbox.isClosing() && !wasInterrupted(); };

    if (!named) {
        applyOverrides(options, named.emplace(openingScene(sandbox.ui(), options.seed)));
    }
    sandbox.ui().session.replace(std::move(*named));
    if (options.failAtStep) {
        sandbox.ui().session.failAtStep(*options.failAtStep);
    }
    sandbox.ui().session.worker().advance(options.warmup);
    awaitWorker(sandbox);

    const WorkerStatus before = sandbox.totals();
    const double begun = nowMilliseconds();
    sandbox.ui().session.worker().setPacing({.flatOut = options.flatOut, .budget = options.budget});
    std::vector<double> frameTimes;
    while (isOpen() && frameTimes.size() != options.frames) {
        if (sandbox.frame()) {
            frameTimes.push_back(sandbox.ui().history.frames.back().milliseconds);
        }
    }
    const JsonObject report = reportOf(sandbox, before, frameTimes, nowMilliseconds() - begun);

    sandbox.close();
    if (!options.record.empty()) {
        sandbox.ui().session.saveRecording(options.record);
    }
    if (screenshot) {
        std::string png;
        if (!sandbox.frame(&png)) {
            throw Error("there is no screenshot, because the window is minimised");
        }
        screenshot->write(png);
        screenshot->commit();
    }
    // What the user asked for last, such as a save, must not be dropped with the worker.
    for (std::string& notice : sandbox.ui().session.finish()) {
        sandbox.ui().notify(std::move(notice), true);
    }
    fmt::print("{}\n", report.text());
    // With nobody watching, the exit status is the only way to say that something went wrong.
    const std::vector<Notice>& notices = sandbox.ui().notices;
    return options.frames && std::ranges::any_of(notices, &Notice::isError) ? kFailure : kSuccess;
}

}  // namespace scree
