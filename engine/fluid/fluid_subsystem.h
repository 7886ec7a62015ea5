#pragma once

#include "deformable/deformable_subsystem.h"
#include "fluid/store/fluid_store.h"

namespace scree::fluid {

/// The fluids, as the pipeline sees them.
class FluidSubsystem final : public Subsystem {
public:
    FluidSubsystem(FluidStore& store, RigidSubsystem& rigid, soft::DeformableSubsystem& deformables)
        : store_(store), rigid_(rigid), deformables_(deformables) {}

    void detect(const StepContext& step) override;
    void search(const StepContext& step) override;
    void prepare(const StepContext& step) override;
    void observe(const StepContext& step, u32 index) override;
    void anticipate(const StepContext& step, u32 index) override;
    void exert(const StepContext& step, u32 index) override {
        step.launch(FluidTask{Phase::Exert, data_, step, index});
    }
    void substep(const StepContext& step, u32 index) override {
        step.launch(FluidTask{Phase::Sort, data_, step, index});
    }
    void commit(const StepContext& step) override;

    [[nodiscard]] bool isPresent() const override { return !store_.all().empty(); }
    void collect(const StepReport& report, u32 lane, StepRecord& record) override;
    [[nodiscard]] bool isIdle(const StepReport& /*report*/) const override { return store_.particleCount() == 0; }
    void publish(FrameDraft& draft, u32 copy) override;

    void hash(StateHash& hash) override;
    std::shared_ptr<const SavedState> save(SaveDepth /*depth*/) override {
        return std::make_shared<FluidState>(store_.save());
    }
    /// These three only take the memory. `onRestart` puts the fluids in, once the bodies' turn has succeeded too.
    void restore(const Snapshot& snapshot) override { await(FluidState::from(snapshot)); }
    void rewind(const SavedState& state) override { await(dynamic_cast<const FluidState&>(state)); }
    void reset() { pending_ = {}; }
    void onRestart(u64 /*step*/) override { store_.install(std::exchange(pending_, {})); }
    void checkInvariants() override;

private:
    void await(FluidState state);
    void takeParticleScratch(ScratchArena& scratch);
    void takeWallScratch(ScratchArena& scratch);

    FluidStore& store_;
    RigidSubsystem& rigid_;
    soft::DeformableSubsystem& deformables_;
    const FluidStorage& storage_ = store_.storage();
    FluidStepData data_{};  ///< Of the step that is being launched.
    FluidState pending_;
};

}  // namespace scree::fluid
