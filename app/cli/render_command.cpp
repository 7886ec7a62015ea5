#include "app/capture/video_writer.h"
#include "app/cli/commands.h"
#include "app/cli/json_object.h"
#include "app/cli/progress_bar.h"
#include "app/session/camera_framing.h"
#include "platform/interrupt.h"
#include "render/gl/headless_context.h"
#include "render/passes/renderer.h"
#include "scenes/io/spelling.h"
#include "scenes/model/playback.h"

namespace scree {
namespace {

Viewport viewportFor(const Options& options, const Scene& scene) {
    const CameraFraming framing = framingOf(scene);
    // With no frame time to keep, a GPU can afford the best.
    const Quality usual = automaticQuality() == Quality::Low ? Quality::Medium : Quality::High;
    Viewport viewport{.size = {options.width, options.height},
                      .quality = options.quality.value_or(usual),
                      .sceneRadius = framing.radius,
                      .fullScale = usualFullScale(options.gauge)};
    viewport.camera.aim(framing.yaw, framing.pitch);
    viewport.camera.frame(framing.centre, framing.radius);
    return viewport;
}

}  // namespace

ExitStatus renderCommand(const Options& options) {
    const Scene scene = loadSceneWith(options, options.scene);
    const std::uint64_t steps = stepsFor(options, scene);
    const glm::ivec2 size{options.width, options.height};
    std::optional<OutputFile> still;
    std::optional<VideoWriter> video;
    if (sameName(std::filesystem::path(options.out).extension().string(), ".png")) {
        still.emplace(options.out);
    } else {
        video.emplace(options.out, size,
                      1 / (static_cast<double>(scene.physics.timestep) * static_cast<double>(options.stride)));
    }
    catchInterrupts();
    announceBackend(options);

    const HeadlessContext context(size);
    World world(options.world);
    Playback playback(world, scene);
    world.setGauge(options.gauge);
    Renderer renderer;
    const std::unique_ptr<InstanceTransfer> transfer = makeTransfer(world.device());
    const Viewport viewport = viewportFor(options, scene);
    const auto takePicture = [&] {
        world.publishNow();
        renderer.draw(viewport, transfer->transfer(
                                    world.frames(), instanceViewOf(viewport), [](const Frame&) { return 1.0F; },
                                    options.transfer));
        return readBackBuffer(size);
    };

    std::uint64_t taken = 0;
    for (ProgressBar progress(options.warmup + steps); taken < options.warmup + steps && !wasInterrupted();
         progress.show(taken)) {
        playback.beforeStep(world);
        world.enqueueStep();
        if (++taken > options.warmup && video && (taken - options.warmup) % options.stride == 0) {
            video->add(takePicture());
        }
    }
    if (video) {
        if (video->frames() == 0) {
            video->add(takePicture());
        }
        fmt::print(stderr, "scree: {}\n", video->finish());
    } else if (still) {
        still->write(encodePng(takePicture()));
        still->commit();
    }
    JsonObject report;
    report.add("backend", world.onGpu() ? "cuda" : "cpu")
        .add("renderer", glRendererName())
        .add("quality", presetOf(viewport.quality).name);
    report.add("bodies", world.bodyCount()).add("steps", taken).add("frames", video ? video->frames() : 1);
    fmt::print("{}\n", report.add("hash", world.hash()).text());
    return wasInterrupted() ? kFailure : kSuccess;
}

}  // namespace scree
