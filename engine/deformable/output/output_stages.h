#pragma once

// The stages that fill a frame with the deformables' points, that bound them, and that cast rays at them.

#include "collision/point_distance.h"
#include "collision/ray_cast.h"
#include "deformable/objects.h"
#include "exec/shared_bounds.h"
#include "query/query_stage.h"

namespace scree::soft {

/// For each point.
struct PublishPoints {
    static constexpr const char* kName = "publish points";
    DeformableArrays all;
    const Position* previous;
    const AtomicMaximum* strains;  ///< Null unless they are the gauge.
    FramePoint* points;
    Gauge gauge;
    u32 stepsToSleep;

    SCREE_HD void operator()(u32 i) const {
        const Position position = all.positions[i];
        const float strain = strains == nullptr ? 0 : strains[i].get();
        float value = gauge == Gauge::Island ? static_cast<float>(position.object) : strain;
        if (gauge == Gauge::Speed) {
            value = length(all.histories[i].meanVelocity);
        } else if (gauge == Gauge::Sleep && stepsToSleep > 0) {
            const ObjectState& state = all.states[position.object];
            value = state.stepsAsleep > 0 ? 2 : static_cast<float>(state.calmSteps) / static_cast<float>(stepsToSleep);
        }
        points[i] = {toFloat3(previous[i].high), strain, toFloat3(position.high), value};
    }
};

/// For each element.
struct PublishElements {
    static constexpr const char* kName = "publish elements";
    DeformableArrays all;
    AtomicMaximum* strains;  ///< By point. Null unless they are wanted.
    u32* torn;               ///< Null unless an object can tear.

    SCREE_HD void operator()(u32 element) const {
        if (element < all.tearFlagCount) {
            torn[element] = all.elements.tears[element] & kTorn;
        }
        const ElementRef ref = all.objects[all.objectOfElement(element)].elementAt(element);
        if (strains == nullptr || ref.kind() == ElementKind::Bend) {
            return;
        }
        const Deformation deformation = all.elements.deformation(ref, all.positions);
        const std::span<const u32> corners = all.elements.pointsOf(ref);
        for (u32 i = 0; i < (ref.kind() == ElementKind::Shell ? 3 : corners.size()); ++i) {
            strains[corners[i]].raise(max(deformation.stretch, deformation.squeeze));
        }
    }
};

/// For each point.
struct BoundObjects {
    static constexpr const char* kName = "bound objects";
    const Position* positions;
    AtomicBounds* bounds;  ///< By object.

    SCREE_HD void operator()(u32 i) const { bounds[positions[i].object].include(positions[i].high, positions[i].high); }
};

/// For each primitive.
struct BoxPrimitives {
    static constexpr const char* kName = "box primitives";
    DeformableArrays all;
    TreeBox* boxes;

    SCREE_HD void operator()(u32 i) const {
        const Primitive& primitive = all.primitives[i];
        TreeBox box;
        for (u32 corner = 0; corner < 3 && !all.isTorn(primitive); ++corner) {
            const Vec3 place = all.positions[primitive.points[corner]].high;
            const float reach = mad(largest(abs(place)), 1e-6F, all.objects[primitive.object].radius);
            box = {min(box.low, place - reach), i, max(box.high, place + reach)};
        }
        boxes[i] = box;
    }
};

struct PrimitiveHit {
    float distance;
    u32 primitive = kNone, point = 0;
    Vec3 normal{0};
};

/// For each ray. It meets a segment's tube, and a face itself.
struct CastAtPrimitives {
    static constexpr const char* kName = "cast at deformables";
    DeformableArrays all;
    BoxTree tree;
    u64 groups;
    const Ray* rays;
    PrimitiveHit* hits;

    SCREE_HD void operator()(u32 i) const {
        const CastPath path(rays[i].origin, rays[i].direction, rays[i].length);
        PrimitiveHit nearest{path.limit};
        tree.walk({path.origin, Vec3(0), path.direction}, nearest.distance, [&](u32 index) {
            if ((all.objects[all.primitives[index].object].material.groups & groups) != 0) {
                const PrimitiveHit hit = castAt(index, path);
                if (hit.distance < nearest.distance ||
                    (hit.distance == nearest.distance && index < nearest.primitive)) {
                    nearest = hit;
                }
            }
        });
        hits[i] = nearest;
    }

private:
    [[nodiscard]] SCREE_HD PrimitiveHit castAt(u32 index, const CastPath& path) const {
        const Primitive& primitive = all.primitives[index];
        const Position corner = all.positions[primitive.points[0]];
        const Vec3 origin = between(corner, {path.origin, 0, Vec3(0), 0});
        const Vec3 first = between(corner, all.positions[primitive.points[1]]);
        const Vec3 second = between(corner, all.positions[primitive.points[2]]);
        PartRayHit hit;
        if (primitive.isSegment()) {
            const Vec3 along = directionOr(first, {0, 1, 0});
            const Axes axes{tangentsOf(along).v, along, tangentsOf(along).u};
            hit = castRayAtCapsule(0.5F * length(first), all.objects[primitive.object].radius,
                                   axes.toLocal(mad(first, -0.5F, origin)), axes.toLocal(path.direction));
            hit.normal = axes.toWorld(hit.normal);
        } else {
            const Vec3 front = directionOr(cross(first, second), Vec3(0));
            const float rate = dot(path.direction, front);
            const float distance = rate == 0 ? 0 : -dot(origin, front) / rate;
            const Vec3 place = mad(path.direction, distance, origin);
            const TriangleFoot foot(place, first, second);
            const float leeway = tolerance::kRayLeewayShare * (length(origin) + length(first));
            const bool isOnFace =
                foot.isOverFace || length(place - mad(first, foot.first, second * foot.second)) <= leeway;
            hit = {distance > 0 && isOnFace ? distance : kFar, front * -signOf(rate)};
        }
        const Vec3 place = mad(path.direction, min(hit.distance, 1e9F), origin);
        const Vec3 distances{squared(place), squared(place - first), squared(place - second)};
        const float least = smallest(distances);
        return {hit.distance, index, primitive.points[distances.x == least ? 0 : (distances.y == least ? 1 : 2)],
                hit.normal};
    }
};

}  // namespace scree::soft
