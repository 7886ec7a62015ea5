#pragma once

// A bounding volume hierarchy over boxes, for queries. Its leaves lie along a Hilbert curve, any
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
    u32 unused = 0;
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
    TreeBox* nodes;       ///< Node 2 is above the usual items, and node 3 above the large.
    u32 firstLeaf;        ///< A power of two, and the number of leaves.
    List<u32> unbounded;  ///< Items that no box holds, which every walk visits.
    const u64* largeCount;
    /// The lanes of a warp visit their items together. One that has found its next waits this many steps for the rest.
    u32 stepsPerRound;

    /// Calls `visit(item)` for the items on the way, the nearer ones first. It may lower `limit`.
    template <class Visit>
    SCREE_HD void walk(const SweptBox& swept, const float& limit, const Visit& visit) const {
        // The large items come first, from the lowest node that is above them all.
        const auto large = static_cast<u32>(*largeCount);
        Cursor cursor{large == 0 ? 2 : (firstLeaf + firstLeaf / 2) >> bitWidth(large - 1), 0, large == 0 ? 0U : 2U};
        u32 unboundedLeft = unbounded.count().get();
        SCREE_ROLLED
        while (unboundedLeft > 0 || cursor.node != 0) {
            const u32 item = unboundedLeft > 0 ? unbounded[--unboundedLeft] : seekLeaf(swept, limit, cursor);
            if (item != kNone) {
                visit(item);
            }
        }
    }

private:
    struct Cursor {
        u32 node;   ///< Zero at the end.
        u32 trail;  ///< A bit for each level above, set where a sibling is still to be seen.
        u32 nextRoot;
    };

    /// The next item, or kNone if this round has found none.
    SCREE_HD u32 seekLeaf(const SweptBox& swept, float limit, Cursor& cursor) const {
        const auto entryOf = [&](const TreeBox box) { return swept.entry(box.low, box.high, limit); };
        SCREE_ROLLED
        for (u32 step = 0; step < stepsPerRound && cursor.node != 0 && cursor.node < firstLeaf; ++step) {
            const u32 child = 2 * cursor.node;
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

    /// The nearest sibling that is still to be seen, or the next root.
    SCREE_HD static Cursor after(Cursor cursor) {
        const u32 up = lowestBit(cursor.trail | 1U << 31U);
        const bool isOver = cursor.trail == 0;
        return {isOver ? cursor.nextRoot : (cursor.node >> up) ^ 1U, isOver ? 0 : (cursor.trail >> up) ^ 1U,
                isOver ? 0 : cursor.nextRoot};
    }
};

/// For each node of one level, from the lowest level up.
struct JoinBoxes {
    static constexpr const char* kName = "join boxes";
    TreeBox* nodes;
    u32 first;

    SCREE_HD void operator()(u32 i) const {
        const u32 child = 2 * (first + i);
        const TreeBox left = nodes[child];
        const TreeBox right = nodes[child + 1];
        nodes[first + i] = {min(left.low, right.low), kNone, max(left.high, right.high), 0};
    }
};

/// Fits the boxes above the leaves, which must have been filled.
template <class Executor>
void fitInnerNodes(Executor& run, const BoxTree& tree) {
    for (u32 first = tree.firstLeaf / 2; first > 2; first /= 2) {  // No walk looks at a root's own box.
        run.forEach(first, JoinBoxes{tree.nodes, first});
    }
}

}  // namespace scree
