#pragma once

// The stages that answer batches of rays, shape casts and overlap queries, one thread to a query.

#include "collision/part_sweep.h"
#include "collision/ray_cast.h"
#include "rigid/store/body_arrays.h"
#include "scree/queries.h"
#include "spatial/box_tree.h"

namespace scree {

/// The line along which a query moves. Queries in device memory have not been validated, and a bad one finds nothing.
struct CastPath {
    Vec3 origin, direction;
    float limit;

    SCREE_HD CastPath(Float3 from, Float3 along, float distance)
        : origin(toVec3(from)),
          direction(directionOr(toVec3(along) / largest(abs(toVec3(along))), Vec3(0))),
          limit(min(0.5F * kFar, distance)) {}

    [[nodiscard]] SCREE_HD bool isValid() const {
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
    BoxTree tree;
    u64 groups;

    [[nodiscard]] SCREE_HD bool counts(const SurfaceMaterial& material) const {
        return !material.isTrigger && (groups == kAllGroups || (material.groups & groups) != 0);
    }

    /// Calls `visit(part, bound)` for the body's parts that a ball could meet on its way. The ball's centre and the
    /// parts are relative to the body's centre.
    template <class Visit>
    SCREE_HD void visitParts(u32 slot, Vec3 ball, float radius, Vec3 direction, const float& limit,
                             const Visit& visit) const {
        const BodyShape bodyShape = bodies.shapeOf(slot);
        const Quat rotation = toQuat(bodies.transform[slot].rotation);
        const Axes axes = axesOf(rotation);
        const SweptBox swept(axes.toLocal(ball), Vec3(mad(1e-5F, length(ball), radius)), axes.toLocal(direction));
        bodyShape.visitParts(
            [&](const Extent& box) { return swept.entry(box.centre - box.half, box.centre + box.half, limit) < kFar; },
            [&](u32 index) {
                if (counts(bodyShape.material(index))) {
                    const Part part = bodyShape.part(index);
                    visit(bodyShape.place(part, Vec3(0), rotation), length(part.halfExtents()));
                }
            });
    }
};

/// Without kDetailed it handles only primitives, with the same bits and far fewer registers.
template <bool kDetailed>
struct CastRays : CastStage {
    static constexpr const char* kName = "cast rays";
    static constexpr u32 kMinBlocks = kDetailed ? 2 : 7;

    const Ray* rays;
    RayHit* hits;

    SCREE_HD void operator()(u32 i) const {
        const CastPath path(rays[i].origin, rays[i].direction, rays[i].length);
        NearestHit nearest{path.limit};
        if (path.isValid()) {
            tree.walk({path.origin, Vec3(0), path.direction}, nearest.distance,
                      [&](u32 slot) { castAtBody(slot, path, nearest); });
        }
        nearest.point =
            select(nearest.body.index == kNone, Vec3(0), mad(path.direction, nearest.distance, path.origin));
        hits[i] = nearest.result();
    }

private:
    SCREE_HD void castAtBody(u32 slot, const CastPath& path, NearestHit& nearest) const {
        const BodyShapeData shapeData = bodies.shapeData[slot];
        const Transform transform = bodies.transform[slot];
        if constexpr (kDetailed) {
            if (shapeData.hasExtras) {
                const Vec3 origin = path.origin - bodies.centreOf(slot, transform);
                return visitParts(slot, origin, 0, path.direction, nearest.distance,
                                  [&](const Convex& part, float bound) {
                                      const PartRayHit hit = castRayAtPart(part, bound, origin, path.direction);
                                      nearest.offer(hit.distance, bodies.id[slot], hit.normal, Vec3(0));
                                  });
            }
        }
        const Axes axes = axesOf(toQuat(transform.rotation));
        const PartRayHit hit =
            castRayAtPrimitive(kindOfPrimitive(shapeData.shape), shapeData.core, shapeData.radius,
                               axes.toLocal(path.origin - toVec3(transform.position)), axes.toLocal(path.direction));
        if (hit.distance <= nearest.distance && (groups & Filter{}.groups) != 0) {
            nearest.offer(hit.distance, bodies.id[slot], axes.toWorld(hit.normal), Vec3(0));
        }
    }
};

/// A stage whose queries all have one shape, which is stored as a body would be.
struct ShapeStage : CastStage {
    BodyShapeData shapeData;
    BodyExtras extras;

    /// Calls `visit(slot, centreOfBody, hit)` for each part of a body that a part of the shape meets on its way.
    /// With kInsides, a part that starts within a closed mesh meets it too.
    template <bool kInsides, class Visit>
    SCREE_HD void sweep(const CastPath& path, Rotation turn, const float& limit, const Visit& visit) const {
        const Quat rotation = unit(toQuat(turn));
        if (!path.isValid() || !(abs(rotation.w) <= 2)) {
            return;
        }
        const BodyShape shape(&shapeData, &extras);
        const Vec3 half = spanOf(axesOf(rotation), shapeData.core) + shapeData.radius;
        tree.walk({path.origin, half, path.direction}, limit, [&](u32 slot) {
            const Vec3 centre = bodies.centreOf(slot, bodies.transform[slot]);
            SCREE_ROLLED
            for (u32 index = 0; shape.hasPart(index); ++index) {
                const Part own = shape.part(index);
                const Convex mover = shape.place(own, path.origin - centre, rotation);
                const float radius = length(own.halfExtents());
                visitParts(slot, mover.centre, radius, path.direction, limit, [&](const Convex& part, float bound) {
                    visit(slot, centre, castAtPart(part, mover, bound + radius, path.direction, limit));
                });
                // A part that does not cross the surface is wholly on one side, so any point of it will do.
                if (kInsides && bodies.shapeOf(slot).hasInside() &&
                    isInsideMesh(slot,
                                 mover.toWorld(own.kind >= PartKind::Hull ? mover.points[0].position : Vec3(0)))) {
                    visit(slot, centre, PartCastHit{0, Vec3(0), Vec3(0), true});
                }
            }
        });
    }

private:
    /// Counts how often a ray from the point, which is relative to the body's centre, leaves and enters closed meshes.
    /// A ray through an edge counts both triangles, so a second one must agree.
    [[nodiscard]] SCREE_HD bool isInsideMesh(u32 slot, Vec3 point) const {
        const BodyShape shape = bodies.shapeOf(slot);
        const Vec3 origin = axesOf(toQuat(bodies.transform[slot].rotation)).toLocal(point);
        int winding = 1;
        SCREE_ROLLED
        for (u32 ray = 0; ray < 2 && winding > 0; ++ray) {
            const Vec3 direction = select(ray == 0, {0.1273F, 0.9718F, 0.1987F}, {-0.9561F, -0.1709F, 0.2381F});
            const SweptBox swept(origin, Vec3(1e-5F * length(origin)), direction);
            winding = 0;
            shape.visitParts(
                [&](const Extent& box) {
                    return swept.entry(box.centre - box.half, box.centre + box.half, 0.5F * kFar) < kFar;
                },
                [&](u32 index) {
                    if (const Part part = shape.part(index); part.boundsInside != 0 && counts(shape.material(index))) {
                        const Convex triangle = shape.place(part, Vec3(0), {1, 0, 0, 0});
                        const PartRayHit hit =
                            castRayAtTriangle(triangle, triangle.axes.toLocal(origin - triangle.centre),
                                              triangle.axes.toLocal(direction));
                        winding += hit.distance < kFar ? (dot(triangle.triangleNormal(), direction) > 0 ? 1 : -1) : 0;
                    }
                });
        }
        return winding > 0;
    }
};

struct CastShapes : ShapeStage {
    static constexpr const char* kName = "cast shapes";
    static constexpr u32 kMinBlocks = 2;

    const ShapeCast* casts;
    RayHit* hits;

    SCREE_HD void operator()(u32 i) const {
        const CastPath path(casts[i].from.position, casts[i].direction, casts[i].length);
        NearestHit nearest{path.limit};
        sweep<false>(path, casts[i].from.rotation, nearest.distance,
                     [&](u32 slot, Vec3 centre, const PartCastHit& hit) {
                         if (hit.distance > 0 || dot(hit.normal, path.direction) < -tolerance::kGrazingSine) {
                             nearest.offer(hit.distance, bodies.id[slot], hit.normal, centre + hit.point);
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
        const CastPath path(poses[i].position, {0, 1, 0}, 0);
        u32 listed = kNone;
        sweep<true>(path, poses[i].rotation, path.limit, [&](u32 slot, Vec3 /*centre*/, const PartCastHit& hit) {
            if (hit.startsInside && slot != listed) {
                found.append({i, bodies.id[slot]});
                listed = slot;
            }
        });
    }
};

}  // namespace scree
