#pragma once

// Turns a frame into instances: interpolated, culled, given a level of detail and sorted into batches. These are
// stages, so they run on either of the engine's executors.

#include <array>

#include "exec/sort_job.h"
#include "scree/frame.h"

namespace scree {

/// As shaders/common.glsl reads it.
struct alignas(16) Instance {
    Vec3 position;  ///< Relative to the eye.
    u32 colour;
    Rotation rotation;
    Vec3 core;
    float radius;
};

/// One draw call each. A "shade" batch is out of view, but may cast a shadow into it. A speck is so small
/// on screen that a point will do.
enum class Batch : u32 { Box, BoxShade, RoundFine, RoundMedium, RoundCoarse, RoundShade, Speck, Glass, Plane, Culled };
inline constexpr u32 kBatches = static_cast<u32>(Batch::Culled);

struct BatchRange {
    u32 begin = 0, end = 0;
};
using BatchRanges = std::array<BatchRange, kBatches + 1>;

/// Where the picture is taken from, and what its shadow map covers.
struct InstanceView {
    Vec3 eye;
    Axes camera;  ///< Right, up and forward.
    float tanHalfWidth, tanHalfHeight;
    float pixelsPerRadian;
    Axes sun;           ///< Its z points to the sun.
    Vec3 shadowCentre;  ///< Relative to the eye.
    float shadowRadius;
    float blend;  ///< From the previous pose at 0 to the current at 1.
};

struct InstanceJob {
    const FrameBody* bodies;
    u32 bodyCount;
    InstanceView view;
    u64* count;
    std::uint8_t* keys;
    u32* scratch;
    u32* order;
    BatchRange* ranges;
    Instance* instances;
};

/// Within a batch, higher bodies are drawn first: both the sun and the eye look down, so most later pixels fail early.
inline constexpr u32 kHeightBands = 25;

/// Walls tall enough to hide what they hold are drawn as glass, unless they were given a colour.
SCREE_HD bool isGlass(const FrameBody& body) {
    const Vec3 core = toVec3(body.coreHalfExtents);
    const bool isTallWall = body.motion == Motion::Static && core.y > 6 && core.y > 4 * lesser(core.x, core.z) &&
                            greater(core.x, core.z) > 3 * lesser(core.x, core.z);
    return body.colour == 0 ? isTallWall : body.colour >> 24U != 0xFFU;
}

SCREE_HD u32 colourOf(const FrameBody& body) {
    if (body.colour != 0) {
        return body.colour;
    }
    if (body.motion != Motion::Dynamic) {
        return body.motion == Motion::Static ? 0xFFB4B2ACU : 0xFF3C4654U;
    }
    // Eight colours, a byte of each in every word, so that none of it lives in local memory.
    constexpr u64 kRed = 0xE8F2E92A3DF0C45EU;
    constexpr u64 kGreen = 0x6FA2C49D6EE64AB4U;
    constexpr u64 kBlue = 0x4C5C648F96D244C4U;
    const u32 shift = scramble(body.current.idIndex + 1) % 8 * 8;
    return static_cast<u32>(0xFF000000U | (kRed >> shift & 255U) << 16U | (kGreen >> shift & 255U) << 8U |
                            (kBlue >> shift & 255U));
}

SCREE_HD Vec3 placeOf(const FrameBody& body, const InstanceView& view) {
    const Vec3 now = toVec3(body.current.position);
    return mad(toVec3(body.previous.position) - now, 1 - view.blend, now - view.eye);
}

SCREE_HD Batch batchOf(const FrameBody& body, Vec3 place, const InstanceView& view) {
    if (body.shape == ShapeType::Plane) {
        return Batch::Plane;
    }
    const float bound = length(toVec3(body.coreHalfExtents)) + body.radius;
    const Vec3 seen = view.camera.toLocal(place);
    const auto within = [&](float across, float tanHalf) {
        return magnitude(across) <= mad(seen.z, tanHalf, bound * root(mad(tanHalf, tanHalf, 1)));
    };
    const bool isBox = body.shape == ShapeType::Box;
    if (!within(seen.x, view.tanHalfWidth) || !within(seen.y, view.tanHalfHeight)) {
        const Vec3 lit = magnitude(view.sun.toLocal(place - view.shadowCentre));
        if (!(greater(lit.x, lit.y) <= view.shadowRadius + bound) || (isBox && isGlass(body))) {
            return Batch::Culled;
        }
        return isBox ? Batch::BoxShade : Batch::RoundShade;
    }
    constexpr float kSpeckPixels = 3;
    if (bound * view.pixelsPerRadian < kSpeckPixels * seen.z) {
        return Batch::Speck;
    }
    if (isBox) {
        return isGlass(body) ? Batch::Glass : Batch::Box;
    }
    constexpr float kFinePixels = 22;
    constexpr float kMediumPixels = 6;
    const float pixelsAtOneMetre = body.radius * view.pixelsPerRadian;
    if (pixelsAtOneMetre > kFinePixels * seen.z) {
        return Batch::RoundFine;
    }
    return pixelsAtOneMetre > kMediumPixels * seen.z ? Batch::RoundMedium : Batch::RoundCoarse;
}

struct BeginInstances {
    static constexpr const char* kName = "begin instances";
    InstanceJob job;

    SCREE_HD void operator()(u32 batch) const {
        job.ranges[batch] = {};
        if (batch == 0) {
            *job.count = job.bodyCount;
        }
    }
};

struct ClassifyBodies {
    static constexpr const char* kName = "classify bodies";
    InstanceJob job;

    SCREE_HD void operator()(u32 i) const {
        const FrameBody body = job.bodies[i];
        const float height = root(greater(body.current.position.y / job.view.shadowRadius, 0.0F));
        const auto band = static_cast<u32>(clamped((1 - 1.5F * height) * kHeightBands, 0.0F, kHeightBands - 1.0F));
        const auto batch = static_cast<u32>(batchOf(body, placeOf(body, job.view), job.view));
        job.keys[i] = static_cast<std::uint8_t>(batch * kHeightBands + band);
    }
};

struct BodiesByBatch {
    static constexpr const char* kName = "sort instances";
    using Item = u32;
    const std::uint8_t* keys;

    [[nodiscard]] SCREE_HD static Item input(u32 i) { return i; }
    [[nodiscard]] SCREE_HD u64 key(Item body) const { return keys[body]; }
    [[nodiscard]] SCREE_HD static u32 bits() { return bitWidth((kBatches + 1) * kHeightBands - 1); }
};

struct WriteInstances {
    static constexpr const char* kName = "write instances";
    InstanceJob job;

    SCREE_HD void operator()(u32 i) const {
        const u32 batch = batchAt(i);
        if (i == 0 || batchAt(i - 1) != batch) {
            job.ranges[batch].begin = i;
        }
        if (i + 1 == job.bodyCount || batchAt(i + 1) != batch) {
            job.ranges[batch].end = i + 1;
        }
        if (batch == kBatches) {
            return;
        }
        const FrameBody body = job.bodies[job.order[i]];
        const Quat from = toQuat(body.previous.rotation);
        const Quat to = toQuat(body.current.rotation);
        const Quat rotation = unit(from * ((1 - job.view.blend) * signOf(glm::dot(from, to))) + to * job.view.blend);
        job.instances[i] = {placeOf(body, job.view), colourOf(body), toRotation(rotation), toVec3(body.coreHalfExtents),
                            body.radius};
    }

    [[nodiscard]] SCREE_HD u32 batchAt(u32 i) const { return job.keys[job.order[i]] / kHeightBands; }
};

template <class Executor>
void buildInstances(Executor& run, const InstanceJob& job) {
    run.forEach(kBatches + 1, BeginInstances{job});
    run.forEach(job.bodyCount, ClassifyBodies{job});
    run.sort(SortJob<BodiesByBatch>{{job.keys}, {job.count, job.bodyCount}, job.scratch, job.order});
    run.forEach(job.bodyCount, WriteInstances{job});
}

}  // namespace scree
