#pragma once

// Occlusion culling. Most of a heap is hidden both from the eye and from the sun, and leaving that out changes no
// pixel.

#include "exec/wide_access.h"
#include "render/transfer/instances.h"

namespace scree {

struct ClearOcclusion {
    static constexpr const char* kName = "clear occlusion";
    u32* cells;

    SCREE_HD void operator()(u32 i) const { cells[i] = 0; }
};

struct OcclusionStage {
    const InstanceJob& job;

    SCREE_HD static bool takesPart(const FrameBody& body, u32 slot) {
        return slot != kCulledSlot && body.shape != ShapeType::Plane && !isSeeThrough(body);
    }

    [[nodiscard]] SCREE_HD const SampleGrid& gridOf(u32 viewer) const {
        return viewer == 0 ? job.view.ofEye : job.view.ofSun;
    }
    [[nodiscard]] SCREE_HD OcclusionMap mapOf(u32 viewer) const {
        return {gridOf(viewer), job.occlusion + (viewer == 0 ? 0 : job.view.ofEye.cells())};
    }

    /// A box that lies within what GL draws of the body, or if `kIsOuter`, one around it. It may have a negative size.
    template <bool kIsOuter>
    [[nodiscard]] SCREE_HD SeenBox boxOf(const FrameBody& body, u32 slot, const SampleGrid& grid) const {
        // The coarsest mesh of a ball has its faces at 0.81 radii, and this is the cube within those.
        constexpr float kCubeInBall = 0.46F;
        const Vec3 core = toVec3(body.coreHalfExtents);
        const float bound = length(core) + body.radius;
        const Vec3 centre = grid.axes.toLocal(placeOf(body, job.view) - grid.origin);
        const float slack = (kIsOuter ? 1.0F : -1.0F) * grid.slack * grid.spacingAt(centre.z + bound);
        if (slot == slotOf(Batch::Point)) {  // As in shaders/point.vert. GL draws none smaller than a pixel.
            const float width = mad(0.8F, core.x + core.y + core.z, 1.77F * body.radius);
            const float half = mad(0.5F, max(width, kIsOuter ? grid.spacingAt(centre.z) : 0), slack);
            return {centre, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {half, half, max(slack, 0.0F)}};
        }
        const Axes own = axesOf(rotationOf(body, job.view));
        const Vec3 half =
            body.model != 0 ? Vec3(kIsOuter ? bound : 0) : core + body.radius * (kIsOuter ? 1 : kCubeInBall);
        return {centre, {grid.axes.toLocal(own.x), grid.axes.toLocal(own.y), grid.axes.toLocal(own.z)}, half + slack};
    }
};

/// For each body.
struct DrawOccluders : OcclusionStage {
    static constexpr const char* kName = "draw occluders";

    SCREE_HD void operator()(u32 fromEnd) const {
        // Later bodies mostly lie on earlier ones, and what is drawn first spares the work of what lies behind it.
        const u32 i = job.bodyCount - 1 - fromEnd;
        const FrameBody body = loadWide(job.bodies[i]);
        const u32 slot = job.keys[i] / kHeightBands;
        SCREE_ROLLED
        for (u32 viewer = 0; viewer < 2 && takesPart(body, slot); ++viewer) {
            if (const SeenBox box = boxOf<false>(body, slot, gridOf(viewer)); smallest(box.half) >= 0) {
                mapOf(viewer).draw(box);
            }
        }
    }
};

/// For each of the eye's tiles, and then the sun's.
struct SumUpTiles : OcclusionStage {
    static constexpr const char* kName = "sum up tiles";

    SCREE_HD void operator()(u32 i) const {
        const u32 ofEye = job.view.ofEye.tiles();
        mapOf(i < ofEye ? 0 : 1).sumUp(i < ofEye ? i : i - ofEye);
    }
};

/// For each body.
struct CullHidden : OcclusionStage {
    static constexpr const char* kName = "cull hidden";

    SCREE_HD void operator()(u32 i) const {
        const FrameBody body = loadWide(job.bodies[i]);
        const u32 slot = job.keys[i] / kHeightBands;
        if (!takesPart(body, slot)) {
            return;
        }
        const bool isPoint = slot == slotOf(Batch::Point);
        u32 viewers = 0;
        SCREE_ROLLED
        for (u32 viewer = 0; viewer < 2 && (viewers == 0 || isPoint); ++viewer) {
            viewers |= mapOf(viewer).shows(boxOf<true>(body, slot, gridOf(viewer))) ? 1U << viewer : 0;
        }
        job.keys[i] = slotFor(slot, viewers) * kHeightBands + job.keys[i] % kHeightBands;
    }

private:
    /// `viewers` has a bit for the eye and then one for the sun, if they may see the body. Round bodies and models keep
    /// their batch, since their shadows would change with their level of detail.
    SCREE_HD static u32 slotFor(u32 slot, u32 viewers) {
        constexpr u32 kEye = 1, kSun = 2;
        if (viewers == 0) {
            return kCulledSlot;
        }
        if (slot == slotOf(Batch::Point) && viewers != (kEye | kSun)) {
            return slotOf(viewers == kEye ? Batch::PointInShade : Batch::PointShadowOnly);
        }
        return slot == slotOf(Batch::Box) && viewers == kSun ? slotOf(Batch::BoxShadowOnly) : slot;
    }
};

}  // namespace scree
