#pragma once

// The stages that answer batches of rays, shape casts and overlap queries, one thread to a query.

#include "collision/body_tree.h"
#include "collision/parts.h"
#include "collision/ray_cast.h"
#include "scree/queries.h"

namespace scree {

/// A query's way, at unit length. Queries in device memory have not been validated, and a bad one finds nothing.
struct Way {
    Vec3 origin, direction;
    float limit;

    SCREE_HD Way(Float3 from, Float3 along, float distance)
        : origin(toVec3(from)),
          direction(directionOr(toVec3(along) / largest(abs(toVec3(along))), Vec3(0))),
          limit(min(0.5F * kFar, distance)) {}

    [[nodiscard]] SCREE_HD bool isSound() const {
        return squared(direction) > 0 && squared(origin) < kFar && limit >= 0;
    }
};

/// The nearest hit so far. Of two at one distance the lower id wins, in whatever order they are found.
struct NearestHit {
    float distance;
    BodyId body{kNone, 0};
    Vec3 normal{0}, point{0};

    SCREE_HD void offer(float at, BodyId id, Vec3 itsNormal, Vec3 itsPoint) {
        if (at < distance || (at == distance && id.index < body.index)) {
            *this = {at, id, itsNormal, itsPoint};
        }
    }

    [[nodiscard]] SCREE_HD RayHit result() const { return {body, toFloat3(point), toFloat3(normal), distance}; }
};

struct CastStage {
    BodyArrays bodies;
    BodyTree tree;
    u64 groups;

    [[nodiscard]] SCREE_HD bool counts(const Skin& skin) const {
        return !skin.isTrigger && (groups == kAllGroups || (skin.groups & groups) != 0);
    }

    /// Calls `visit(part, bound)` for the body's parts that a ball could meet on its way. The ball's place and the
    /// parts are relative to the body's centre.
    template <class Visit>
    SCREE_HD void visitParts(u32 slot, Vec3 ball, float radius, Vec3 direction, const float& limit,
                             const Visit& visit) const {
        const Figure figure(bodies, slot);
        const Quat rotation = toQuat(bodies.transform[slot].rotation);
        const Axes axes = axesOf(rotation);
        const SweptBox swept(axes.toLocal(ball), Vec3(mad(1e-5F, length(ball), radius)), axes.toLocal(direction));
        figure.visitParts(
            [&](const Extent& box) { return swept.entry(box.centre - box.half, box.centre + box.half, limit) < kFar; },
            [&](u32 index) {
                if (counts(figure.skin(index))) {
                    const Part part = figure.part(index);
                    visit(figure.place(part, Vec3(0), rotation), length(part.halfExtents()));
                }
            });
    }
};

/// The plain form needs few registers, and gives a world of plain solids the same bits.
template <bool kDetailed>
struct CastRays : CastStage {
    static constexpr const char* kName = "cast rays";
    static constexpr u32 kMinBlocks = kDetailed ? 2 : 7;

    const Ray* rays;
    RayHit* hits;

    SCREE_HD void operator()(u32 i) const {
        const Way way(rays[i].origin, rays[i].direction, rays[i].length);
        NearestHit nearest{way.limit};
        if (way.isSound()) {
            tree.walk({way.origin, Vec3(0), way.direction}, nearest.distance,
                      [&](u32 slot) { castAtBody(slot, way, nearest); });
        }
        nearest.point = select(nearest.body.index == kNone, Vec3(0), mad(way.direction, nearest.distance, way.origin));
        hits[i] = nearest.result();
    }

private:
    SCREE_HD void castAtBody(u32 slot, const Way& way, NearestHit& nearest) const {
        const Surface surface = bodies.surface[slot];
        const Transform transform = bodies.transform[slot];
        if constexpr (kDetailed) {
            if (surface.hasDetail) {
                const Vec3 origin = way.origin - bodies.centreOf(slot, transform);
                return visitParts(slot, origin, 0, way.direction, nearest.distance,
                                  [&](const Convex& part, float bound) {
                                      const RayStop stop = castRayAtPart(part, bound, origin, way.direction);
                                      nearest.offer(stop.distance, bodies.id[slot], stop.normal, Vec3(0));
                                  });
            }
        }
        const Axes axes = axesOf(toQuat(transform.rotation));
        const RayStop stop =
            castRayAtSolid(kindOfSolid(surface.shape), surface.core, surface.radius,
                           axes.toLocal(way.origin - toVec3(transform.position)), axes.toLocal(way.direction));
        if (stop.distance <= nearest.distance && (groups & Filter{}.groups) != 0) {
            nearest.offer(stop.distance, bodies.id[slot], axes.toWorld(stop.normal), Vec3(0));
        }
    }
};

/// A stage whose queries all have one shape, which is stored as a body would be.
struct ShapeStage : CastStage {
    Surface surface;
    Detail detail;

    /// Calls `visit(slot, centreOfBody, stop)` for each part of a body that a part of the shape meets on its way.
    template <class Visit>
    SCREE_HD void sweep(const Way& way, Rotation turn, const float& limit, const Visit& visit) const {
        const Quat rotation = unit(toQuat(turn));
        if (!way.isSound() || !(abs(rotation.w) <= 2)) {
            return;
        }
        const Figure shape(&surface, &detail);
        const Vec3 half = spanOf(axesOf(rotation), surface.core) + surface.radius;
        tree.walk({way.origin, half, way.direction}, limit, [&](u32 slot) {
            const Vec3 centre = bodies.centreOf(slot, bodies.transform[slot]);
            SCREE_ROLLED
            for (u32 index = 0; shape.hasPart(index); ++index) {
                const Part own = shape.part(index);
                const Convex mover = shape.place(own, way.origin - centre, rotation);
                const float radius = length(own.halfExtents());
                visitParts(slot, mover.centre, radius, way.direction, limit, [&](const Convex& part, float bound) {
                    visit(slot, centre, castAtPart(part, mover, bound + radius, way.direction, limit));
                });
            }
        });
    }
};

struct CastShapes : ShapeStage {
    static constexpr const char* kName = "cast shapes";
    static constexpr u32 kMinBlocks = 2;

    const ShapeCast* casts;
    RayHit* hits;

    SCREE_HD void operator()(u32 i) const {
        const Way way(casts[i].from.position, casts[i].direction, casts[i].length);
        NearestHit nearest{way.limit};
        sweep(way, casts[i].from.rotation, nearest.distance, [&](u32 slot, Vec3 centre, const CastStop& stop) {
            if (stop.distance > 0 || dot(stop.normal, way.direction) < -tolerance::kGrazingSine) {
                nearest.offer(stop.distance, bodies.id[slot], stop.normal, centre + stop.point);
            }
        });
        hits[i] = nearest.result();
    }
};

struct FindOverlaps : ShapeStage {
    static constexpr const char* kName = "find overlaps";
    static constexpr u32 kMinBlocks = 2;

    const Pose* poses;
    List<ShapeOverlap> found;

    SCREE_HD void operator()(u32 i) const {
        const Way way(poses[i].position, {0, 1, 0}, 0);
        u32 listed = kNone;
        sweep(way, poses[i].rotation, way.limit, [&](u32 slot, Vec3 /*centre*/, const CastStop& stop) {
            if (stop.startsInside && slot != listed) {
                found.append({i, bodies.id[slot]});
                listed = slot;
            }
        });
    }
};

}  // namespace scree
