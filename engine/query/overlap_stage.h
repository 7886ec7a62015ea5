#pragma once

// The stage that answers a batch of overlap queries.

#include "collision/ray_cast.h"
#include "query/query_stage.h"

namespace scree {

struct FindOverlaps : QueryStage {
    static constexpr const char* kName = "find overlaps";
    static constexpr u32 kMinBlocks = 2;

    QueryShape shape;
    const Pose* poses;
    List<ShapeOverlap> found{};

    SCREE_HD void operator()(u32 i) const {
        const CastPath path(poses[i].position, {0, 1, 0}, 0);
        const Quat rotation = unit(toQuat(poses[i].rotation));
        shape.walk(*this, path, rotation, path.limit, [&](u32 slot) {
            const Vec3 centre = bodies.centreOf(slot, bodies.transform[slot]);
            Overlap deepest;
            shape.placeParts(path.origin - centre, rotation, [&](const Convex& own) { overlap(slot, own, deepest); });
            if (deepest.part != kNone) {
                found.append({i, bodies.id[slot], toFloat3(centre + deepest.point), toFloat3(deepest.normal),
                              deepest.depth, surfaceOf(slot, deepest.part)});
            }
        });
    }

private:
    struct Overlap {
        u32 part = kNone;
        bool isGuess = true;  ///< It is across a triangle's plane, and gives way to any part that has a true normal.
        float depth = kFar;
        Vec3 normal{0}, point{0};

        SCREE_HD void keepBetter(const Overlap& other) {
            if (other.isGuess == isGuess ? (isGuess ? other.depth < depth : other.depth > depth) : isGuess) {
                *this = other;
            }
        }
    };

    SCREE_HD static Overlap acrossPlane(u32 index, const Convex& triangle, Vec3 normal, const Convex& own) {
        const Vec3 lowest = mad(normal, -own.radius, own.support(-normal));
        return {index, true, dot(triangle.toWorld(triangle.points[0].position) - lowest, normal), normal, lowest};
    }

    /// No way out of a mesh leads over an inner edge, or into the inside of a closed one.
    SCREE_HD static Overlap withTriangle(const Overlap& least, const Convex& triangle, bool boundsInside,
                                         const Convex& own) {
        const Vec3 front = triangle.triangleNormal();
        if (!leansOverInnerEdge(triangle, least.normal) && !(boundsInside && dot(least.normal, front) < 0)) {
            return least;
        }
        Overlap best;
        SCREE_ROLLED
        for (u32 side = 0; side < (boundsInside ? 1 : 2); ++side) {
            best.keepBetter(acrossPlane(least.part, triangle, side == 0 ? front : -front, own));
        }
        return best;
    }

    /// `own` is a part of the query's shape, relative to the body's centre.
    SCREE_HD void overlap(u32 slot, const Convex& own, Overlap& deepest) const {
        Overlap best;
        visitPartsAlong(
            bodies, slot, own.centre, length(own.halfExtents()), {0, 1, 0}, 0, [&](u32 index, const Convex& part) {
                if (!sees(slot, index)) {
                    return;
                }
                const float precision = touchPrecision(part, own);
                const Separation apart =
                    separateParts(part, own, part.escapeDirection(own.centre), precision, precision);
                if (apart.distance <= 0) {
                    const Overlap least{index, false, -apart.distance, apart.normal,
                                        mad(apart.normal, -own.radius, apart.onCore)};
                    best.keepBetter(
                        part.kind != PartKind::Triangle
                            ? least
                            : withTriangle(least, part, bodies.shapeOf(slot).part(index).boundsInside != 0, own));
                }
            });
        // A part that does not cross the surface is wholly on one side, so any point of it will do.
        if (best.part == kNone && bodies.shapeOf(slot).hasInside() && isInsideMesh(slot, pointWithin(own))) {
            best = throughNearestTriangle(slot, own);
        }
        if (best.part != kNone && (deepest.part == kNone || best.depth > deepest.depth)) {
            deepest = best;
        }
    }

    [[nodiscard]] SCREE_HD Overlap throughNearestTriangle(u32 slot, const Convex& own) const {
        const BodyShape mesh = bodies.shapeOf(slot);
        const Quat rotation = toQuat(bodies.transform[slot].rotation);
        const Vec3 point = axesOf(rotation).toLocal(pointWithin(own));
        float least = kFar;
        u32 nearest = 0;
        mesh.visitParts(
            [&](const Extent& box) { return length(max(abs(point - box.centre) - box.half, Vec3(0))) < least; },
            [&](u32 index) {
                if (const Part part = mesh.part(index); part.boundsInside != 0 && sees(slot, index)) {
                    const Convex triangle = mesh.place(part, Vec3(0), {1, 0, 0, 0});
                    const float distance = distanceToTriangle(triangle, triangle.axes.toLocal(point - triangle.centre));
                    nearest = distance < least ? index : nearest;
                    least = min(distance, least);
                }
            });
        const Convex triangle = mesh.place(mesh.part(nearest), Vec3(0), rotation);
        return acrossPlane(nearest, triangle, triangle.triangleNormal(), own);
    }

    /// Counts how often a ray from the point, which is relative to the body's centre, leaves and enters closed meshes.
    /// A ray through an edge counts both triangles, so a second one must agree.
    [[nodiscard]] SCREE_HD bool isInsideMesh(u32 slot, Vec3 point) const {
        const BodyShape mesh = bodies.shapeOf(slot);
        const Vec3 origin = axesOf(toQuat(bodies.transform[slot].rotation)).toLocal(point);
        int winding = 1;
        SCREE_ROLLED
        for (u32 ray = 0; ray < 2 && winding > 0; ++ray) {
            const Vec3 direction = select(ray == 0, {0.1273F, 0.9718F, 0.1987F}, {-0.9561F, -0.1709F, 0.2381F});
            const SweptBox swept(origin, Vec3(1e-5F * length(origin)), direction);
            winding = 0;
            mesh.visitParts(
                [&](const Extent& box) {
                    return swept.entry(box.centre - box.half, box.centre + box.half, 0.5F * kFar) < kFar;
                },
                [&](u32 index) {
                    if (const Part part = mesh.part(index); part.boundsInside != 0 && sees(slot, index)) {
                        const Convex triangle = mesh.place(part, Vec3(0), {1, 0, 0, 0});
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

}  // namespace scree
