#pragma once

// A bounding volume hierarchy over the bodies as they stand, for queries. Its leaves lie along a Hilbert curve, any
// stretch of which is compact, so the tree above them can be complete: node n has the children 2n and 2n + 1. A walk
// then finds its way back by arithmetic, and goes front to back with no stack.

#include "collision/collider.h"
#include "exec/shared_bounds.h"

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
        const float enters = greater(largest(pick(toLow, toHigh)), 0.0F);
        return enters <= lesser(smallest(pick(toHigh, toLow)), limit) * kRounding ? enters : kFar;
    }

private:
    SCREE_HD static float rateOf(float step) { return signOf(step) / greater(magnitude(step), 1e-20F); }

    Vec3 front_, back_, rate_;
};

struct BodyTree {
    TreeBox* nodes;    ///< The root is node 1.
    u32 firstLeaf;     ///< A power of two, and the number of leaves.
    List<u32> planes;  ///< No box holds them, so every walk meets them.

    /// Calls `visit(slot)` for the bodies on the way, the nearer ones first. It may lower `limit`.
    template <class Visit>
    SCREE_HD void walk(const SweptBox& swept, const float& limit, const Visit& visit) const {
        Place place{1, 0};
        u32 planesLeft = planes.count().get();
        SCREE_ROLLED
        while (true) {
            const u32 slot = planesLeft > 0 ? planes[--planesLeft] : nextLeaf(swept, limit, place);
            if (slot == kNone) {
                return;
            }
            visit(slot);
        }
    }

private:
    struct Place {
        u32 node;   ///< Zero at the end.
        u32 trail;  ///< A bit for each level above, set where a sibling is still to be seen.
    };

    SCREE_HD u32 nextLeaf(const SweptBox& swept, float limit, Place& place) const {
        const auto entryOf = [&](const TreeBox& box) { return swept.entry(box.low, box.high, limit); };
        u32 slot = kNone;
        SCREE_ROLLED
        while (slot == kNone && place.node != 0) {
            if (place.node >= firstLeaf) {
                const TreeBox leaf = nodes[place.node];
                slot = entryOf(leaf) < kFar ? leaf.slot : kNone;
            } else {
                const u32 child = 2 * place.node;
                const float left = entryOf(TreeBox(nodes[child]));
                const float right = entryOf(TreeBox(nodes[child + 1]));
                if (lesser(left, right) < kFar) {
                    place = {child + (right < left ? 1 : 0), place.trail << 1U | (greater(left, right) < kFar ? 1 : 0)};
                    continue;
                }
            }
            const u32 up = lowestBit(place.trail | 1U << 31U);
            place = {place.trail == 0 ? 0 : (place.node >> up) ^ 1U, (place.trail >> up) ^ 1U};
        }
        return slot;
    }
};

inline constexpr u32 kCurveBits = 18;  ///< Along each axis: enough that a body far astray leaves the rest apart.

/// The place of a cell along the curve, after Skilling, "Programming the Hilbert curve" (2004).
SCREE_HD u64 hilbertPlace(u32 x, u32 y, u32 z) {
    for (u32 bit = 1U << (kCurveBits - 1); bit > 1; bit /= 2) {
        const auto fold = [&](u32& axis) {
            const bool reflects = (axis & bit) != 0;
            const u32 swapped = reflects ? 0 : (x ^ axis) & (bit - 1);
            axis ^= swapped;
            x ^= reflects ? bit - 1 : swapped;
        };
        fold(x);
        fold(y);
        fold(z);
    }
    u64 place = 0;
    for (u32 bit = kCurveBits; bit-- > 0;) {
        place = place << 3U | (x >> bit & 1U) << 2U | (y >> bit & 1U) << 1U | (z >> bit & 1U);
    }
    for (u32 shift = 1; shift < 64; shift *= 2) {  // Undoes the Gray code.
        place ^= place >> shift;
    }
    return place;
}

/// For each body.
struct BoundCentres {
    static constexpr const char* kName = "bound centres";
    BodyArrays bodies;
    SharedBounds* bounds;
    List<u32> planes;

    SCREE_HD void operator()(u32 slot) const {
        const Transform transform = bodies.transform[slot];
        if (bodies.surface[slot].shape == ShapeType::Plane) {
            planes.append(slot);
        } else if (isSound(transform, bodies.velocity[slot])) {
            bounds->include(toVec3(transform.position), toVec3(transform.position));
        }
    }
};

/// For each body.
struct PlaceOnCurve {
    static constexpr const char* kName = "place on curve";
    const Transform* transforms;
    const SharedBounds* bounds;
    u64* places;

    SCREE_HD void operator()(u32 slot) const {
        constexpr float kLast = (1U << kCurveBits) - 1;
        const float scale = kLast / greater(largest(bounds->high() - bounds->low()), 1e-6F);
        const Vec3 cell = (toVec3(transforms[slot].position) - bounds->low()) * scale;
        const auto whole = [](float along) { return static_cast<u32>(clamped(along, 0.0F, float{kLast})); };
        places[slot] = hilbertPlace(whole(cell.x), whole(cell.y), whole(cell.z));
    }
};

struct SlotsAlongCurve {
    static constexpr const char* kName = "sort along curve";
    using Item = u32;
    const u64* places;

    [[nodiscard]] SCREE_HD static Item input(u32 i) { return i; }
    [[nodiscard]] SCREE_HD u64 key(Item slot) const { return places[slot]; }
    [[nodiscard]] SCREE_HD static u32 bits() { return 3 * kCurveBits; }
};

/// For each leaf.
struct FillLeaves {
    static constexpr const char* kName = "fill leaves";
    BodyArrays bodies;
    const u32* sortedSlots;
    u32 bodyCount;
    TreeBox* leaves;

    SCREE_HD void operator()(u32 i) const {
        TreeBox leaf;
        if (i < bodyCount) {
            const u32 slot = sortedSlots[i];
            const Surface surface = bodies.surface[slot];
            const Transform transform = bodies.transform[slot];
            if (surface.shape != ShapeType::Plane && isSound(transform, bodies.velocity[slot])) {
                const Vec3 centre = bodies.centreOf(slot, transform);
                const Vec3 half = spanOf(axesOf(toQuat(transform.rotation)), surface.core) + surface.radius;
                const Vec3 padded = half + mad(1e-4F, largest(half), 3e-7F * largest(magnitude(centre)));
                leaf = {centre - padded, slot, centre + padded, 0};
            }
        }
        leaves[i] = leaf;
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
        nodes[first + i] = {lesser(left.low, right.low), kNone, greater(left.high, right.high), 0};
    }
};

}  // namespace scree
