#pragma once

#include <deque>

#include "pipeline/frame_publisher.h"
#include "pipeline/subsystem.h"

namespace scree {

/// Keeps steps in flight on a backend, and runs a step again when it had to halt.
class StepQueue {
public:
    explicit StepQueue(Backend& backend) : backend_(backend), storage_(backend.memory()), publisher_(backend) {}
    StepQueue(const StepQueue&) = delete;
    StepQueue& operator=(const StepQueue&) = delete;

    /// Call `close` before the subsystem is destroyed. `matter` only names its branch in the records of steps.
    void add(Subsystem& subsystem, Matter matter);
    /// Waits until the device no longer uses the subsystems' arrays, and drops the steps in flight.
    void close() noexcept;

    // ---- Changes. Each first finishes the steps in flight, if the change would affect them.

    void configure(const StepConfig& config);
    /// Has the step planned again. Call it when its stages change, or an address or value in its graph.
    void invalidatePlan();
    /// Gives the domains these capacities, or throws OutOfMemory and changes nothing.
    void resize(const Capacities& capacities);
    void reserve(const Capacities& atLeast) { resize(largerOf(storage_.capacities(), atLeast)); }
    /// Frees the domains among these counters, once their matter has gone. They stay if there is no memory for that.
    void release(u32 firstCounter, u32 endOfCounters);
    /// Sets the physics and the step count, once the subsystems have been reset, restored or rewound.
    void restart(const PhysicsSettings& physics, u64 stepsTaken);
    /// Must come before a job that takes scratch, which may be no more than a step takes. Throws OutOfMemory if a
    /// failed resize has left none, and there is still no memory for it.
    void requireScratch();
    /// Takes the scratch that the next plan will need, or throws OutOfMemory. The plan must have been invalidated.
    void fitScratch() { storage_.reserveScratch(dryRun().scratchBytes); }
    void noteEdit() {
        ++revision_;
        ++changes_;
    }

    // ---- Stepping.

    /// A step that can change nothing is only counted, unless it has to give a frame, a mirror or a profile.
    void enqueue();
    /// Waits until no queued step can halt, so that work launched behind them sees their result.
    void awaitCommit();
    void awaitAll();
    /// Also delivers the last step's mirror frame.
    void finish();
    bool publishNow();

    [[nodiscard]] const StepConfig& config() const { return config_; }
    [[nodiscard]] u32 substeps() const { return substepsFor(config_.physics); }
    /// The copy of the stepped columns that holds the state after the queued steps.
    [[nodiscard]] u32 currentCopy() const { return nextLane_; }
    [[nodiscard]] u64 stepsTaken() const { return stepsTaken_; }
    [[nodiscard]] u64 stepsQueued() const { return stepsTaken_ + inFlight_.size(); }
    /// Rises whenever the state may have changed.
    [[nodiscard]] u64 revision() const { return revision_; }
    /// Rises whenever a step goes to the backend.
    [[nodiscard]] u64 submissions() const { return submissions_; }
    [[nodiscard]] u32 growths() const { return growths_; }
    [[nodiscard]] std::span<Subsystem* const> subsystems() const { return subsystems_; }
    [[nodiscard]] Backend& backend() const { return backend_; }
    StepStorage& storage() { return storage_; }
    FrameExchange& frames() { return publisher_.exchange(); }

    std::function<void(const StepRecord&)> stepListener;
    std::function<void(const MirrorFrame&)> mirrorListener;
    std::function<void(u64 step)> restartListener;

private:
    struct InFlight {
        u32 lane;
        std::optional<Frame> frame;  ///< If the step is published.
        TimeSpan enqueue;
        bool wasPlanned;
        u64 changes;
    };

    /// A step after which all subsystems were idle. It holds until `changes_` rises.
    struct IdleStep {
        StepReport report;
        u64 changes;
    };

    struct StepNeeds {
        std::size_t scratchBytes;
        u32 launches, branches;
    };

    [[nodiscard]] static u32 substepsFor(const PhysicsSettings& physics);
    void launch(const Launcher& launcher, u32 lane, StepReport* report);
    StepNeeds dryRun();
    void replan();
    std::optional<FrameDraft> claimFrame(u32 copy);
    void submit();
    void awaitOldest();
    [[nodiscard]] bool canSkipStep() const;
    void collect(const StepReport& report, u32 lane, StepRecord& record);
    void conclude(const StepRecord& record);
    void recoverAndReplay(const StepReport& report);
    void deliverMirror(const ByteRanges& arrays) const;

    Backend& backend_;
    StepStorage storage_;
    FramePublisher publisher_;
    std::vector<Subsystem*> subsystems_;
    std::vector<Matter> matters_;  ///< Of each subsystem.
    StepConfig config_;
    std::deque<InFlight> inFlight_;
    ByteRanges pendingMirror_;  ///< The newest step's mirror array of each subsystem, until its download is issued.
    u32 nextLane_ = 0;
    u64 stepsTaken_ = 0;
    u64 revision_ = 0;
    u64 submissions_ = 0;
    u64 changes_ = 0;  ///< Edits, new plans and upkeep.
    std::optional<IdleStep> idle_;
    u32 growths_ = 0;
    bool isPlanned_ = false;
};

}  // namespace scree
