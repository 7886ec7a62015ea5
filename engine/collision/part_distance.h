#pragma once

// The separation of two parts for queries, as precise beside a floor of kilometres as beside a crate.

#include "collision/convex/convex_distance.h"

namespace scree {

/// The gap below which two parts count as touching. A point goes by the size of the other part.
SCREE_HD float touchPrecision(const Convex& part, const Convex& other) {
    const float bound = part.kind == PartKind::Plane ? 0 : length(part.halfExtents());
    const float otherBound = length(other.halfExtents());
    const float size = bound > 0 && otherBound > 0 ? min(bound, otherBound) : bound + otherBound;
    const float reach = length(part.centre) + length(other.centre) + (part.kind == PartKind::Box ? 0 : bound);
    return mad(tolerance::kCastPrecisionShare, size, tolerance::kCastRoundingShare * reach);
}

/// Cuts from a box all that is too far from a ball about the origin to be nearest to anything in that ball.
SCREE_HD void trimBox(Convex& box, float radius) {
    const Vec3 local = box.axes.toLocal(-box.centre);
    const Vec3 nearest = clamp(local, -box.core, box.core);
    const float reach = 3 * (radius + max(length(local - nearest), smallest(box.core - abs(local))));
    if (reach > 0 && reach < largest(box.core)) {
        const Vec3 low = max(-box.core - local, nearest - local - reach);
        const Vec3 high = min(box.core - local, nearest - local + reach);
        box.centre = box.axes.toWorld((low + high) * 0.5F);
        box.core = (high - low) * 0.5F;
    }
}

/// Whether a point in a triangle's own frame lies over its face.
SCREE_HD bool liesOverFace(const Convex& triangle, Vec3 local) {
    const Vec3 first = triangle.points[0].position;
    const Vec3 front = cross(triangle.points[1].position - first, triangle.points[2].position - first);
    bool isOver = true;
    SCREE_UNROLL
    for (u32 i = 0; i < 3; ++i) {
        const Vec3 from = triangle.points[i].position;
        isOver = isOver && dot(local - from, cross(triangle.points[(i + 1) % 3].position - from, front)) <= 0;
    }
    return isOver;
}

/// Of a point in a triangle's own frame.
SCREE_HD float distanceToTriangle(const Convex& triangle, Vec3 local) {
    if (liesOverFace(triangle, local)) {
        return abs(dot(triangle.axes.toWorld(local - triangle.points[0].position), triangle.triangleNormal()));
    }
    float least = kFar;
    SCREE_UNROLL
    for (u32 i = 0; i < 3; ++i) {
        const Vec3 offset = local - triangle.points[i].position;
        const Vec3 edge = triangle.points[(i + 1) % 3].position - triangle.points[i].position;
        least = min(squared(mad(edge, -clamp(dot(offset, edge) / squared(edge), 0.0F, 1.0F), offset)), least);
    }
    return sqrt(least);
}

/// Only `part` may be a plane. `guess` is a unit vector from it toward `other`. Past `farEnough`, the distance may be
/// only a lower bound.
SCREE_HD Separation separateParts(Convex part, Convex other, Vec3 guess, float precision, float farEnough = kFar) {
    const Vec3 origin = other.centre;
    part.centre -= origin;
    other.centre = Vec3(0);
    Separation apart{guess, -kFar, Vec3(0)};
    if (part.kind == PartKind::Plane) {
        apart = separateFromPlane(part, other);
    } else if (part.kind == PartKind::Triangle) {
        const Vec3 normal = part.escapeDirection(Vec3(0));
        const Vec3 lowest = other.support(-normal);
        const float gap = dot(lowest - part.toWorld(part.points[0].position), normal) - other.radius;
        if (gap > 0 && liesOverFace(part, part.axes.toLocal(lowest - part.centre))) {
            apart = {normal, gap, lowest};
        }
    } else if (part.kind == PartKind::Box) {
        trimBox(part, length(other.halfExtents()));
    }
    if (apart.distance == -kFar) {
        apart = separateConvexes(part, other, guess, 0.1F * precision / tolerance::kDistancePrecisionShare, farEnough);
    }
    apart.onCore += origin;
    return apart;
}

}  // namespace scree
