#pragma once

#include <array>
#include <deque>
#include <functional>

#include "runtime/publisher.h"
#include "runtime/storage.h"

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
    /// No step may be in flight for these two.
    void setJoints(const Joints& joints, const Exemptions& exemptions);
    void setModels(std::shared_ptr<const ModelList> models) { models_ = std::move(models); }
    /// Tells the next step that bodies came or went.
    void noteEdit(u32 bodyCount);
    void restart(u64 stepsTaken);
    void resize(Capacities room);

    void enqueue();
    void awaitAll();
    void finish();
    bool publishNow();

    [[nodiscard]] const Orders& orders() const { return orders_; }
    [[nodiscard]] StepData views() const;
    [[nodiscard]] const Capacities& room() const { return storage_.room(); }
    [[nodiscard]] u64 stepsTaken() const { return stepsTaken_; }
    [[nodiscard]] u32 growths() const { return growths_; }
    FrameExchange& frames() { return publisher_.exchange(); }

    std::function<void(const StepRecord&)> stepListener;
    std::function<void(const MirrorFrame&)> mirrorListener;
    /// Called with no step in flight, when one has found bodies that are not sound.
    std::function<void()> removeBrokenBodies;

private:
    struct InFlight {
        u32 lane;
        Frame frame;  ///< Without bodies if the step is not published.
        TimeSpan enqueue;
    };

    void replan();
    [[nodiscard]] StepShape shapeOf(const Orders& orders) const;
    [[nodiscard]] Edits publishing(FrameBody* frame) const;
    void sendForces();
    void sendControl(bool edited);
    void submit();
    void awaitOldest();
    void mendAndReplay(const StepReport& report);
    void deliverMirror(std::span<const Transform> transforms) const;

    Backend& backend_;
    Storage storage_;
    Publisher publisher_;
    std::array<Buffer<Transform>, kLanes> mirrors_{Buffer<Transform>(backend_.memory()),
                                                   Buffer<Transform>(backend_.memory())};
    Orders orders_;
    Joints joints_{};
    Exemptions exemptions_{};
    std::shared_ptr<const ModelList> models_;
    u32 bodyCount_ = 0;
    std::deque<InFlight> inFlight_;
    u32 nextLane_ = 0;
    u32 uncopiedBodies_ = 0;  ///< In the last submitted step's mirror frame, which no copy has been issued for.
    u64 stepsTaken_ = 0;
    u32 boost_ = 0;
    u32 growths_ = 0;
    bool planned_ = false;
};

}  // namespace scree
