#pragma once

#include <fmt/format.h>

#include "app/profiling/history.h"
#include "app/sandbox/preferences.h"
#include "app/session/session_client.h"
#include "render/passes/renderer.h"

namespace scree {

struct Notice {
    std::string text;
    bool isError = false;
    double shownAt = 0;
};

enum class FileTask : std::uint8_t { Open, Save, SaveRecording, Bake };

/// What the panels and the keys share, all on the render thread.
struct UiState {
    SessionClient& session;
    const InstanceTransfer& transfer;
    PipelineSwitches switches;
    TransferPath wantedPath = TransferPath::Kernel;
    Preferences preferences{};

    // What the worker last said.
    WorkerStatus status{};
    History history{};
    CameraFraming framing{};
    SessionState sessionState{};
    Progress progress{};
    Inspection inspection{};
    std::optional<Scene> scenery{};  ///< A file without physics, waiting to be told what it is for.

    Viewport viewport{};
    Gauge gauge = Gauge::None;
    Overlays overlays{};
    Tool tool = Tool::Grab;
    SpawnOrder spawnOrder{};
    std::optional<BodyId> selected{};
    bool following = false;
    bool adding = false;  ///< Scenes and files join the world instead of replacing it.

    std::vector<Notice> notices{};
    std::optional<FileTask> fileTask{};
    bool showPanels = true;
    bool showTimeline = false;
    bool showKernels = false;
    bool showHelp = false;
    bool wantsScreenshot = false;
    bool wantsVideo = false;

    void notify(std::string text, bool isError = false);
    void toggle(bool PipelineSwitches::*which);

    void applyPacing() { session.worker().setPacing(status.pacing); }
    void setPaused(bool paused);
    void singleStep();
    /// Pauses there.
    void seek(std::uint64_t step);
    void skip(float seconds);

    void frameScene() { viewport.camera.frame(framing.centre, framing.radius); }
    void setGauge(Gauge to);
    /// Through the camera's target, and across the axis that the camera most nearly looks along.
    void toggleCut();
    void select(std::optional<BodyId> body);

    /// Drops the spawn order over the camera's target.
    void spawn();
    /// What suits the scene and the tool, before the user's own scaling.
    [[nodiscard]] float defaultReach() const;
    [[nodiscard]] float defaultPower() const;
    [[nodiscard]] float reach() const { return defaultReach() * preferences.toolReach; }
    [[nodiscard]] float power() const { return defaultPower() * preferences.toolPower; }
    [[nodiscard]] Ray rayThrough(glm::vec2 pixel) const;
};

}  // namespace scree
