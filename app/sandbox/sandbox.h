#pragma once

#include "app/capture/cinema.h"
#include "app/cli/options.h"
#include "app/sandbox/frame_blend.h"
#include "app/sandbox/gui.h"
#include "app/sandbox/panels/file_dialog.h"
#include "app/sandbox/panels/kernel_panel.h"
#include "app/sandbox/panels/pipeline_panel.h"
#include "app/sandbox/panels/scene_panel.h"
#include "app/sandbox/panels/timeline_panel.h"
#include "app/sandbox/pointer.h"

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
    Desk& desk() { return stage_->desk; }

private:
    /// All that belongs to one backend.
    struct Stage {
        Stage(const WorldDef& def, TransferPath path) : director(def), desk{director, *transfer, def.switches, path} {}

        Director director;
        std::unique_ptr<InstanceTransfer> transfer = makeTransfer(director.worker().onGpu());
        Desk desk;
        KernelPanel kernelPanel;
        bool profiling = false;
        bool deviceFailed = false;
        std::optional<Rescue> rescue;
    };

    void hearFromWorker();
    void hearOfTheWorld();
    void stage(Staging staging);
    void askAboutTheWorld();
    void follow(float seconds);
    void keepPreferences();
    InstanceSet fetchInstances();
    void noteDeviceFailure();
    void drawPanels(const Input& input);
    void goOnOnCpu(Scene scene);

    WorldDef def_;
    Window window_;
    Gui gui_;
    Renderer renderer_;
    std::unique_ptr<Stage> stage_;
    FrameBlend blend_;
    ScenePanel scenePanel_;
    PipelinePanel pipelinePanel_;
    TimelinePanel timelinePanel_;
    FileDialog fileDialog_;
    Pointer pointer_;
    Cinema cinema_;
    std::filesystem::path preferencesPath_;  ///< Empty if they are not to be kept.
    Preferences keptPreferences_;
    WorkerStatus earlierTotals_;
    double lastFrameEnd_ = nowMilliseconds();
};

}  // namespace scree
