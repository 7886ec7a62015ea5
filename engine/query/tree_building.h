#pragma once

// The stages that build a BoxTree over the bodies, in their order.

#include "exec/scratch_arena.h"
#include "exec/shared_bounds.h"
#include "exec/sort_job.h"
#include "rigid/store/body_arrays.h"
#include "spatial/box_tree.h"
#include "spatial/hilbert_curve.h"

namespace scree {

/// What the first stages find out about the bodies as a whole. It starts as zeros.
struct TreeStatistics {
    AtomicBounds centres;
    u64 planes;
    u64 octaves;  ///< The sum of the bodies' octaveOf.
    u64 large;
};

/// The logarithm of a body's size, to base 2.
SCREE_HD u32 octaveOf(const BodyShapeData& shapeData) {
    return bitWidth(static_cast<u32>(clamp((largest(shapeData.core) + shapeData.radius) * 8192, 1.0F, 4e9F)));
}

/// For each body.
struct MeasureBodies {
    static constexpr const char* kName = "measure bodies";
    BodyArrays bodies;
    TreeStatistics* statistics;
    List<u32> planes;

    SCREE_HD void operator()(u32 slot) const {
        const Transform transform = bodies.transform[slot];
        const BodyShapeData shapeData = bodies.shapeData[slot];
        if (shapeData.shape == ShapeType::Plane) {
            planes.append(slot);
        } else if (isValid(transform, bodies.velocity[slot])) {
            statistics->centres.include(toVec3(transform.position), toVec3(transform.position));
        }
        fetchAdd(statistics->octaves, u64{octaveOf(shapeData)});
    }
};

/// For each body. The large ones come after all the others.
struct IndexAlongCurve {
    static constexpr const char* kName = "index along curve";
    BodyArrays bodies;
    u32 bodyCount;
    TreeStatistics* statistics;
    u64* curveIndices;

    SCREE_HD void operator()(u32 slot) const {
        constexpr u32 kOctavesAboveUsual = 3;
        constexpr float kLast = (1U << kCurveBits) - 1;
        const AtomicBounds& bounds = statistics->centres;
        const float scale = kLast / max(largest(bounds.high() - bounds.low()), 1e-6F);
        const Vec3 cell = (toVec3(bodies.transform[slot].position) - bounds.low()) * scale;
        const auto whole = [](float along) { return static_cast<u32>(clamp(along, 0.0F, float{kLast})); };
        const bool isLarge = u64{octaveOf(bodies.shapeData[slot])} * bodyCount >
                             statistics->octaves + u64{kOctavesAboveUsual} * bodyCount;
        if (isLarge) {
            tally(statistics->large);
        }
        curveIndices[slot] =
            (isLarge ? u64{1} << 3 * kCurveBits : 0) | hilbertIndex(whole(cell.x), whole(cell.y), whole(cell.z));
    }
};

struct SlotsAlongCurve {
    static constexpr const char* kName = "sort along curve";
    using Item = u32;
    const u64* curveIndices;

    [[nodiscard]] SCREE_HD static Item input(u32 i) { return i; }
    [[nodiscard]] SCREE_HD u64 key(Item slot) const { return curveIndices[slot]; }
    [[nodiscard]] SCREE_HD static u32 bits() { return 3 * kCurveBits + 1; }
};

/// For each leaf.
struct FillLeaves {
    static constexpr const char* kName = "fill leaves";
    BodyArrays bodies;
    const u32* sortedSlots;
    u32 bodyCount;
    BoxTree tree;

    SCREE_HD void operator()(u32 i) const {
        TreeBox leaf;
        const u32 middle = tree.firstLeaf / 2;
        const u32 small = bodyCount - static_cast<u32>(*tree.largeCount);
        const u32 rank = i < middle ? i : small + (i - middle);
        if (rank < (i < middle ? small : bodyCount)) {
            const u32 slot = sortedSlots[rank];
            const BodyShapeData shapeData = bodies.shapeData[slot];
            const Transform transform = bodies.transform[slot];
            if (shapeData.shape != ShapeType::Plane && isValid(transform, bodies.velocity[slot])) {
                const auto [centre, half] = bodies.extentOf(slot);
                const Vec3 padded = half + mad(1e-4F, largest(half), 3e-7F * largest(abs(centre)));
                leaf = {centre - padded, slot, centre + padded, 0};
            }
        }
        tree.nodes[tree.firstLeaf + i] = leaf;
    }
};

/// The task that builds the tree. Its `statistics` must be zeros.
struct BuildBodyTree {
    BodyArrays bodies;  ///< From BodyManager::arrays, so `count.capacity` is the number of bodies.
    TreeStatistics* statistics;
    BoxTree tree;
    ScratchArena& scratch;

    template <class Executor>
    void operator()(Executor& run) const {
        const ScratchArena::Scope scope(scratch);
        const u32 count = bodies.count.capacity;
        auto* curveIndices = scratch.take<u64>(count);
        auto* sortedSlots = scratch.take<u32>(count);
        run.forEach(count, MeasureBodies{bodies, statistics, tree.unbounded});
        run.forEach(count, IndexAlongCurve{bodies, count, statistics, curveIndices});
        run.sort(SortJob<SlotsAlongCurve>{{curveIndices}, bodies.count, scratch.take<u32>(count), sortedSlots});
        run.forEach(tree.firstLeaf, FillLeaves{bodies, sortedSlots, count, tree});
        fitInnerNodes(run, tree);
    }
};

}  // namespace scree
