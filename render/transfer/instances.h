#pragma once

// Instances, their batches, and which of those a body is drawn in.

#include <array>

#include "render/fluid/fluid_look.h"
#include "render/transfer/colours.h"
#include "render/transfer/occlusion_map.h"

namespace scree {

/// As shaders/common.glsl reads it.
struct alignas(16) Instance {
    Vec3 position;  ///< Relative to the eye.
    u32 colour;
    Rotation rotation;
    Vec3 core;     ///< The half extents of a box, which `radius` rounds off, as in FrameBody.
    float radius;  ///< A model has none. For a point that stands for one, this is minus the model's number.
};

/// One draw call each. A ShadowOnly batch is out of view or hidden, but may cast a shadow that shows. A Point is a body
/// so small on screen that one GL point will do, and one InShade is hidden from the sun.
enum class Batch : u32 {
    Box,
    BoxShadowOnly,
    RoundFine,
    RoundMedium,
    RoundCoarse,
    RoundShadowOnly,
    Point,
    PointShadowOnly,
    PointInShade,
    Plane,
    BoxOutline,
    RoundOutline,
    PlaneOutline,
    TranslucentBox,
    TranslucentRound,
    Culled
};
inline constexpr u32 kCulledSlot = static_cast<u32>(Batch::Culled);

/// Each model has batches of its own.
enum class ModelBatch : u32 { Fine, Medium, Coarse, Translucent, Outline };
inline constexpr u32 kBatchesPerModel = 5;
/// The largest radius on the screen at which a model is drawn at each of its lesser levels of detail.
inline constexpr float kMediumModelPixels = 120;
inline constexpr float kCoarseModelPixels = 22;

/// A slot is a batch's place among the ranges: first each Batch, and then those of the models. `model` counts from 1,
/// as in FrameBody.
SCREE_HD u32 slotOfModel(u32 model, ModelBatch batch) {
    return kCulledSlot + 1 + kBatchesPerModel * (model - 1) + static_cast<u32>(batch);
}

struct BatchRange {
    u32 begin = 0, end = 0;
};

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
    Vec3 cutNormal;
    float cutOffset;
    u32 selectedIndex, viewerIndex;
    float fullScale;
    u32 selectedSerial;
    float nearPlane;
    FluidLook fluidLook;
    SampleGrid ofEye, ofSun;
};

struct InstanceJob {
    const FrameBody* bodies;
    u32 bodyCount;
    InstanceView view;
    u64* count;
    u32* keys;
    u32* scratch;
    u32* order;
    BatchRange* ranges;
    Instance* instances;
    u32 rangeCount;
    Gauge gauge;
    u32* occlusion;  ///< The cells of the eye's OcclusionMap, and then the sun's. Null if hidden bodies are drawn too.
};

/// Within a batch, higher bodies are drawn first: both the sun and the eye look down, so later pixels fail the depth
/// test. With this many bands, the sort key of a scene without models fits in one byte.
inline constexpr u32 kHeightBands = 256 / (kCulledSlot + 1);

/// Relative to the eye.
SCREE_HD Vec3 placeBetween(Float3 previous, Float3 current, const InstanceView& view) {
    const Vec3 now = toVec3(current);
    return mad(toVec3(previous) - now, 1 - view.blend, now - view.eye);
}

SCREE_HD Vec3 placeOf(const FrameBody& body, const InstanceView& view) {
    return placeBetween(body.previous.position, body.current.position, view);
}

/// Whether some of a ball may be seen. `place` is relative to the eye.
SCREE_HD bool isInView(Vec3 place, float radius, const InstanceView& view) {
    const Vec3 seen = view.camera.toLocal(place);
    const auto within = [&](float across, float tanHalf) {
        return abs(across) <= mad(seen.z, tanHalf, radius * sqrt(mad(tanHalf, tanHalf, 1)));
    };
    return within(seen.x, view.tanHalfWidth) && within(seen.y, view.tanHalfHeight);
}

SCREE_HD Quat rotationOf(const FrameBody& body, const InstanceView& view) {
    const Quat from = toQuat(body.previous.rotation);
    const Quat to = toQuat(body.current.rotation);
    return unit(from * ((1 - view.blend) * signOf(glm::dot(from, to))) + to * view.blend);
}

SCREE_HD u32 slotOf(Batch batch) {
    return static_cast<u32>(batch);
}

/// The slot of an outline or of glass, neither of which has levels of detail.
SCREE_HD u32 seeThroughSlot(const FrameBody& body) {
    const bool isOutline = body.finish == Finish::Outline;
    if (body.model != 0) {
        return slotOfModel(body.model, isOutline ? ModelBatch::Outline : ModelBatch::Translucent);
    }
    if (body.shape == ShapeType::Box) {
        return slotOf(isOutline ? Batch::BoxOutline : Batch::TranslucentBox);
    }
    return slotOf(isOutline ? Batch::RoundOutline : Batch::TranslucentRound);
}

SCREE_HD bool isSeeThrough(const FrameBody& body) {
    return body.finish == Finish::Outline || isTranslucent(body.colour);
}

SCREE_HD u32 slotOutOfView(const FrameBody& body, float bound, Vec3 place, const InstanceView& view) {
    const Vec3 lit = abs(view.sun.toLocal(place - view.shadowCentre));
    if (!(max(lit.x, lit.y) <= view.shadowRadius + bound) || isSeeThrough(body)) {
        return slotOf(Batch::Culled);
    }
    if (body.model != 0) {
        return slotOfModel(body.model, bound > 0.05F * view.shadowRadius ? ModelBatch::Fine : ModelBatch::Coarse);
    }
    return slotOf(body.shape == ShapeType::Box ? Batch::BoxShadowOnly : Batch::RoundShadowOnly);
}

SCREE_HD u32 slotInView(const FrameBody& body, float bound, float metresPerPixel) {
    constexpr float kPointPixels = 3;
    constexpr float kFinePixels = 22;
    constexpr float kMediumPixels = 6;
    if (isSeeThrough(body)) {
        return seeThroughSlot(body);
    }
    if (bound < kPointPixels * metresPerPixel) {
        return slotOf(Batch::Point);
    }
    if (body.model != 0) {
        const ModelBatch lesser = bound > kCoarseModelPixels * metresPerPixel ? ModelBatch::Medium : ModelBatch::Coarse;
        return slotOfModel(body.model, bound > kMediumModelPixels * metresPerPixel ? ModelBatch::Fine : lesser);
    }
    if (body.shape == ShapeType::Box) {
        return slotOf(Batch::Box);
    }
    if (body.radius > kFinePixels * metresPerPixel) {
        return slotOf(Batch::RoundFine);
    }
    return slotOf(body.radius > kMediumPixels * metresPerPixel ? Batch::RoundMedium : Batch::RoundCoarse);
}

/// The slot in which the body is drawn. `place` is its position relative to the eye.
SCREE_HD u32 slotOf(const FrameBody& body, Vec3 place, const InstanceView& view) {
    if (body.shape == ShapeType::Plane) {
        if (body.finish == Finish::Outline) {
            return slotOf(Batch::PlaneOutline);
        }
        return slotOf(isGlass(body) ? Batch::Culled : Batch::Plane);
    }
    const bool isCutAway = (body.motion == Motion::Dynamic || body.frozen) &&
                           dot(toVec3(body.current.position), view.cutNormal) > view.cutOffset;
    if (isCutAway || body.current.idIndex == view.viewerIndex) {
        return slotOf(Batch::Culled);
    }
    const float bound = length(toVec3(body.coreHalfExtents)) + body.radius;
    return isInView(place, bound, view) ? slotInView(body, bound, dot(view.camera.z, place) / view.pixelsPerRadian)
                                        : slotOutOfView(body, bound, place, view);
}

/// Launches nothing for a count of zero.
template <class Executor, class Stage>
void forAny(Executor& run, u32 count, const Stage& stage) {
    if (count > 0) {
        run.forEach(count, stage);
    }
}

}  // namespace scree
