#pragma once

#include <array>
#include <atomic>

#include "app/bench/comparison.h"
#include "app/session/camera_framing.h"
#include "app/session/inspection.h"
#include "app/session/mailbox.h"
#include "scree/worker.h"

namespace scree {

/// What is left after the GPU has failed.
struct Rescue {
    Scene scene;
    std::string outcome;  ///< Where it was saved, or why it was not.
};

/// Long work on the worker, for a progress bar. Without a label there is none.
struct Progress {
    std::string label;
    float share = 0;
    bool canCancel = false;
    double begunAt = nowMilliseconds();
};

/// What the worker says unasked.
struct SessionState {
    std::uint64_t firstStep = 0, lastStep = 0;  ///< Within the rewind's reach.
    std::vector<std::uint64_t> gestureSteps;
    std::size_t historyBytes = 0;
    std::vector<FieldDef> fields;
};

/// Turns what the user asks for into commands for the physics worker. Scenes are built there too, so that a million
/// bodies do not stop the window. Whatever changes the world goes through the journal.
class SessionClient {
public:
    using SceneSource = std::function<Scene()>;

    /// Starts paused and empty.
    explicit SessionClient(const WorldDef& def);
    SessionClient(const SessionClient&) = delete;
    SessionClient& operator=(const SessionClient&) = delete;
    ~SessionClient() { cancel(); }

    void replace(SceneSource source, std::string what = "the scene");
    void replace(Scene scene);
    /// Drops the scene's moving bodies, or its rain, onto the running world.
    void add(SceneSource source, std::string what = "the bodies");
    /// A file with physics is replaced or added. One without answers in `sceneries`.
    void open(const std::string& path, bool adding);
    /// Back to the start of the last scene that replaced the world.
    void reset();

    void act(Action action, bool continues = false);
    /// Changes a body from what it is when the command's turn comes.
    void editBody(BodyId id, std::function<void(BodyDef&)> change, bool continues);
    /// Of the holds that wait, only the newest is done.
    void useTool(ToolEvent event);
    /// Likewise for these two.
    void seek(std::uint64_t step);
    void inspect(InspectionRequest request);
    void undo();

    void save(const std::string& path);
    void saveRecording(const std::string& path);
    /// Runs on flat out for these steps, and writes their motion.
    void bake(const std::string& path, std::uint64_t steps, std::uint64_t stride);
    void cancel() { isCancelled_ = true; }
    /// Cancels a bake, waits for the commands so far, and returns what went wrong.
    std::vector<std::string> finish();
    /// Saves the last checkpoint, and answers in `rescues`.
    void rescue();

    /// Makes the device fail before that step.
    void failAtStep(std::uint64_t step);
    void setSwitches(PipelineSwitches switches);
    void setProfiling(bool on);
    void setGauge(Gauge gauge);
    void compare(std::size_t switchIndex, std::uint64_t steps);
    void listKernels();
    void measureExtent();

    PhysicsWorker& worker() { return worker_; }

    // Answers from the worker.
    Mailbox<CameraFraming> framings;
    Mailbox<std::string> news;
    Mailbox<std::string> usedFiles;
    Mailbox<Scene> sceneries;
    Mailbox<Progress> activities;
    Mailbox<SessionState> states;
    Mailbox<Inspection> inspections;
    Mailbox<std::optional<BodyId>> selections;
    Mailbox<bool> missedGrabs;
    Mailbox<Bounds> extents;
    Mailbox<Rescue> rescues;
    std::array<Mailbox<Comparison>, kSwitches.size()> comparisons;
    Mailbox<std::vector<KernelInfo>> kernels;

private:
    /// Tells the sessionState afterwards, and shows a progress bar meanwhile if there is a label.
    void post(PhysicsWorker::Command command, std::string label = {});
    template <class T, class Use>
    void postNewest(Mailbox<T>& waiting, T value, Use use);
    void start(World& world, Scene scene);
    void drop(World& world, Scene scene);
    void apply(World& world, const ToolEvent& event);
    void publishState(const World& world);

    Mailbox<ToolEvent> holds_;
    Mailbox<std::uint64_t> seeks_;
    Mailbox<InspectionRequest> requests_;
    std::atomic<bool> isCancelled_ = false;

    // Only commands touch these.
    WorldDef def_;
    Scene scene_;
    std::vector<BodyId> sceneIds_;
    Journal journal_;
    ToolController tools_;
    std::optional<std::uint64_t> failAtStep_;

    PhysicsWorker worker_;  // Last, so that its thread ends before what it uses.
};

}  // namespace scree
