#include "app/sandbox/sandbox.h"

#include <fmt/format.h>
#include <imgui.h>

#include <utility>
#include "app/sandbox/panels/dialogs/dialogs.h"
#include "app/sandbox/panels/inspector_panel.h"
#include "app/sandbox/tools/keyboard_input.h"
#include "app/sandbox/tools/tool_bar.h"

namespace scree {

Sandbox::Sandbox(const Options& options)
    : def_(options.world),
      window_({options.width, options.height}, Window::Visibility::Shown),
      gui_(window_, options.uiScale),
      backend_(std::make_unique<BackendState>(def_, options.transfer)) {
    Window::setVsync(!options.frames);
    if (!options.frames) {  // A measurement must not depend on who runs it.
        try {
            const std::filesystem::path path = preferencesPath();
            ui().preferences = keptPreferences_ = loadPreferences(path);
            preferencesPath_ = path;
        } catch (const InputError& error) {
            ui().notify(fmt::format("{} is left as it is, and not used: {}", preferencesPath().string(), error.what()),
                        true);
        }
    }
    ui().viewport.quality = options.quality.value_or(ui().preferences.quality.value_or(automaticQuality()));
    ui().spawnOrder.count = affordableBodies(ui(), 5000);
    ui().setGauge(options.gauge);
    ui().showTimeline = ui().showKernels = options.timeline;
    if (const std::string why = backend_->transfer->whyNoInterop();
        backend_->session.worker().onGpu() && !why.empty()) {
        fmt::print(stderr, "scree: transforms go through the host, because {}\n", why);
    }
}

bool Sandbox::frame(std::string* png) {
    const Input input = window_.poll();
    hearFromWorker();
    ui().viewport.size = window_.size();
    if (ui().viewport.size.x == 0) {
        lastFrameEnd_ = nowMilliseconds();
        return false;
    }
    const auto seconds =
        static_cast<float>(ui().history.frames.empty() ? 0 : ui().history.frames.back().milliseconds / 1000);
    applyKeys(ui(), window_, input, seconds);
    follow(seconds);
    for (const std::string& path : input.droppedFiles) {
        ui().session.open(path, ui().adding || &path != input.droppedFiles.data());
    }

    const double begun = nowMilliseconds();
    const InstanceSet instances = fetchInstances();
    const double transferred = nowMilliseconds();
    renderer_.draw(ui().viewport, instances);
    renderer_.drawLines(ui().inspection.lines);
    capture_.update(ui(), instances.step);
    if (ui().showPanels) {
        std::vector<Line> guides;
        mouse_.appendGuides(ui(), guides);
        renderer_.drawLines(guides);
    }
    // After the scene, because Dear ImGui's questions to the display server can wait behind the last swap.
    Gui::beginFrame();
    mouse_.apply(ui(), input);
    askAboutTheWorld();
    drawPanels(input);
    Gui::draw();
    if (png != nullptr) {
        *png = backBufferAsPng(ui().viewport.size);
    }
    const double drawn = nowMilliseconds();
    window_.swap();
    const double ended = nowMilliseconds();
    ui().history.add(FrameRecord{{begun, transferred}, {transferred, drawn}, {drawn, ended}, ended - lastFrameEnd_});
    lastFrameEnd_ = ended;
    if (!ImGui::IsAnyMouseDown()) {
        keepPreferences();
    }
    return true;
}

void Sandbox::close() {
    capture_.stop(ui());
    keepPreferences();
}

WorkerStatus Sandbox::totals() const {
    WorkerStatus status = backend_->session.worker().status();
    status.totalSteps += earlierTotals_.totalSteps;
    status.simulatedSeconds += earlierTotals_.simulatedSeconds;
    return status;
}

void Sandbox::keepPreferences() {
    if (preferencesPath_.empty() || keptPreferences_ == ui().preferences) {
        return;
    }
    keptPreferences_ = ui().preferences;
    try {
        savePreferences(preferencesPath_, keptPreferences_);
    } catch (const Error& error) {
        ui().notify(fmt::format("settings are not kept: {}", error.what()), true);
        preferencesPath_.clear();
    }
}

void Sandbox::stage(CameraFraming framing) {
    UiState& shared = ui();
    shared.framing = std::move(framing);
    shared.viewport.sceneRadius = shared.framing.radius;
    shared.viewport.cut.reset();
    shared.viewport.camera.aim(shared.framing.yaw, shared.framing.pitch);
    shared.frameScene();
    shared.select({});
    window_.setTitle("Scree - " + shared.framing.name);
}

void Sandbox::hearOfTheWorld() {
    UiState& shared = ui();
    SessionClient& session = backend_->session;
    session.states.takeInto(shared.sessionState);
    session.activities.takeInto(shared.progress);
    if (std::optional<CameraFraming> framing = session.framings.take()) {
        stage(std::move(*framing));
    }
    if (std::optional<Scene> scenery = session.sceneries.take()) {
        shared.scenery = std::move(scenery);
    }
    if (const std::optional<std::string> path = session.usedFiles.take()) {
        shared.preferences.noteFile(*path);
    }
    if (const std::optional<Bounds> extent = session.extents.take()) {
        shared.viewport.camera.frame(0.5F * (toVec3(extent->low) + toVec3(extent->high)),
                                     0.5F * length(toVec3(extent->high) - toVec3(extent->low)));
    }
    if (const std::optional<std::optional<BodyId>> selection = session.selections.take()) {
        shared.select(*selection);
    }
    if (session.inspections.takeInto(shared.inspection)) {
        // The answer may be about an earlier selection, or say that the body has gone.
        if (shared.inspection.asked != shared.selected) {
            shared.inspection.inspected.reset();
        } else if (!shared.inspection.inspected) {
            shared.select({});
        }
    }
}

/// With nothing selected, no overlay and no reach to show, nothing is asked and nothing is read back.
void Sandbox::askAboutTheWorld() {
    UiState& shared = ui();
    if (!backend_->deviceFailed &&
        (shared.selected || mouse_.hover() || mouse_.isDragging() || shared.overlays != Overlays{})) {
        shared.session.inspect({shared.selected, mouse_.hover(),
                                shared.rayThrough(glm::vec2(shared.viewport.size) / 2.0F), shared.viewport.cut,
                                shared.overlays});
    } else {
        shared.inspection = {};
    }
}

void Sandbox::follow(float seconds) {
    constexpr float kCatchUpRate = 8;
    if (const std::optional<InspectedBody>& seen = ui().inspection.inspected; seen && ui().following) {
        Camera& camera = ui().viewport.camera;
        camera.moveBy((toVec3(seen->body.position) - camera.target()) * (1 - std::exp(-kCatchUpRate * seconds)));
    }
}

void Sandbox::hearFromWorker() {
    UiState& shared = ui();
    SessionClient& session = backend_->session;
    shared.status = session.worker().status();
    for (StepRecord& record : session.worker().takeRecords()) {
        shared.history.add(std::move(record));
    }
    for (std::string& notice : session.worker().takeNotices()) {
        shared.notify(std::move(notice), true);
    }
    if (std::optional<std::string> news = session.news.take()) {
        shared.notify(std::move(*news));
    }
    hearOfTheWorld();
    if (shared.status.deviceFailed) {
        noteDeviceFailure();
    }
    if (std::optional<Rescue> rescue = session.rescues.take()) {
        fmt::print(stderr, "scree: {}\n", rescue->outcome);
        backend_->rescue = std::move(rescue);
    }
    const bool wantsProfile = shared.showPanels && (shared.showTimeline || shared.showKernels);
    if (std::exchange(backend_->profiling, wantsProfile) != wantsProfile) {
        session.setProfiling(wantsProfile);
    }
}

/// Nothing, if there is no way to the newest frame: an old one would be a lie.
InstanceSet Sandbox::fetchInstances() {
    const auto blend = [&](const Frame& newest) {
        return capture_.isRecording() ? 1 : blend_.at(newest, ui().status, Clock::now());
    };
    try {
        if (!backend_->deviceFailed) {
            return backend_->transfer->transfer(backend_->session.worker().frames(), instanceViewOf(ui().viewport),
                                                blend, ui().wantedPath);
        }
    } catch (const DeviceError& error) {
        ui().notify(error.what(), true);
        noteDeviceFailure();
    } catch (const OutOfMemory& error) {
        ui().notify(fmt::format("the bodies cannot be drawn: {}", error.what()), true);
    }
    return {};
}

void Sandbox::noteDeviceFailure() {
    if (!std::exchange(backend_->deviceFailed, true)) {
        ui().setPaused(true);
        backend_->session.rescue();
    }
}

void Sandbox::drawPanels(const Input& input) {
    if (ui().showPanels && !backend_->deviceFailed) {
        scenePanel_.draw(ui());
        if (!drawInspector(ui())) {
            pipelinePanel_.draw(ui());
        }
        drawToolBar(ui());
        timelinePanel_.draw(ui());
        backend_->kernelPanel.draw(ui());
    }
    fileDialog_.draw(ui());
    drawSceneryChoice(ui());
    drawHelp(ui());
    drawProgress(ui());
    drawNotices(ui());
    if (std::optional<Rescue>& rescue = backend_->rescue) {
        const RescueChoice choice = drawRescue(*rescue, pressedEnter(input));
        if (choice == RescueChoice::ContinueOnCpu) {
            continueOnCpu(std::move(rescue->scene));
        } else if (choice == RescueChoice::Quit) {
            window_.close();
        }
    }
}

void Sandbox::continueOnCpu(Scene scene) {
    const Viewport viewport = ui().viewport;
    const Preferences preferences = ui().preferences;
    earlierTotals_ = totals();
    def_.backend = BackendChoice::Cpu;
    def_.switches = ui().switches;
    backend_ = std::make_unique<BackendState>(def_, TransferPath::Cpu);
    ui().viewport = viewport;
    ui().preferences = preferences;
    backend_->session.replace(std::move(scene));
    ui().setPaused(false);
}

}  // namespace scree
