#include "app/sandbox.h"

#include <fmt/format.h>

#include "app/controls.h"
#include "app/panels/notice_panel.h"
#include "app/panels/rescue_panel.h"
#include "render/screenshot.h"

namespace scree {

Sandbox::Sandbox(const Options& options)
    : def_(options.world),
      window_({options.width, options.height}, Window::Visibility::Shown),
      stage_(std::make_unique<Stage>(def_, options.transfer)) {
    Window::setVsync(!options.frames);
    desk().shot.quality = options.quality.value_or(automaticQuality());
    desk().showTimeline = desk().showKernels = options.timeline;
    if (const std::string why = stage_->transfer->whyNoInterop(); stage_->director.worker().onGpu() && !why.empty()) {
        fmt::print(stderr, "scree: transforms go through the host, because {}\n", why);
    }
}

bool Sandbox::frame(std::string* png) {
    const Input input = window_.poll();
    hearFromWorker();
    desk().shot.size = window_.size();
    if (desk().shot.size.x == 0) {
        lastFrameEnd_ = nowMilliseconds();
        return false;
    }
    applyControls(desk(), window_, input);

    const double begun = nowMilliseconds();
    const InstanceSet instances = fetchInstances();
    const double transferred = nowMilliseconds();
    renderer_.draw(desk().shot, instances);
    // After the scene, because Dear ImGui's questions to the display server can wait behind the last swap.
    Gui::beginFrame();
    drawPanels(input);
    Gui::draw();
    if (png != nullptr) {
        *png = capturePng(desk().shot.size);
    }
    const double drawn = nowMilliseconds();
    window_.swap();
    const double ended = nowMilliseconds();
    desk().history.add(FrameRecord{{begun, transferred}, {transferred, drawn}, {drawn, ended}, ended - lastFrameEnd_});
    lastFrameEnd_ = ended;
    return true;
}

void Sandbox::hearFromWorker() {
    Desk& shared = desk();
    Director& director = stage_->director;
    shared.status = director.worker().status();
    for (StepRecord& record : director.worker().takeRecords()) {
        shared.history.add(std::move(record));
    }
    for (std::string& notice : director.worker().takeNotices()) {
        shared.tell(std::move(notice), true);
    }
    if (std::optional<std::string> news = director.news.take()) {
        shared.tell(std::move(*news));
    }
    if (std::optional<Staging> staging = director.stagings.take()) {
        shared.staging = std::move(*staging);
        shared.shot.sceneRadius = shared.staging.radius;
        shared.frameScene();
        window_.setTitle("Scree - " + shared.staging.name);
    }
    if (shared.status.deviceFailed) {
        noteDeviceFailure();
    }
    if (std::optional<Rescue> rescue = director.rescues.take()) {
        fmt::print(stderr, "scree: {}\n", rescue->outcome);
        stage_->rescue = std::move(rescue);
    }
    const bool wantsProfile = shared.showPanels && (shared.showTimeline || shared.showKernels);
    if (std::exchange(stage_->profiling, wantsProfile) != wantsProfile) {
        director.setProfiling(wantsProfile);
    }
}

/// Nothing, if there is no way to the newest frame: an old one would be a lie.
InstanceSet Sandbox::fetchInstances() {
    const auto blend = [&](const Frame& newest) { return blend_.at(newest, desk().status, Clock::now()); };
    try {
        if (!stage_->deviceFailed) {
            return stage_->transfer->transfer(stage_->director.worker().frames(), viewOf(desk().shot), blend,
                                              desk().wantedPath);
        }
    } catch (const DeviceError& error) {
        desk().tell(error.what(), true);
        noteDeviceFailure();
    } catch (const OutOfMemory& error) {
        desk().tell(fmt::format("the bodies cannot be drawn: {}", error.what()), true);
    }
    return {};
}

void Sandbox::noteDeviceFailure() {
    if (!std::exchange(stage_->deviceFailed, true)) {
        desk().setPaused(true);
        stage_->director.rescue();
    }
}

void Sandbox::drawPanels(const Input& input) {
    if (desk().showPanels && !stage_->deviceFailed) {
        scenePanel_.draw(desk());
        pipelinePanel_.draw(desk());
        timelinePanel_.draw(desk());
        stage_->kernelPanel.draw(desk());
    }
    drawNotices(desk());
    if (std::optional<Rescue>& rescue = stage_->rescue) {
        const RescueChoice choice = drawRescue(*rescue, pressedEnter(input));
        if (choice == RescueChoice::GoOnOnCpu) {
            goOnOnCpu(std::move(rescue->scene));
        } else if (choice == RescueChoice::Quit) {
            window_.close();
        }
    }
}

void Sandbox::goOnOnCpu(Scene scene) {
    const Shot shot = desk().shot;
    def_.backend = BackendChoice::Cpu;
    def_.switches = desk().switches;
    stage_ = std::make_unique<Stage>(def_, TransferPath::Cpu);
    desk().shot = shot;
    stage_->director.replace(std::move(scene));
    desk().setPaused(false);
}

}  // namespace scree
