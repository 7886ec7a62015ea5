#pragma once

// The pairs of leaves whose boxes meet, found a level at a time from the top. A thread takes a pair of nodes and tries
// one against the children of the other, so all threads have the same work however the pairs are spread.

#include "deformable/step/search/moving_tree.h"

namespace scree::soft {

/// Two nodes by their places in their levels, or a primitive's leaf and a body's slot.
struct alignas(8) NodePair {
    u32 first, second;
};

/// Appends `itemOf(i)` for each bit i.
template <class T, class ItemOf>
SCREE_HD void append(const List<T>& list, u32 bits, const ItemOf& itemOf) {
    if (T* place = bits == 0 ? nullptr : list.extend(countBits(bits))) {
        SCREE_ROLLED
        for (; bits != 0; bits &= bits - 1) {
            *place++ = itemOf(lowestBit(bits));
        }
    }
}

/// For each pair of a level. It takes two calls to go down one: for the first nodes, and then for the second.
template <bool kOfFirst>
struct SplitPairs : TreeStage {
    static constexpr const char* kName = kOfFirst ? "split first nodes" : "split second nodes";
    const NodePair* pairs;  ///< Null at the top, where there is one for each node and each row of eight.
    u32 rowsAtTop;
    const MovingBox *whole, *children;
    u32 level;  ///< Of the children.
    List<NodePair> found, bodyPairs;

    SCREE_HD void operator()(u32 index) const {
        const NodePair pair = pairs == nullptr ? NodePair{index / rowsAtTop, index % rowsAtTop} : pairs[index];
        const u32 kept = kOfFirst ? pair.second : pair.first;
        const u32 firstChild = (kOfFirst ? pair.first : pair.second) * TreeLevels::kWidth;
        const MovingBox box = loadWide(whole[kept]);
        u32 met = 0;
        u32 bodies = 0;
        SCREE_UNROLL
        for (u32 i = 0; i < TreeLevels::kWidth; ++i) {
            const MovingBox child = loadWide(children[firstChild + i]);
            const bool meets = box.meets(child) && (box.aloof == kNone || box.aloof != child.aloof);
            met |= meets && isWanted(kOfFirst ? firstChild + i : kept, firstChild + i) ? 1U << i : 0;
            bodies |= !kOfFirst && level == 0 && firstChild + i >= all.primitiveCount ? 1U << i : 0;
        }
        append(found, met & ~bodies, [&](u32 i) {
            return kOfFirst ? NodePair{firstChild + i, kept} : NodePair{kept, firstChild + i};
        });
        append(bodyPairs, met & bodies, [&](u32 i) {
            return NodePair{kept, children[firstChild + i].item - all.primitiveCount};
        });
    }

private:
    /// Each pair is found once, and the first must have a primitive under it.
    [[nodiscard]] SCREE_HD bool isWanted(u32 first, u32 second) const {
        return first << level * TreeLevels::kBitsOfWidth < all.primitiveCount &&
               (kOfFirst || first + (level == 0 ? 1 : 0) <= second);
    }
};

/// For each primitive's leaf.
struct PairDormantBodies : TreeStage {
    static constexpr const char* kName = "pair dormant bodies";
    List<NodePair> bodyPairs;

    SCREE_HD void operator()(u32 leaf) const {
        const MovingBox own = loadWide(nodes[leaf]);
        const float time = done == 0 ? wakingHorizon() : horizon();
        const Vec3 low = mad(min(own.slowest, Vec3(0)), time, own.low) - 2 * tuning::kMostSlack;
        const Vec3 high = mad(max(own.fastest, Vec3(0)), time, own.high) + 2 * tuning::kMostSlack;
        world.bodies.dormant->visitWhere([&](const TreeBox& box) { return box.overlaps(low, high); },
                                         [&](u32 /*index*/, u32 slot) {
                                             bodyPairs.append({leaf, slot});
                                         });
    }
};

}  // namespace scree::soft
