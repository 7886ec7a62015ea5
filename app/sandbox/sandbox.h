#pragma once

#include "app/capture/capture.h"
#include "app/cli/options.h"
#include "app/sandbox/frame_blend.h"
#include "app/sandbox/panels/dialogs/file_dialog.h"
#include "app/sandbox/panels/profiling/kernel_panel.h"
#include "app/sandbox/panels/profiling/pipeline_panel.h"
#include "app/sandbox/panels/profiling/timeline_panel.h"
#include "app/sandbox/panels/tabs/scene_panel.h"
#include "app/sandbox/tools/mouse_input.h"
#include "app/sandbox/window/gui.h"

namespace scree {

/// The render thread's side of the sandbox.
class Sandbox {
public:
    explicit Sandbox(const Options& options);

    /// Handles input and draws. With `png`, also captures the picture. False if the window is minimised.
    bool frame(std::string* png = nullptr);

    /// Finishes a video, and keeps the preferences.
    void close();

    /// What the backends before this one did, and this one so far.
    [[nodiscard]] WorkerStatus totals() const;
    [[nodiscard]] bool isClosing() const { return window_.isClosing(); }
    /// Good until the next frame, which may move everything to the CPU.
    UiState& ui() { return backend_->ui; }

private:
    /// All that belongs to one backend.
    struct BackendState {
        BackendState(const WorldDef& def, TransferPath path)
            : session(def), ui{session, *transfer, def.switches, path} {}

        SessionClient session;
        std::unique_ptr<InstanceTransfer> transfer = makeTransfer(session.worker().onGpu());
        UiState ui;
        KernelPanel kernelPanel;
        bool profiling = false;
        bool deviceFailed = false;
        std::optional<Rescue> rescue;
    };

    void hearFromWorker();
    void hearOfTheWorld();
    void stage(CameraFraming framing);
    void askAboutTheWorld();
    void follow(float seconds);
    void keepPreferences();
    InstanceSet fetchInstances();
    void noteDeviceFailure();
    void drawPanels(const Input& input);
    void continueOnCpu(Scene scene);

    WorldDef def_;
    Window window_;
    Gui gui_;
    Renderer renderer_;
    std::unique_ptr<BackendState> backend_;
    FrameBlend blend_;
    ScenePanel scenePanel_;
    PipelinePanel pipelinePanel_;
    TimelinePanel timelinePanel_;
    FileDialog fileDialog_;
    MouseInput mouse_;
    Capture capture_;
    std::filesystem::path preferencesPath_;  ///< Empty if they are not to be kept.
    Preferences keptPreferences_;
    WorkerStatus earlierTotals_;
    double lastFrameEnd_ = nowMilliseconds();
};

}  // namespace scree
