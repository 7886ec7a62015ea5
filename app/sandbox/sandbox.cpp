#include "app/sandbox/sandbox.h"

#include <fmt/format.h>
#include <imgui.h>

#include <utility>
#include "app/sandbox/controls.h"
#include "app/sandbox/panels/help_panel.h"
#include "app/sandbox/panels/inspector_panel.h"
#include "app/sandbox/panels/notice_panel.h"
#include "app/sandbox/panels/rescue_panel.h"
#include "app/sandbox/panels/scenery_panel.h"
#include "app/sandbox/panels/tool_bar.h"

namespace scree {

Sandbox::Sandbox(const Options& options)
    : def_(options.world),
      window_({options.width, options.height}, Window::Visibility::Shown),
      gui_(window_, options.uiScale),
      stage_(std::make_unique<Stage>(def_, options.transfer)) {
    Window::setVsync(!options.frames);
    if (!options.frames) {  // A measurement must not depend on who runs it.
        try {
            const std::filesystem::path path = preferencesPath();
            desk().preferences = keptPreferences_ = loadPreferences(path);
            preferencesPath_ = path;
        } catch (const InputError& error) {
            desk().tell(fmt::format("{} is left as it is, and not used: {}", preferencesPath().string(), error.what()),
                        true);
        }
    }
    desk().shot.quality = options.quality.value_or(desk().preferences.quality.value_or(automaticQuality()));
    desk().spawnOrder.count = affordableBodies(desk(), 5000);
    desk().setGauge(options.gauge);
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
    const auto seconds =
        static_cast<float>(desk().history.frames.empty() ? 0 : desk().history.frames.back().milliseconds / 1000);
    applyKeys(desk(), window_, input, seconds);
    follow(seconds);
    for (const std::string& path : input.droppedFiles) {
        desk().director.open(path, desk().adding || &path != input.droppedFiles.data());
    }

    const double begun = nowMilliseconds();
    const InstanceSet instances = fetchInstances();
    const double transferred = nowMilliseconds();
    renderer_.draw(desk().shot, instances);
    renderer_.drawLines(desk().survey.lines);
    cinema_.shoot(desk(), instances.step);
    if (desk().showPanels) {
        std::vector<Line> guides;
        pointer_.sketch(desk(), guides);
        renderer_.drawLines(guides);
    }
    // After the scene, because Dear ImGui's questions to the display server can wait behind the last swap.
    Gui::beginFrame();
    pointer_.apply(desk(), input);
    askAboutTheWorld();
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
    if (!ImGui::IsAnyMouseDown()) {
        keepPreferences();
    }
    return true;
}

void Sandbox::close() {
    cinema_.stop(desk());
    keepPreferences();
}

WorkerStatus Sandbox::totals() const {
    WorkerStatus status = stage_->director.worker().status();
    status.totalSteps += earlierTotals_.totalSteps;
    status.simulatedSeconds += earlierTotals_.simulatedSeconds;
    return status;
}

void Sandbox::keepPreferences() {
    if (preferencesPath_.empty() || keptPreferences_ == desk().preferences) {
        return;
    }
    keptPreferences_ = desk().preferences;
    try {
        savePreferences(preferencesPath_, keptPreferences_);
    } catch (const Error& error) {
        desk().tell(fmt::format("settings are not kept: {}", error.what()), true);
        preferencesPath_.clear();
    }
}

void Sandbox::stage(Staging staging) {
    Desk& shared = desk();
    shared.staging = std::move(staging);
    shared.shot.sceneRadius = shared.staging.radius;
    shared.shot.cut.reset();
    shared.shot.camera.aim(shared.staging.yaw, shared.staging.pitch);
    shared.frameScene();
    shared.select({});
    window_.setTitle("Scree - " + shared.staging.name);
}

void Sandbox::hearOfTheWorld() {
    Desk& shared = desk();
    Director& director = stage_->director;
    director.standings.takeInto(shared.standing);
    director.activities.takeInto(shared.activity);
    if (std::optional<Staging> staging = director.stagings.take()) {
        stage(std::move(*staging));
    }
    if (std::optional<Scene> scenery = director.sceneries.take()) {
        shared.scenery = std::move(scenery);
    }
    if (const std::optional<std::string> path = director.usedFiles.take()) {
        shared.preferences.noteFile(*path);
    }
    if (const std::optional<Bounds> extent = director.extents.take()) {
        shared.shot.camera.frame(0.5F * (toVec3(extent->low) + toVec3(extent->high)),
                                 0.5F * length(toVec3(extent->high) - toVec3(extent->low)));
    }
    if (const std::optional<std::optional<BodyId>> selection = director.selections.take()) {
        shared.select(*selection);
    }
    if (director.surveys.takeInto(shared.survey)) {
        // The answer may be about an earlier selection, or say that the body has gone.
        if (shared.survey.asked != shared.selected) {
            shared.survey.inspected.reset();
        } else if (!shared.survey.inspected) {
            shared.select({});
        }
    }
}

/// With nothing selected, no overlay and no reach to show, nothing is asked and nothing is read back.
void Sandbox::askAboutTheWorld() {
    Desk& shared = desk();
    if (!stage_->deviceFailed &&
        (shared.selected || pointer_.hover() || pointer_.isDragging() || shared.overlays != Overlays{})) {
        shared.director.survey({shared.selected, pointer_.hover(),
                                shared.rayThrough(glm::vec2(shared.shot.size) / 2.0F), shared.shot.cut,
                                shared.overlays});
    } else {
        shared.survey = {};
    }
}

void Sandbox::follow(float seconds) {
    constexpr float kCatchUpRate = 8;
    if (const std::optional<Inspected>& seen = desk().survey.inspected; seen && desk().following) {
        Camera& camera = desk().shot.camera;
        camera.moveBy((toVec3(seen->body.position) - camera.target()) * (1 - std::exp(-kCatchUpRate * seconds)));
    }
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
    hearOfTheWorld();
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
    const auto blend = [&](const Frame& newest) {
        return cinema_.isFilming() ? 1 : blend_.at(newest, desk().status, Clock::now());
    };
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
        if (!drawInspector(desk())) {
            pipelinePanel_.draw(desk());
        }
        drawToolBar(desk());
        timelinePanel_.draw(desk());
        stage_->kernelPanel.draw(desk());
    }
    fileDialog_.draw(desk());
    drawSceneryChoice(desk());
    drawHelp(desk());
    drawActivity(desk());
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
    const Preferences preferences = desk().preferences;
    earlierTotals_ = totals();
    def_.backend = BackendChoice::Cpu;
    def_.switches = desk().switches;
    stage_ = std::make_unique<Stage>(def_, TransferPath::Cpu);
    desk().shot = shot;
    desk().preferences = preferences;
    stage_->director.replace(std::move(scene));
    desk().setPaused(false);
}

}  // namespace scree
