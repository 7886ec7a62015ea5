#pragma once

// A bounding volume hierarchy over boxes. Its leaves lie along a Hilbert curve, any
// stretch of which is compact, so the tree above them can be complete: node n has the children 2n and 2n + 1. A walk
// then finds its way back by arithmetic, and goes front to back with no stack.
//
// Boxes far above the usual size have the second half of the leaves. Mixed with the rest, a wall would enlarge every
// node above it, and most walks would go down to it for nothing.

#include "exec/list.h"
#include "exec/math.h"

namespace scree {

struct alignas(16) TreeBox {
    Vec3 low{kFar};
    u32 item = kNone;  ///< Of a leaf.
    Vec3 high{-kFar};
    u32 flags = 0;  ///< Of an inner node, the union of its leaves'.

    [[nodiscard]] SCREE_HD bool overlaps(Vec3 otherLow, Vec3 otherHigh) const {
        return largest(max(low - otherHigh, otherLow - high)) <= 0;
    }
};

/// A box that moves along a line. A ray has no size, and an overlap query no length.
class SweptBox {
public:
    SCREE_HD SweptBox(Vec3 centre, Vec3 half, Vec3 direction)
        : front_(centre + half),
          back_(centre - half),
          rate_(rateOf(direction.x), rateOf(direction.y), rateOf(direction.z)) {}

    /// How far it goes before it meets the box, or kFar if that is beyond the limit.
    [[nodiscard]] SCREE_HD float entry(Vec3 low, Vec3 high, float limit) const {
        const Vec3 toLow = (low - front_) * rate_;
        const Vec3 toHigh = (high - back_) * rate_;
        const auto pick = [&](Vec3 ifRising, Vec3 ifFalling) {
            return Vec3{rate_.x > 0 ? ifRising.x : ifFalling.x, rate_.y > 0 ? ifRising.y : ifFalling.y,
                        rate_.z > 0 ? ifRising.z : ifFalling.z};
        };
        constexpr float kRounding = 1.000001F;
        const float enters = max(largest(pick(toLow, toHigh)), 0.0F);
        return enters <= min(smallest(pick(toHigh, toLow)), limit) * kRounding ? enters : kFar;
    }

private:
    SCREE_HD static float rateOf(float step) { return signOf(step) / max(abs(step), 1e-20F); }

    Vec3 front_, back_, rate_;
};

struct BoxTree {
    TreeBox* nodes;  ///< Node 2 is above the usual items, and node 3 above the large.
    u32 firstLeaf;   ///< A power of two, and the number of leaves.
    const u64* largeCount;
    /// The lanes of a warp visit their items together. One that has found its next waits this many steps for the rest.
    u32 stepsPerRound;

    /// Calls `visit(item)` for the items on the way, the nearer ones first. It may lower `limit`.
    template <class Visit>
    SCREE_HD void walk(const SweptBox& swept, const float& limit, const Visit& visit) const {
        Cursor cursor =
            *largeCount == 0 ? Cursor{2, 0, 0} : Cursor{rootOfLarge(), 0, 2};  // The large items come first.
        SCREE_ROLLED
        while (cursor.node != 0) {
            if (const u32 item = seekLeaf(swept, limit, cursor); item != kNone) {
                visit(item);
            }
        }
    }

    /// Calls `visit(item)`, in the leaves' order, for those that are `wanted(box)`, as all nodes above them must be.
    template <class Wanted, class Visit>
    SCREE_HD void visitWhere(const Wanted& wanted, const Visit& visit) const {
        const auto past = [](u32 node) { return (node + 1) >> lowestBit(node + 1); };
        const u32 large = rootOfLarge();
        SCREE_ROLLED
        for (u32 node = 2; node != past(large);) {
            const TreeBox box = nodes[node];
            const bool enters = box.low.x <= box.high.x && wanted(box);
            if (enters && node >= firstLeaf) {
                visit(box.item);
            }
            node = enters && node < firstLeaf ? 2 * node : (past(node) == 3 ? large : past(node));
        }
    }

private:
    struct Cursor {
        u32 node;   ///< Zero at the end.
        u32 trail;  ///< A bit for each level above, set where a sibling is still to be seen.
        u32 nextRoot;
    };

    /// The lowest node that is above all large items. The way down to it is as long as the tree is deep.
    [[nodiscard]] SCREE_HD u32 rootOfLarge() const {
        return (firstLeaf + firstLeaf / 2) >> bitWidth(max(static_cast<u32>(*largeCount), 1U) - 1);
    }

    /// The next item, or kNone if this round has found none.
    SCREE_HD u32 seekLeaf(const SweptBox& swept, float limit, Cursor& cursor) const {
        const auto entryOf = [&](const TreeBox box) { return swept.entry(box.low, box.high, limit); };
        SCREE_ROLLED
        for (u32 step = 0; step < stepsPerRound && cursor.node != 0 && cursor.node < firstLeaf; ++step) {
            const u32 child = 2 * cursor.node;
            prefetchBelow(child);
            const float left = entryOf(nodes[child]);
            const float right = entryOf(nodes[child + 1]);
            const Cursor down{child + (right < left ? 1 : 0), cursor.trail << 1U | (max(left, right) < kFar ? 1 : 0),
                              cursor.nextRoot};
            cursor = min(left, right) < kFar ? down : after(cursor);
        }
        if (cursor.node < firstLeaf) {
            return kNone;
        }
        const TreeBox leaf = nodes[cursor.node];
        cursor = after(cursor);
        return entryOf(leaf) < kFar ? leaf.item : kNone;  // The limit may have fallen since its parent was passed.
    }

    /// A CPU thread has no others to run while it waits for a node, so it asks early for those two levels down.
    SCREE_HD void prefetchBelow([[maybe_unused]] u32 child) const {
#ifndef __CUDA_ARCH__
        for (u32 pair = 0; pair < 4 && 2 * child < firstLeaf; ++pair) {
            __builtin_prefetch(&nodes[4 * child + 2 * pair]);
        }
#endif
    }

    /// The nearest sibling that is still to be seen, or the next root.
    SCREE_HD static Cursor after(Cursor cursor) {
        const u32 up = lowestBit(cursor.trail | 1U << 31U);
        const bool isOver = cursor.trail == 0;
        return {isOver ? cursor.nextRoot : (cursor.node >> up) ^ 1U, isOver ? 0 : (cursor.trail >> up) ^ 1U,
                isOver ? 0 : cursor.nextRoot};
    }
};

}  // namespace scree
