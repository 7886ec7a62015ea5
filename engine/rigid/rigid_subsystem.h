#pragma once

#include "rigid/output/body_output.h"
#include "rigid/output/warning_log.h"
#include "rigid/step/body_coupling.h"
#include "rigid/step/rigid_step.h"

namespace scree {

/// The rigid bodies, as the pipeline sees them.
class RigidSubsystem final : public Subsystem {
public:
    explicit RigidSubsystem(RigidStore& store) : store_(store) {}

    void detect(const StepContext& step) override;
    void prepare(const StepContext& step) override;
    void substep(const StepContext& step, u32 index) override;
    void finish(const StepContext& step) override;
    void commit(const StepContext& step) override;

    /// A stall of the solver also halts late, but only a fault in the engine causes one.
    [[nodiscard]] bool canHaltLate() const override { return storage_.hasEvents(); }
    void plan() override;
    void onPhysicsChanged() override;
    bool recover(const StepReport& report) override;

    std::span<const std::byte> submit(Submission& submission) override;
    void describeMirror(std::span<const std::byte> bytes, MirrorFrame& frame) const override {
        mirror_.describe(bytes, frame);
    }
    void collect(const StepReport& report, u32 lane, StepRecord& record) override;
    [[nodiscard]] bool isIdle(const StepReport& report) const override;
    void publish(FrameDraft& draft, u32 copy) override;

    /// A reset by a mask on the device could not recall dormant bodies, so a world with environments makes none.
    [[nodiscard]] bool needsUpkeep() const override {
        return store_.dormant().policy().isDue() && store_.bodies().environmentCount() == 0;
    }
    void upkeep() override { store_.dormant().rebuild(); }
    void hash(StateHash& hash) override;
    std::shared_ptr<const SavedState> save(SaveDepth depth) override { return store_.save(depth); }
    void restore(const Snapshot& snapshot) override;
    void rewind(const SavedState& state) override { store_.rewind(dynamic_cast<const RigidState&>(state)); }
    void onRestart(u64 step) override;
    void checkInvariants() override;

    /// For other subsystems, while a step is being launched.
    [[nodiscard]] BodyCoupling coupling() const;

    [[nodiscard]] StepSettings settings() const;
    void setGauge(Gauge gauge) { gauge_ = gauge; }
    std::vector<ContactEvent> takeEvents() { return std::exchange(events_, {}); }
    std::vector<JointEvent> takeJointEvents() { return std::exchange(jointEvents_, {}); }
    std::vector<Warning> takeWarnings() { return warnings_.take(); }

private:
    /// A world that expects new bodies keeps the stages for refinement, so that one that lands hard needs no new plan.
    /// Beside a plain step they would cost too much.
    [[nodiscard]] bool keepsRefinement() const { return store_.bodies().hasReserve() && storage_.isDetailed(); }
    void sendSettings() const;
    void fetchEvents(u32 lane, u64 count, u64 step);
    void collectWarnings(const StepReport& report, u64 step);

    RigidStore& store_;
    StepQueue& queue_ = store_.queue();
    const RigidStorage& storage_ = store_.storage();
    RigidStepData data_{};  ///< Of the step that is being launched.
    BodyMirror mirror_{store_};
    Gauge gauge_ = Gauge::None;
    bool refines_ = false;  ///< See kStepsToDropRefinement.
    /// From the first step in which a joint needs the sweep. Its launches between the substeps take time even if idle.
    bool sweepsJoints_ = false;
    std::vector<ContactEvent> events_;
    std::vector<JointEvent> jointEvents_;
    WarningLog warnings_;
};

}  // namespace scree
