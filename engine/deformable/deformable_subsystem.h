#pragma once

#include "deformable/step/surface_coupling.h"
#include "deformable/store/deformable_store.h"
#include "rigid/rigid_subsystem.h"

namespace scree::soft {

struct DeformableStepData;

/// Ropes, cloth, soft solids and springs, as the pipeline sees them.
class DeformableSubsystem final : public Subsystem {
public:
    DeformableSubsystem(DeformableStore& store, RigidSubsystem& rigid);
    ~DeformableSubsystem() override;

    void detect(const StepContext& step) override;
    void search(const StepContext& step) override;
    void meet(const StepContext& step) override;
    void anticipate(const StepContext& step, u32 index) override;
    void push(const StepContext& step, u32 index) override;
    void finish(const StepContext& step) override;
    void commit(const StepContext& step) override;

    [[nodiscard]] bool isPresent() const override { return store_.batch() != nullptr; }
    void onPhysicsChanged() override { store_.wakeAll(); }
    bool recover(const StepReport& report) override;

    std::span<const std::byte> submit(Submission& submission) override;
    void collect(const StepReport& report, u32 lane, StepRecord& record) override;
    [[nodiscard]] bool isIdle(const StepReport& report) const override { return storage_.unsettled.in(report) == 0; }
    void publish(FrameDraft& draft, u32 copy) override;

    void hash(StateHash& hash) override;
    std::shared_ptr<const SavedState> save(SaveDepth depth) override;
    /// These three only prepare the objects. `onRestart` puts them in, once the bodies' turn has succeeded too.
    void restore(const Snapshot& snapshot) override { pending_ = store_.prepare(DeformableStore::unpack(snapshot)); }
    void rewind(const SavedState& state) override {
        pending_ = store_.prepare(dynamic_cast<const DeformableState&>(state));
    }
    void reset() { pending_ = {}; }
    void onRestart(u64 /*step*/) override { store_.install(std::exchange(pending_, {})); }

    /// For other subsystems, while a step is being launched.
    [[nodiscard]] SurfaceCoupling coupling() const;

    std::function<void(DeformableId)> invalidListener;

private:
    void takeScratch(ScratchArena& scratch);

    DeformableStore& store_;
    RigidSubsystem& rigid_;
    StepQueue& queue_ = store_.queue();
    const DeformableStorage& storage_ = store_.storage();
    std::unique_ptr<DeformableStepData> data_;  ///< Of the step that is being launched.
    DeformableStore::Prepared pending_;
};

}  // namespace scree::soft
