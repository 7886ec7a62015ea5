#pragma once

// The search for a face of a convex part that another only grazes.

#include "collision/convex/convex.h"
#include "collision/graze.h"
#include "collision/primitives/box_face.h"

namespace scree {

/// In a part's own frame.
struct FacePlane {
    Vec3 normal, point;
};

SCREE_HD u32 facePlaneCount(const Convex& part) {
    if (part.kind == PartKind::Hull) {
        return part.faceCount <= tolerance::kMaxSeamFaces ? part.faceCount : 0;
    }
    if (part.kind == PartKind::Triangle) {
        return 5;
    }
    return part.kind == PartKind::Box ? 6 : (part.kind == PartKind::Frustum ? 3 : 0);
}

/// A triangle's planes are those of its three neighbours and its own two sides. An open edge counts as a right-angled
/// fold. The normal is zero where the mesh does not fold away from `other`, a point.
SCREE_HD FacePlane trianglePlane(const Convex& triangle, u32 index, Vec3 other) {
    const Vec3 first = triangle.points[0].position;
    const Vec3 front =
        directionOr(cross(triangle.points[1].position - first, triangle.points[2].position - first), {0, 1, 0});
    if (index >= 3) {
        return {select(index == 3, front, -front), first};
    }
    const PartPoint from = triangle.points[index];
    const Vec3 outward = directionOr(cross(triangle.points[(index + 1) % 3].position - from.position, front), front);
    const float sine = min(abs(from.extra), 1.0F);
    const Vec3 normal = mad(front, signOf(from.extra) * sqrt(mad(-sine, sine, 1)), outward * sine);
    return {select(sine > tolerance::kFoldSine && dot(other - from.position, normal) > 0, normal, Vec3(0)),
            from.position};
}

/// A frustum's side has the plane that touches it beside the point `nearest`.
SCREE_HD FacePlane facePlane(const Convex& part, u32 index, Vec3 nearest, Vec3 other) {
    if (part.kind == PartKind::Hull) {
        return {part.faces[index].normal, part.points[part.faces[index].firstPoint].position};
    }
    if (part.kind == PartKind::Triangle) {
        return trianglePlane(part, index, other);
    }
    if (part.kind == PartKind::Frustum && index == 2) {
        const Vec3 outward = directionOr({nearest.x, 0, nearest.z}, {1, 0, 0});
        return {directionOr(mad(outward, 2 * part.core.y, {0, part.core.x - part.core.z, 0}), outward),
                mad(outward, part.core.z, {0, part.core.y, 0})};
    }
    // A frustum's caps come first.
    const Vec3 normal = Vec3{index / 2 == 1, index / 2 == 0, index / 2 == 2} * (index % 2 == 0 ? 1.0F : -1.0F);
    return {normal, normal * part.core};
}

/// A point within the part. The centre of the box around a hull need not be one.
SCREE_HD Vec3 pointWithin(const Convex& part) {
    if (part.kind < PartKind::Hull) {
        return part.centre;
    }
    const u32 count = part.pointCount == 0 ? kMaxScannedCorners : part.pointCount;
    const Vec3 sum = part.points[0].position + part.points[count / 2].position + part.points[count - 1].position;
    return part.toWorld(sum * (1.0F / 3));
}

/// A contact as one of its two parts sees it.
struct Approaching {
    Vec3 normal;  ///< Out of this part.
    float distance;
    Vec3 closing;      ///< This part's travel less the other's.
    Vec3 nearest;      ///< The point of this part that is nearest to the other.
    bool isOnEdge;     ///< The normal is not that of one of this part's faces.
    Interval cosines;  ///< Of the angles between the normal and the faces to be searched.
};

struct GrazedFace {
    Graze graze;
    Vec3 normal;
};

SCREE_HD GrazedFace findGrazedFace(const Convex& owner, const Convex& other, const Approaching& contact, float slop) {
    const Vec3 normal = owner.axes.toLocal(contact.normal);
    const Vec3 closing = owner.axes.toLocal(contact.closing);
    const Vec3 nearest = owner.axes.toLocal(contact.nearest - owner.centre);
    const Vec3 within = owner.axes.toLocal(pointWithin(other) - owner.centre);
    GrazedFace found{Graze::None, contact.normal};
    const u32 count = facePlaneCount(owner);
    SCREE_ROLLED
    for (u32 i = 0; i < count && found.graze != Graze::Passes; ++i) {
        const FacePlane plane = facePlane(owner, i, nearest, within);
        const float cosine = dot(plane.normal, normal);
        if (dot(nearest - plane.point, plane.normal) < -2 * slop || dot(within - plane.point, plane.normal) < -slop ||
            squared(plane.normal) == 0 || cosine < contact.cosines.from || cosine > contact.cosines.to) {
            continue;
        }
        const Graze graze = grazeOf(normal, plane.normal, closing, contact.isOnEdge, slop);
        if (graze != Graze::None || (contact.isOnEdge && cosine > tolerance::kBowCosine)) {
            const Vec3 face = owner.axes.toWorld(plane.normal);
            const float gap = dot(other.support(-face) - owner.toWorld(plane.point), face) - other.radius;
            // A face that separates as well as the edge does takes the contact however the two move.
            if (graze == Graze::None ? gap > mad(-tolerance::kAxisBiasShare, slop, contact.distance)
                                     : abs(gap) < slop) {
                found = {graze == Graze::None ? Graze::Turns : graze, face};
            }
        }
    }
    return found;
}

}  // namespace scree
