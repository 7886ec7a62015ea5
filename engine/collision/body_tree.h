#pragma once

// A bounding volume hierarchy over the bodies as they stand, for queries. Its leaves lie along a Hilbert curve, any
// stretch of which is compact, so the tree above them can be complete: node n has the children 2n and 2n + 1. A walk
// then finds its way back by arithmetic, and goes front to back with no stack.
//
// Bodies far above the usual size have the second half of the leaves. Among the rest, a wall would swell every box
// above it, and most walks would go down to it for nothing.

#include "collision/collider.h"

namespace scree {

struct alignas(16) TreeBox {
    Vec3 low{kFar};
    u32 slot = kNone;  ///< Of a leaf's body.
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

struct BodyTree {
    TreeBox* nodes;    ///< Node 2 is above the usual bodies, and node 3 above the large.
    u32 firstLeaf;     ///< A power of two, and the number of leaves.
    List<u32> planes;  ///< No box holds them, so every walk meets them.
    const u64* largeCount;
    /// The lanes of a warp visit their bodies together, and one that has found its own waits this long for the others.
    u32 stepsPerRound;

    /// Calls `visit(slot)` for the bodies on the way, the nearer ones first. It may lower `limit`.
    template <class Visit>
    SCREE_HD void walk(const SweptBox& swept, const float& limit, const Visit& visit) const {
        // The large bodies come first, from the lowest node that is above them all.
        const auto large = static_cast<u32>(*largeCount);
        Place place{large == 0 ? 2 : (firstLeaf + firstLeaf / 2) >> bitWidth(large - 1), 0, large == 0 ? 0U : 2U};
        u32 planesLeft = planes.count().get();
        SCREE_ROLLED
        while (planesLeft > 0 || place.node != 0) {
            const u32 slot = planesLeft > 0 ? planes[--planesLeft] : seekLeaf(swept, limit, place);
            if (slot != kNone) {
                visit(slot);
            }
        }
    }

private:
    struct Place {
        u32 node;   ///< Zero at the end.
        u32 trail;  ///< A bit for each level above, set where a sibling is still to be seen.
        u32 nextRoot;
    };

    /// The next body, or kNone if this round has found none.
    SCREE_HD u32 seekLeaf(const SweptBox& swept, float limit, Place& place) const {
        const auto entryOf = [&](const TreeBox box) { return swept.entry(box.low, box.high, limit); };
        SCREE_ROLLED
        for (u32 step = 0; step < stepsPerRound && place.node != 0 && place.node < firstLeaf; ++step) {
            const u32 child = 2 * place.node;
            const float left = entryOf(nodes[child]);
            const float right = entryOf(nodes[child + 1]);
            const Place down{child + (right < left ? 1 : 0), place.trail << 1U | (max(left, right) < kFar ? 1 : 0),
                             place.nextRoot};
            place = min(left, right) < kFar ? down : after(place);
        }
        if (place.node < firstLeaf) {
            return kNone;
        }
        const TreeBox leaf = nodes[place.node];
        place = after(place);
        return entryOf(leaf) < kFar ? leaf.slot : kNone;  // The limit may have fallen since its parent was passed.
    }

    /// The nearest sibling that is still to be seen, or the next root.
    SCREE_HD static Place after(Place place) {
        const u32 up = lowestBit(place.trail | 1U << 31U);
        const bool isOver = place.trail == 0;
        return {isOver ? place.nextRoot : (place.node >> up) ^ 1U, isOver ? 0 : (place.trail >> up) ^ 1U,
                isOver ? 0 : place.nextRoot};
    }
};

}  // namespace scree
