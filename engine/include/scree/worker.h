#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>

#include "scree/world.h"

namespace scree {

struct Pacing {
    bool paused = false;
    bool flatOut = false;  ///< Steps as fast as it can instead of in real time.
    float budget = 1;      ///< The most of the wall clock that steps may take.
    float timeScale = 1;   ///< Simulated seconds in a real one. It changes the pace, never the result.
};

struct WorkerStatus {
    Pacing pacing;
    PhysicsSettings physics;
    PipelineSwitches switches;
    MemoryUse memory;
    StepCounts counts;  ///< Of the last step.
    std::uint32_t bodies = 0;
    std::uint64_t step = 0;
    std::uint64_t mirroredStep = 0;
    std::uint64_t totalSteps = 0;  ///< These two go on counting through a reset.
    double simulatedSeconds = 0;
    bool deviceFailed = false;  ///< For good. Commands can still read World::lastCheckpoint.
    bool busy = false;          ///< Commands are waiting or running.
};

/// A warning with the words of `describeWarning`, which only the worker's thread could call.
struct DescribedWarning {
    Warning warning;
    std::string message;
};

/// Runs a world on a thread of its own. Every call returns at once, whatever the world is doing.
class PhysicsWorker {
public:
    using Command = std::function<void(World&)>;

    explicit PhysicsWorker(const WorldDef& def, Pacing pacing = {});
    PhysicsWorker(const PhysicsWorker&) = delete;
    PhysicsWorker& operator=(const PhysicsWorker&) = delete;
    /// Drops the commands that have not begun.
    ~PhysicsWorker();

    /// Commands run in order, between steps. What one throws becomes a notice.
    void post(Command command);
    /// Runs before every step from now on.
    void setBeforeStep(Command command);
    void setPacing(Pacing pacing);
    /// Takes these steps flat out, paused or not.
    void advance(std::uint64_t steps);

    [[nodiscard]] WorkerStatus status() const;
    /// The steps since the last call; only the newest, if it was long ago.
    std::deque<StepRecord> takeRecords();
    /// What went wrong since the last call. A step that fails also pauses the world.
    std::vector<std::string> takeNotices();
    /// As World::takeEvents.
    std::vector<ContactEvent> takeEvents();
    /// As World::takeJointEvents.
    std::vector<JointEvent> takeJointEvents();
    /// As World::takeWarnings.
    std::vector<DescribedWarning> takeWarnings();

    FrameExchange& frames() { return world_.frames(); }
    [[nodiscard]] bool onGpu() const { return device_ >= 0; }
    [[nodiscard]] int device() const { return device_; }
    [[nodiscard]] const std::string& deviceName() const { return deviceName_; }

private:
    void loop();
    bool runCommands();
    void takeStep(const Pacing& pacing, bool onRequest);
    void idle(const Pacing& pacing);
    void noteStep(const StepRecord& record);
    void noteWorld();
    bool attempt(const Command& work);
    void notify(std::string notice);

    // Only the worker's thread changes these.
    World world_;
    const int device_ = world_.device();
    const std::string deviceName_ = world_.deviceName();
    Command beforeStep_;
    Clock::time_point nextStepDue_;
    bool unpublished_ = true;

    // The mutex guards these.
    mutable std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<Command> commands_;
    std::uint64_t requestedSteps_ = 0;
    WorkerStatus status_;
    std::deque<StepRecord> records_;
    std::vector<std::string> notices_;
    std::vector<ContactEvent> events_;
    std::vector<JointEvent> jointEvents_;
    std::vector<DescribedWarning> warnings_;
    bool stopping_ = false;

    std::thread thread_;
};

}  // namespace scree
