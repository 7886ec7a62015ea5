#pragma once

// The stages that build a BodyTree, in their order.

#include "collision/body_tree.h"
#include "exec/shared_bounds.h"

namespace scree {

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

/// What the first stages find out about the bodies as a whole. It starts as zeros.
struct TreeCensus {
    SharedBounds centres;
    u64 planes;
    u64 octaves;  ///< The sum of the bodies' octaveOf.
    u64 large;
};

SCREE_HD u32 octaveOf(const Surface& surface) {
    return bitWidth(static_cast<u32>(clamp((largest(surface.core) + surface.radius) * 8192, 1.0F, 4e9F)));
}

/// For each body.
struct TakeCensus {
    static constexpr const char* kName = "take census";
    BodyArrays bodies;
    TreeCensus* census;
    List<u32> planes;

    SCREE_HD void operator()(u32 slot) const {
        const Transform transform = bodies.transform[slot];
        const Surface surface = bodies.surface[slot];
        if (surface.shape == ShapeType::Plane) {
            planes.append(slot);
        } else if (isSound(transform, bodies.velocity[slot])) {
            census->centres.include(toVec3(transform.position), toVec3(transform.position));
        }
        sharedAdd(census->octaves, u64{octaveOf(surface)});
    }
};

/// For each body. The large ones come after all the others.
struct PlaceOnCurve {
    static constexpr const char* kName = "place on curve";
    BodyArrays bodies;
    u32 bodyCount;
    TreeCensus* census;
    u64* places;

    SCREE_HD void operator()(u32 slot) const {
        constexpr u32 kOctavesAboveUsual = 3;
        constexpr float kLast = (1U << kCurveBits) - 1;
        const SharedBounds& bounds = census->centres;
        const float scale = kLast / max(largest(bounds.high() - bounds.low()), 1e-6F);
        const Vec3 cell = (toVec3(bodies.transform[slot].position) - bounds.low()) * scale;
        const auto whole = [](float along) { return static_cast<u32>(clamp(along, 0.0F, float{kLast})); };
        const bool isLarge =
            u64{octaveOf(bodies.surface[slot])} * bodyCount > census->octaves + u64{kOctavesAboveUsual} * bodyCount;
        if (isLarge) {
            tally(census->large);
        }
        places[slot] =
            (isLarge ? u64{1} << 3 * kCurveBits : 0) | hilbertPlace(whole(cell.x), whole(cell.y), whole(cell.z));
    }
};

struct SlotsAlongCurve {
    static constexpr const char* kName = "sort along curve";
    using Item = u32;
    const u64* places;

    [[nodiscard]] SCREE_HD static Item input(u32 i) { return i; }
    [[nodiscard]] SCREE_HD u64 key(Item slot) const { return places[slot]; }
    [[nodiscard]] SCREE_HD static u32 bits() { return 3 * kCurveBits + 1; }
};

/// For each leaf.
struct FillLeaves {
    static constexpr const char* kName = "fill leaves";
    BodyArrays bodies;
    const u32* sortedSlots;
    u32 bodyCount;
    BodyTree tree;

    SCREE_HD void operator()(u32 i) const {
        TreeBox leaf;
        const u32 middle = tree.firstLeaf / 2;
        const u32 small = bodyCount - static_cast<u32>(*tree.largeCount);
        const u32 place = i < middle ? i : small + (i - middle);
        if (place < (i < middle ? small : bodyCount)) {
            const u32 slot = sortedSlots[place];
            const Surface surface = bodies.surface[slot];
            const Transform transform = bodies.transform[slot];
            if (surface.shape != ShapeType::Plane && isSound(transform, bodies.velocity[slot])) {
                const Vec3 centre = bodies.centreOf(slot, transform);
                const Vec3 half = spanOf(axesOf(toQuat(transform.rotation)), surface.core) + surface.radius;
                const Vec3 padded = half + mad(1e-4F, largest(half), 3e-7F * largest(abs(centre)));
                leaf = {centre - padded, slot, centre + padded, 0};
            }
        }
        tree.nodes[tree.firstLeaf + i] = leaf;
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

}  // namespace scree
