#include "rigid/store/dormant/dormant_bodies.h"

#include <numeric>

#include "rigid/store/dormant/activation_stages.h"

namespace scree {
namespace {

/// All the indices in one range of each cluster.
std::vector<u32> indicesIn(std::span<const Cluster> clusters, Range Cluster::*range) {
    std::vector<u32> indices;
    for (const Cluster& cluster : clusters) {
        indices.resize(indices.size() + (cluster.*range).size());
        std::iota(indices.end() - (cluster.*range).size(), indices.end(), (cluster.*range).begin);
    }
    return indices;
}

}  // namespace

void DormantBodies::activateRecalled() {
    std::vector<Cluster> clusters(storage_.memory.read(&set()->recalledCount, 1).front());
    {
        const ScratchArena::Scope scope(scratch_);
        const ReadRecalled read{set(), scratch_.take<Cluster>(clusters.size())};
        backend_.forEach(static_cast<u32>(clusters.size()), read);
        clusters = storage_.memory.read(read.recalled, clusters.size());
    }
    const std::vector<u32> members = indicesIn(clusters, &Cluster::members);
    const std::vector<u32> pairs = indicesIn(clusters, &Cluster::pairs);
    if (const u64 most = lastPairCount() + pairs.size(); most > storage_.pairs.capacity()) {
        Capacities needed;
        needed[storage_.pairs].rows = grownRowsFor(most);
        queue_.reserve(needed);
    }

    const ScratchArena::Scope scope(scratch_);
    const ActivateBodies activate{set(), scratch_.upload<u32>(members), arrays_->members.data()};
    if (!pairs.empty()) {
        const std::span<const SavedPair> merged =
            gatherPairs(static_cast<u32>(pairs.size()), scratch_.upload<u32>(pairs));
        backend_.forEach(static_cast<u32>(merged.size()),
                         RestorePairs{storage_.lastPairs(queue_.currentCopy()), merged.data()});
        backend_.forEach(1, StoreValue<u64>{&storage_.control()->persistent.pairs, merged.size()});
    }
    backend_.forEach(static_cast<u32>(members.size()), activate);
    backend_.clear(&set()->recalledCount);
    policy_.noteActivated(static_cast<u32>(members.size()));
    joints_.invalidateOrder();
}

void DormantBodies::clear() {
    backend_.clear(set());
    arrays_.reset();
    policy_ = {};
    storage_.hasDormant = false;
}

void DormantBodies::recallAround(std::span<const BodyId> ids) const {
    if (storage_.hasDormant) {
        const ScratchArena::Scope scope(scratch_);
        backend_.forEach(static_cast<u32>(ids.size()),
                         RecallAround{bodies_.arrays(), &storage_.control()->settings,
                                      scratch_.upload<u32>(bodies_.table().slotsOf(ids))});
    }
}

void DormantBodies::forget(std::span<const BodyId> ids, std::span<const RowMove> moves) {
    if (!storage_.hasDormant) {
        return;
    }
    std::vector<u32> indices(ids.size());
    std::ranges::transform(ids, indices.begin(), &BodyId::index);
    const ScratchArena::Scope scope(scratch_);
    backend_.forEach(static_cast<u32>(indices.size()), ActivateBodies{set(), scratch_.upload<u32>(indices), nullptr});
    backend_.forEach(static_cast<u32>(moves.size()), FollowMoves{bodies_.arrays(), scratch_.upload(moves)});
}

void DormantBodies::recallInFields() const {
    if (storage_.hasDormant) {
        backend_.forEach(bodies_.count(), RecallInFields{bodies_.arrays(), &storage_.control()->forces});
    }
}

std::span<const SavedPair> DormantBodies::gatherPairs(u32 dormantCount, const u32* chosen) const {
    const PairSources sources{bodies_.arrays(), storage_.lastPairs(queue_.currentCopy()), lastPairCount(), chosen};
    u32 count = sources.lastCount + dormantCount;
    u32* order = nullptr;
    if (dormantCount > 0) {
        const KeySources keying{sources, scratch_.take<PairKey>(count), scratch_.take<u64>(1)};
        order = scratch_.take<u32>(count);
        backend_.clear(keying.voidCount);
        backend_.forEach(count, keying);
        backend_.runTask(SortTask<SourcesBySlots>({keying.keys}, count, scratch_, order));
        const auto voids = static_cast<u32>(storage_.memory.read(keying.voidCount, 1).front());
        order += voids;
        count -= voids;
    }
    const GatherPairs gather{sources, order, scratch_.take<SavedPair>(count)};
    backend_.forEach(count, gather);
    return {gather.gathered, count};
}

u32 DormantBodies::lastPairCount() const {
    return static_cast<u32>(storage_.memory.read(&storage_.control()->persistent.pairs, 1).front());
}

}  // namespace scree
