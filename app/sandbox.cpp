#include "app/sandbox.h"

#include <fmt/format.h>

#include "app/controls.h"
#include "app/panels/notice_panel.h"
#include "render/screenshot.h"

namespace scree {

Sandbox::Sandbox(const Options& options)
    : window_({options.width, options.height}, Window::Visibility::Shown),
      director_(options.world),
      desk_{director_, *transfer_, options.world.switches, options.transfer} {
    Window::setVsync(!options.frames);
    desk_.shot.quality = options.quality.value_or(automaticQuality());
    desk_.showTimeline = desk_.showKernels = options.timeline;
    if (const std::string why = transfer_->whyNoInterop(); director_.worker().onGpu() && !why.empty()) {
        fmt::print(stderr, "scree: transforms go through the host, because {}\n", why);
    }
}

bool Sandbox::frame(std::string* png) {
    const Input input = window_.poll();
    hearFromWorker();
    desk_.shot.size = window_.size();
    if (desk_.shot.size.x == 0) {
        lastFrameEnd_ = nowMilliseconds();
        return false;
    }
    applyControls(desk_, window_, input);

    const double begun = nowMilliseconds();
    const auto blend = [&](const Frame& newest) { return blend_.at(newest, desk_.status, Clock::now()); };
    const InstanceSet instances =
        transfer_->transfer(director_.worker().frames(), viewOf(desk_.shot), blend, desk_.wantedPath);
    const double transferred = nowMilliseconds();
    renderer_.draw(desk_.shot, instances);
    // After the scene, because Dear ImGui's questions to the display server can wait behind the last swap.
    Gui::beginFrame();
    drawPanels();
    Gui::draw();
    if (png != nullptr) {
        *png = capturePng(desk_.shot.size);
    }
    const double drawn = nowMilliseconds();
    window_.swap();
    const double ended = nowMilliseconds();
    desk_.history.add(FrameRecord{{begun, transferred}, {transferred, drawn}, {drawn, ended}, ended - lastFrameEnd_});
    lastFrameEnd_ = ended;
    return true;
}

void Sandbox::hearFromWorker() {
    PhysicsWorker& worker = director_.worker();
    desk_.status = worker.status();
    for (StepRecord& record : worker.takeRecords()) {
        desk_.history.add(std::move(record));
    }
    for (std::string& notice : worker.takeNotices()) {
        fmt::print(stderr, "scree: {}\n", notice);
        desk_.tell(std::move(notice), true);
    }
    if (std::optional<Staging> staging = director_.stagings.take()) {
        desk_.staging = std::move(*staging);
        desk_.shot.sceneRadius = desk_.staging.radius;
        desk_.frameScene();
        window_.setTitle("Scree - " + desk_.staging.name);
    }
    if (const bool wanted = desk_.showPanels && (desk_.showTimeline || desk_.showKernels); wanted != profiling_) {
        director_.setProfiling(wanted);
        profiling_ = wanted;
    }
}

void Sandbox::drawPanels() {
    if (desk_.showPanels) {
        scenePanel_.draw(desk_);
        pipelinePanel_.draw(desk_);
        timelinePanel_.draw(desk_);
        kernelPanel_.draw(desk_);
    }
    drawNotices(desk_);
}

}  // namespace scree
