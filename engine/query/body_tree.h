#pragma once

// The bodies' boxes for queries, in three trees, so that a change costs what it touches. The first had all bodies when
// it was built. A body that leaves its box there goes to the last, which is tiny and unsorted. When that is full, it is
// merged into the second.

#include "rigid/store/body_arrays.h"
#include "spatial/tree_building.h"

namespace scree {

struct BodyTree {
    std::array<BoxTree, 3> trees;
    u32 treeCount;

    /// As BoxTree::walk, with slots as items.
    template <class Visit>
    SCREE_HD void walk(const SweptBox& swept, const float& limit, const Visit& visit) const {
        SCREE_ROLLED
        for (u32 i = 0; i < treeCount; ++i) {
            const BoxTree tree = trees[i];
            tree.walk(swept, limit, visit);
        }
    }
};

/// Empty for a slot without a valid body.
SCREE_HD TreeBox leafOfBody(const BodyArrays& bodies, u32 slot) {
    if (slot >= bodies.count.capacity || !isValid(bodies.transform[slot], bodies.velocity[slot])) {
        return {};
    }
    if (bodies.shapeData[slot].shape == ShapeType::Plane) {
        return {Vec3(-kFar), slot, Vec3(kFar)};
    }
    const auto [centre, half] = bodies.extentOf(slot);
    const Vec3 padded = half + mad(1e-4F, largest(half), 3e-7F * largest(abs(centre)));
    return {centre - padded, slot, centre + padded};
}

/// For each body.
struct BoxBodies {
    static constexpr const char* kName = "box bodies";
    BodyArrays bodies;
    TreeBox* boxes;

    SCREE_HD void operator()(u32 slot) const { boxes[slot] = leafOfBody(bodies, slot); }
};

/// The leaves of the last tree, which run on past its end until they are merged.
struct RecentLeaves {
    static constexpr u32 kInTree = 32;
    static constexpr u32 kFirstLeaf = 2 * kInTree;  ///< A tree has half of its leaves for large boxes.

    TreeBox* nodes;
    u64* count;
    u32 capacity;

    [[nodiscard]] SCREE_HD TreeBox* leaves() const { return nodes + kFirstLeaf; }
    [[nodiscard]] SCREE_HD bool holds(const TreeBox* leaf) const {
        return reinterpret_cast<u64>(leaf) - reinterpret_cast<u64>(leaves()) < capacity * sizeof(TreeBox);
    }
    /// Null once it has overflowed.
    [[nodiscard]] SCREE_HD TreeBox* append(const TreeBox& box) const {
        const u64 place = fetchAdd(*count, u64{1});
        return place < capacity ? &(leaves()[place] = box) : nullptr;
    }
};

struct LeafOfBody {
    TreeBox* leaf;  ///< Null if it is in no tree.
};

/// For each leaf of a tree.
struct NoteLeaves {
    static constexpr const char* kName = "note leaves";
    TreeBox* leaves;
    LeafOfBody* leafOf;  ///< By slot.

    SCREE_HD void operator()(u32 i) const {
        if (leaves[i].item != kNone) {
            leafOf[leaves[i].item].leaf = leaves + i;
        }
    }
};

struct FollowingStage {
    BodyArrays bodies;
    LeafOfBody* leafOf;
    RecentLeaves recent;

    SCREE_HD void follow(u32 slot) const {
        const TreeBox box = leafOfBody(bodies, slot);
        TreeBox* leaf = leafOf[slot].leaf;
        if (leaf != nullptr && box.item != kNone) {
            if (largest(max(leaf->low - box.low, box.high - leaf->high)) <= 0) {
                return;
            }
            if (recent.holds(leaf)) {
                *leaf = box;
                return;
            }
        }
        if (leaf != nullptr) {
            *leaf = {};
        }
        leafOf[slot].leaf = box.item == kNone ? nullptr : recent.append(box);
    }
};

/// For each slot that edits have changed.
struct FollowEdited : FollowingStage {
    static constexpr const char* kName = "follow edited";
    const u32* slots;

    SCREE_HD void operator()(u32 i) const { follow(slots[i]); }
};

/// For each span of DormantSet::skipped.
struct FollowActive : FollowingStage {
    static constexpr const char* kName = "follow active";

    SCREE_HD void operator()(u32 span) const {
        const u32 count = bodies.count.capacity;
        bodies.dormant->visitActive(DormantSet::wordsOf(span, count), count, [&](u32 word, u32 bits) {
            for (; bits != 0; bits &= bits - 1) {
                follow(word * DormantSet::kSlotsPerWord + lowestBit(bits));
            }
        });
    }
};

/// For each leaf of the second tree, before it is built anew from the recent leaves.
struct GatherLeaves {
    static constexpr const char* kName = "gather leaves";
    const TreeBox* leaves;
    RecentLeaves recent;

    SCREE_HD void operator()(u32 i) const {
        if (leaves[i].item != kNone) {
            static_cast<void>(recent.append(leaves[i]));
        }
    }
};

/// Completes the last tree above its leaves.
struct JoinRecent {
    static constexpr const char* kName = "join recent";
    RecentLeaves recent;

    SCREE_HD void operator()(u32 /*only*/) const {
        for (auto i = static_cast<u32>(*recent.count); i < RecentLeaves::kInTree; ++i) {
            recent.leaves()[i] = {};
        }
        for (u32 first = RecentLeaves::kInTree; first > 1; first /= 2) {
            for (u32 i = 0; i < first / 2; ++i) {
                JoinBoxes{recent.nodes, first}(i);
            }
        }
    }
};

}  // namespace scree
