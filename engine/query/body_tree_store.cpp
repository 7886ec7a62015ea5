#include "query/body_tree_store.h"

namespace scree {
namespace {

/// Once more than one body in this many has moved, a new tree costs little more than following them.
constexpr u32 kBodiesPerMover = 4;
/// Bodies that have come to rest stay in the second tree, so all is rebuilt when merging has cost this many rebuilds.
constexpr u32 kRebuildsOfMerging = 8;

}  // namespace

BodyTree BodyTreeStore::update(u32 stepsPerRound) {
    const std::optional<Moment> last = std::exchange(moment_, std::nullopt);
    const std::optional<std::vector<u32>> edited = store_.bodies().moved().take();
    if (!last || !edited || !canFollow(*last) || !follow(*edited, last->submissions != now().submissions)) {
        rebuild();
    }
    moment_ = now();

    BodyTree found{{whole_.view()}, 1};
    if (looseCount_ > 0) {
        found.trees.at(found.treeCount++) = loose_.view();
    }
    if (recentCount_ > 0) {
        found.trees.at(found.treeCount++) = {recent_.data(), RecentLeaves::kFirstLeaf, &counts_.data()->none};
    }
    for (BoxTree& tree : found.trees) {
        tree.stepsPerRound = stepsPerRound;
    }
    return found;
}

BodyTreeStore::Moment BodyTreeStore::now() const {
    return {store_.queue().submissions(), store_.dormant().rebuilds(), store_.storage().bodies.capacity()};
}

bool BodyTreeStore::canFollow(const Moment& last) const {
    const Moment present = now();
    const bool fewAreActive = store_.storage().hasDormant && last.dormantRebuilds == present.dormantRebuilds &&
                              store_.dormant().policy().lastStep().active <= store_.bodies().count() / kBodiesPerMover;
    return last.slots == present.slots && (last.submissions == present.submissions || fewAreActive);
}

void BodyTreeStore::rebuild() {
    const u32 count = store_.bodies().count();
    const ScratchArena::Scope scope(scratch_);
    const BoxBodies leaves{store_.bodies().arrays(), scratch_.take<TreeBox>(count)};
    backend_.forEach(count, leaves);
    backend_.runTask(whole_.rebuild(leaves.boxes, count, scratch_));
    isFollowing_ = false;
    looseCount_ = recentCount_ = 0;
    merged_ = 0;
}

bool BodyTreeStore::follow(std::span<const u32> edited, bool hasStepped) {
    if (edited.empty() && !hasStepped) {
        return true;
    }
    if (!std::exchange(isFollowing_, true)) {
        const u32 slots = now().slots;
        leafOf_.resize(slots);
        recent_.resize(RecentLeaves::kFirstLeaf + RecentLeaves::kInTree + slots / kBodiesPerMover);
        counts_.resize(1);
        backend_.clear(leafOf_.data(), slots);
        backend_.clear(counts_.data());
        noteLeaves(whole_.view());
    }
    const ScratchArena::Scope scope(scratch_);
    const FollowingStage stage{store_.bodies().arrays(), leafOf_.data(), recent()};
    backend_.forEach(static_cast<u32>(edited.size()), FollowEdited{stage, scratch_.upload(edited)});
    if (hasStepped) {
        backend_.forEach(DormantSet::spansFor(store_.bodies().count(), backend_.onGpu()), FollowActive{stage});
    }
    if (readRecentCount() > RecentLeaves::kInTree) {
        return mergeRecent();
    }
    backend_.forEach(recentCount_ > 0 ? 1 : 0, JoinRecent{recent()});
    return true;
}

bool BodyTreeStore::mergeRecent() {
    if (looseCount_ > 0) {
        const BoxTree tree = loose_.view();
        backend_.forEach(tree.firstLeaf, GatherLeaves{tree.nodes + tree.firstLeaf, recent()});
        readRecentCount();
    }
    merged_ += recentCount_;
    if (recentCount_ > recent().capacity || merged_ > u64{kRebuildsOfMerging} * store_.bodies().count()) {
        return false;
    }
    looseCount_ = std::exchange(recentCount_, 0);
    backend_.runTask(loose_.rebuild(recent().leaves(), looseCount_, scratch_));
    noteLeaves(loose_.view());
    backend_.clear(recent().count);
    return true;
}

void BodyTreeStore::noteLeaves(const BoxTree& tree) {
    backend_.forEach(tree.firstLeaf, NoteLeaves{tree.nodes + tree.firstLeaf, leafOf_.data()});
}

RecentLeaves BodyTreeStore::recent() const {
    return {recent_.data(), &counts_.data()->recent, static_cast<u32>(recent_.capacity()) - RecentLeaves::kFirstLeaf};
}

u32 BodyTreeStore::readRecentCount() {
    return recentCount_ = static_cast<u32>(backend_.memory().read(recent().count, 1).front());
}

}  // namespace scree
