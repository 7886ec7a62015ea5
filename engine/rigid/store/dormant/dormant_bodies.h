#pragma once

#include "rigid/store/bodies/body_manager.h"
#include "rigid/store/dormant/dormancy_policy.h"
#include "rigid/store/joints/joint_manager.h"
#include "rigid/store/saving/saved_pairs.h"
#include "spatial/tree_building.h"

namespace scree {

/// Owns the DormantSet, and moves bodies into it and out of it. No step may be in flight during a call that changes it.
class DormantBodies {
public:
    DormantBodies(StepQueue& queue, RigidStorage& storage, const BodyManager& bodies, JointManager& joints)
        : queue_(queue), storage_(storage), bodies_(bodies), joints_(joints) {}

    /// Makes the set anew, with all bodies that can be in it. It must follow a step, with no edit between. Without the
    /// memory for that, it leaves the set as it is.
    void rebuild();
    /// Makes the recalled clusters active. If it throws, they stay recalled.
    void activateRecalled();
    /// For a world whose bodies have all been replaced.
    void clear();

    /// Must come before these bodies are changed or removed.
    void recallAround(std::span<const BodyId> ids) const;
    /// Must follow that, with the moves of a removal.
    void forget(std::span<const BodyId> ids, std::span<const RowMove> moves);
    /// Must follow a change of the fields.
    void recallInFields() const;

    /// The last step's pairs as they would be if no body were dormant. They are scratch, so a scope must be open.
    [[nodiscard]] std::span<const SavedPair> gatherAllPairs() const { return gatherPairs(pairCount(), nullptr); }
    [[nodiscard]] u32 pairCount() const { return arrays_ ? static_cast<u32>(arrays_->pairs.capacity()) : 0; }
    [[nodiscard]] u64 rebuilds() const { return rebuilds_; }
    [[nodiscard]] DormancyPolicy& policy() { return policy_; }
    [[nodiscard]] const DormancyPolicy& policy() const { return policy_; }

private:
    struct Arrays {
        explicit Arrays(Memory& backendMemory) : memory(backendMemory) {}

        Memory& memory;
        Buffer<DormantBody> bodies{memory};
        Buffer<Cluster> clusters{memory};
        Buffer<u32> members{memory}, skipped{memory}, recalled{memory};
        Buffer<SavedPair> pairs{memory};
        BoxTreeStore tree{memory};
    };
    class Builder;

    /// The last step's pairs with this many dormant ones, as in PairSources.
    [[nodiscard]] std::span<const SavedPair> gatherPairs(u32 dormantCount, const u32* chosen) const;
    [[nodiscard]] u32 lastPairCount() const;
    [[nodiscard]] DormantSet* set() const { return &storage_.control()->dormant; }

    StepQueue& queue_;
    RigidStorage& storage_;
    const BodyManager& bodies_;
    JointManager& joints_;
    Backend& backend_ = queue_.backend();
    ScratchArena& scratch_ = storage_.step.scratch();
    std::unique_ptr<Arrays> arrays_;
    u64 rebuilds_ = 0;
    DormancyPolicy policy_;
};

}  // namespace scree
