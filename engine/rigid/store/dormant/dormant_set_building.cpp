// The members of DormantBodies that make its set anew.

#include "rigid/store/dormant/clustering_stages.h"
#include "rigid/store/dormant/dormant_bodies.h"

namespace scree {

/// Its arrays are scratch. All that can fail for lack of memory comes before the world is touched.
class DormantBodies::Builder {
public:
    explicit Builder(DormantBodies& owner) : owner_(owner) {}

    void findClusters() {
        backend_.forEach(bodyCount_, BeginClusters{stage_});
        backend_.forEach(pairCount_, JoinPaired{stage_, pairs_.data()});
        backend_.forEach(bodyCount_, JoinOldClusters{stage_});
        if (const JointBatch* batch = owner_.joints_.batch()) {
            const JoinMechanisms join{stage_, batch->view(copy_), batch->graph(), batch->size()};
            backend_.forEach(join.jointCount + join.mechanisms.couplingCount.capacity, join);
        }
        backend_.forEach(bodyCount_, PollClusters{stage_});
    }

    void sortByCluster() {
        auto* counts = scratch_.take<ClusterCounts>(1);
        const KeyBodies bodies{{stage_, scratch_.take<u32>(bodyCount_), counts}};
        const KeyPairs pairs{{stage_, scratch_.take<u32>(pairCount_), counts}, pairs_.data()};
        backend_.clear(counts);
        backend_.forEach(bodyCount_, bodies);
        backend_.forEach(pairCount_, pairs);
        const ClusterCounts found = storage_.memory.read(counts, 1).front();
        sortedBodies_ = sorted(bodies.keys, bodyCount_, {static_cast<u32>(found.activeBodies), bodyCount_});
        sortedPairs_ = sorted(pairs.keys, pairCount_,
                              {static_cast<u32>(found.activePairs), pairCount_ - static_cast<u32>(found.droppedPairs)});
    }

    void storeBodies() {
        const u32 count = dormantCount();
        Arrays& arrays = *arrays_;
        arrays.bodies.resize(owner_.bodies_.table().indexCount());
        arrays.clusters.resize(bodyCount_);
        arrays.members.resize(count);
        arrays.recalled.resize(count);
        arrays.skipped.resize(bodyCount_ / DormantSet::kSlotsPerWord + 1);
        arrays.pairs.resize(sortedPairs_.dormant.size());
        auto* boxes = scratch_.take<TreeBox>(count);
        const BuildBoxTree buildTree = arrays.tree.rebuild(boxes, count, scratch_);
        set_ = {.bodies = arrays.bodies.data(),
                .clusters = arrays.clusters.data(),
                .members = arrays.members.data(),
                .pairs = arrays.pairs.data(),
                .skipped = arrays.skipped.data(),
                .indexCount = count == 0 ? 0 : static_cast<u32>(arrays.bodies.capacity()),
                .wordCount = static_cast<u32>(arrays.skipped.capacity()),
                .tree = arrays.tree.view(),
                .recalled = arrays.recalled.data()};
        backend_.forEach(set_.indexCount, ClearDormantBodies{set_.bodies});
        backend_.clear(set_.clusters, bodyCount_);
        backend_.clear(set_.skipped, set_.wordCount);
        backend_.forEach(count, StoreDormantBodies{stage_.bodies, stage_.settings, sortedBodies_, set_,
                                                   arrays.members.data(), boxes});
        backend_.runTask(buildTree);
    }

    void install() {
        backend_.forEach(sortedPairs_.dormant.end, StorePairs{{storage_.lastPairs(copy_), pairs_.data()},
                                                              stage_.bodies.id,
                                                              sortedPairs_,
                                                              set_.clusters,
                                                              arrays_->pairs.data()});
        backend_.forEach(1, StoreValue<u64>{&storage_.control()->persistent.pairs, sortedPairs_.dormant.begin});
        backend_.forEach(1, StoreValue<DormantSet>{owner_.set(), set_});

        // No step will write these bodies and their joints, so both copies must hold them.
        CopyColumns carryOver;
        storage_.bodyColumns.addCarryOver(copy_, carryOver);
        if (const JointBatch* batch = owner_.joints_.batch()) {
            batch->addCarryOver(copy_, carryOver);
        }
        backend_.runTask(ForEachGroup<CopyColumns>{carryOver.chunks(), carryOver});
        owner_.arrays_ = std::move(arrays_);
    }

    [[nodiscard]] u32 dormantCount() const { return sortedBodies_.dormant.size(); }

private:
    SortedByCluster sorted(const u32* keys, u32 count, Range dormant) {
        auto* order = scratch_.take<u32>(count);
        backend_.runTask(SortTask<IndicesByKey>({keys, KeyingStage::kKeyBits}, count, scratch_, order));
        return {keys, order, dormant};
    }

    DormantBodies& owner_;
    const RigidStorage& storage_ = owner_.storage_;
    Backend& backend_ = owner_.backend_;
    ScratchArena& scratch_ = owner_.scratch_;
    const ScratchArena::Scope scope_{scratch_};
    u32 copy_ = owner_.queue_.currentCopy();
    u32 bodyCount_ = owner_.bodies_.count();
    std::span<const SavedPair> pairs_ = owner_.gatherAllPairs();
    u32 pairCount_ = static_cast<u32>(pairs_.size());
    ClusteringStage stage_{
        owner_.bodies_.arrays(), &storage_.control()->settings, {scratch_.take<ClusterLink>(bodyCount_)}};
    SortedByCluster sortedBodies_{}, sortedPairs_{};
    std::unique_ptr<Arrays> arrays_ = std::make_unique<Arrays>(storage_.memory);
    DormantSet set_{};
};

void DormantBodies::rebuild() {
    try {
        Builder builder(*this);
        builder.findClusters();
        builder.sortByCluster();
        if (builder.dormantCount() > 0 || storage_.hasDormant) {
            builder.storeBodies();
            builder.install();
        }
        policy_.noteRebuilt(builder.dormantCount());
    } catch (const OutOfMemory&) {
        return policy_.noteFailed();
    }
    ++rebuilds_;
    joints_.invalidateOrder();
    if (arrays_ && !std::exchange(storage_.hasDormant, true)) {
        queue_.invalidatePlan();
    }
}

}  // namespace scree
