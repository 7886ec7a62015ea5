#pragma once

#include <array>
#include <deque>
#include <functional>

#include "runtime/drive_set.h"
#include "runtime/material_set.h"
#include "runtime/publisher.h"
#include "runtime/storage.h"
#include "scree/snapshot.h"

namespace scree {

/// Keeps steps in flight on a backend, hands out their frames, and runs a step again when it had to halt.
class StepQueue {
public:
    /// What the next steps are to do. Changes take effect through `apply`.
    struct Orders {
        PhysicsSettings physics;
        PipelineSwitches switches;
        bool profiling = false;
        bool publishing = false;
        Gauge gauge = Gauge::None;
        std::vector<FieldDef> fields{};
        std::optional<Grab> grab{};
    };

    explicit StepQueue(Backend& backend) : backend_(backend), storage_(backend.memory()), publisher_(backend) {
        sendForces();
    }
    StepQueue(const StepQueue&) = delete;
    StepQueue& operator=(const StepQueue&) = delete;
    ~StepQueue();

    /// Finishes the steps in flight first, unless the change is one that they need not know of.
    void apply(const Orders& orders);
    template <class Change>
    void amend(const Change& change) {
        Orders next = orders_;
        change(next);
        apply(next);
    }
    void setJoints(const Joints& joints, const Exemptions& exemptions);
    void setMaterials(std::unique_ptr<MaterialSet> materials);
    /// Null for none.
    void setDriven(std::unique_ptr<DriveSet> driven);
    void setModels(std::shared_ptr<const ModelList> models) { models_ = std::move(models); }
    /// Tells the next step that bodies came or went.
    void noteEdit(u32 bodyCount);
    void restart(u64 stepsTaken);
    void resize(Capacities room);

    /// `drives` are for a DriveSet that has no array.
    void enqueue(std::vector<Drive> drives = {});
    /// Zeros, in the memory of a step that has ended. Fresh pages for many drives would cost more than the step.
    std::vector<Drive> blankDrives(std::size_t count);
    /// Waits until no queued step can halt, so that work enqueued behind them sees their result.
    void secure();
    void awaitAll();
    void finish();
    bool publishNow();
    std::vector<ContactEvent> takeEvents() { return std::exchange(events_, {}); }

    [[nodiscard]] const Orders& orders() const { return orders_; }
    [[nodiscard]] StepData views() const;
    [[nodiscard]] const Capacities& room() const { return storage_.room(); }
    [[nodiscard]] u64 stepsTaken() const { return stepsTaken_; }
    [[nodiscard]] u64 stepsQueued() const { return stepsTaken_ + inFlight_.size(); }
    [[nodiscard]] u32 bodyCount() const { return bodyCount_; }
    /// Rises whenever bodies may have moved.
    [[nodiscard]] u64 revision() const { return revision_; }
    [[nodiscard]] const MaterialSet& materials() const { return *materials_; }
    [[nodiscard]] u32 growths() const { return growths_; }
    FrameExchange& frames() { return publisher_.exchange(); }

    std::function<void(const StepRecord&)> stepListener;
    std::function<void(const MirrorFrame&)> mirrorListener;
    /// Called with no step in flight, when one has found bodies that are not sound.
    std::function<void()> removeBrokenBodies;

private:
    struct InFlight {
        u32 lane;
        std::optional<Frame> frame;  ///< If the step is published.
        TimeSpan enqueue;
        std::vector<Drive> drives;  ///< Kept, in case it has to run again.
    };

    void replan();
    [[nodiscard]] StepShape shapeOf(const Orders& orders) const;
    std::optional<Publisher::Draft> claimFrame();
    void sendForces();
    void sendControl(bool edited);
    void submit(std::vector<Drive> drives);
    void awaitOldest();
    void mendAndReplay(const StepReport& report);
    void deliverMirror(std::span<const Transform> records) const;
    void fetchEvents(u32 lane, u64 count);
    void reportStep(StepRecord record, const Counters& counts) const;

    Backend& backend_;
    Storage storage_;
    Publisher publisher_;
    /// Transforms, and after them velocities if those are asked for.
    std::array<Buffer<Transform>, kLanes> mirrors_{Buffer<Transform>(backend_.memory()),
                                                   Buffer<Transform>(backend_.memory())};
    Buffer<ContactEvent> stepEvents_{backend_.memory()};  ///< Half for each lane.
    std::vector<ContactEvent> events_;
    Orders orders_;
    std::unique_ptr<MaterialSet> materials_ =
        std::make_unique<MaterialSet>(backend_.memory(), std::span<const MaterialPair>());
    std::unique_ptr<DriveSet> driven_;
    std::vector<std::vector<Drive>> spareDrives_;
    Joints joints_{};
    Exemptions exemptions_{};
    std::shared_ptr<const ModelList> models_;
    u32 bodyCount_ = 0;
    std::deque<InFlight> inFlight_;
    u32 nextLane_ = 0;
    u32 uncopiedRecords_ = 0;  ///< In the last submitted step's mirror frame, which no copy has been issued for.
    u64 stepsTaken_ = 0;
    u64 revision_ = 0;
    u32 boost_ = 0;
    u32 growths_ = 0;
    bool planned_ = false;
};

}  // namespace scree
