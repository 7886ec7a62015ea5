#pragma once

#include "app/capture/capture.h"
#include "app/cli/options.h"
#include "app/sandbox/frame_blend.h"
#include "app/sandbox/panels/dialogs/file_dialog.h"
#include "app/sandbox/panels/profiling/kernel_panel.h"
#include "app/sandbox/panels/profiling/pipeline_panel.h"
#include "app/sandbox/panels/profiling/timeline_panel.h"
#include "app/sandbox/panels/tabs/scene_panel.h"
#include "app/sandbox/tools/keyboard_input.h"
#include "app/sandbox/tools/mouse_input.h"
#include "app/sandbox/tools/ride_input.h"
#include "app/sandbox/window/gui.h"
#include "app/sandbox/window/ui_report.h"

namespace scree {

/// The sandbox's window and its frame loop: input, the session's replies, the scene, and then the panels.
class Sandbox {
public:
    explicit Sandbox(const Options& options);

    /// Handles input and draws. With `png`, also captures the picture. False if the window is minimised.
    bool frame(std::string* png = nullptr);

    /// Takes the window off the screen, saves the preferences and unsaved work, and finishes a video.
    void close();

    /// The worker's status, with totals that include the steps taken before a move to the CPU.
    [[nodiscard]] WorkerStatus totals() const;
    [[nodiscard]] bool isClosing() const { return window_.isClosing(); }
    /// The reference lasts only until the next frame, which may move everything to the CPU.
    UiState& ui() { return backend_->ui; }

private:
    /// All that is made anew when the sandbox moves from a failed GPU to the CPU.
    struct BackendState {
        BackendState(const WorldDef& def, TransferPath path, const std::string& recording)
            : session(def), ui{session, *transfer, def.switches, path} {
            if (!recording.empty()) {
                session.recordAtFinish(recording);
            }
        }

        SessionClient session;
        std::unique_ptr<InstanceTransfer> transfer = makeTransfer(session.worker().device());
        UiState ui;
        KernelPanel kernelPanel;
        bool profiling = false;
        bool deviceFailed = false;
    };

    void pollSession();
    void askBeforeClosing();
    void watchFile();
    void applyPointer(const Input& input, bool isDrawn);
    void requestInspection();
    void followSelection(float seconds);
    void savePreferencesIfChanged();
    bool fitRenderer();
    /// False if the window is too large for that.
    bool drawScene(const InstanceSet& instances);
    InstanceSet fetchInstances();
    void noteDeviceFailure();
    void drawPanels(const Input& input);
    void continueOnCpu(Scene scene);

    WorldDef def_;
    std::string recording_;  ///< The file that closing saves one to, if any.
    Window window_;
    Gui gui_;
    Renderer renderer_;
    std::unique_ptr<BackendState> backend_;
    FrameBlend blend_;
    ScenePanel scenePanel_;
    PipelinePanel pipelinePanel_;
    TimelinePanel timelinePanel_;
    FileDialog fileDialog_;
    KeyboardInput keyboard_;
    MouseInput mouse_;
    BuildPointer buildPointer_;
    std::uint64_t documentsOpened_ = 0;
    bool isAskingToClose_ = false, mayClose_ = false;
    double lastLookAtFile_ = 0;
    std::filesystem::path autosaveFolder_;  ///< Empty if nothing is to be kept.
    RideInput ride_;
    Capture capture_;
    std::filesystem::path preferencesPath_;  ///< Empty if they are not to be saved.
    Preferences savedPreferences_;
    WorkerStatus earlierTotals_;
    std::optional<glm::ivec2> refusedSize_;  ///< A window size at which GL accepts no quality.
    std::string titledScene_;
    UiReport report_;
    double lastFrameEnd_ = nowMilliseconds();
};

}  // namespace scree
