#pragma once

#include "query/body_tree.h"
#include "rigid/store/rigid_store.h"

namespace scree {

/// Keeps a BodyTree up to date with a world.
class BodyTreeStore {
public:
    explicit BodyTreeStore(RigidStore& store) : store_(store) {}

    /// The tree for the bodies as the queued steps will leave them. Those steps must be certain to commit.
    BodyTree update(u32 stepsPerRound);

private:
    struct Counts {
        u64 recent;
        u64 none;  ///< Of the last tree's large boxes.
    };

    /// What the trees are of.
    struct Moment {
        u64 submissions, dormantRebuilds;
        u32 slots;
    };

    [[nodiscard]] Moment now() const;
    [[nodiscard]] bool canFollow(const Moment& last) const;
    void rebuild();
    /// These two return false if too much has changed, and leave the trees to be rebuilt.
    bool follow(std::span<const u32> edited, bool hasStepped);
    bool mergeRecent();
    void noteLeaves(const BoxTree& tree);
    [[nodiscard]] RecentLeaves recent() const;
    u32 readRecentCount();

    RigidStore& store_;
    Backend& backend_ = store_.queue().backend();
    ScratchArena& scratch_ = store_.queue().storage().scratch();
    std::optional<Moment> moment_;
    BoxTreeStore whole_{backend_.memory()}, loose_{backend_.memory()};
    bool isFollowing_ = false;  ///< Only then are the arrays below in use.
    u32 looseCount_ = 0, recentCount_ = 0;
    u64 merged_ = 0;  ///< The boxes that have been sorted into `loose_` since `whole_` was built.
    Buffer<LeafOfBody> leafOf_{backend_.memory()};
    Buffer<TreeBox> recent_{backend_.memory()};
    Buffer<Counts> counts_{backend_.memory()};
};

}  // namespace scree
