#pragma once

// The search for a face of a convex part that another only grazes.

#include "collision/convex/convex.h"
#include "collision/graze.h"
#include "collision/primitives/box_face.h"

namespace scree {

/// In a part's own frame.
struct FacePlane {
    Vec3 normal;
    float level;

    SCREE_HD static FacePlane through(Vec3 point, Vec3 normal) { return {normal, dot(point, normal)}; }

    [[nodiscard]] SCREE_HD float heightOf(Vec3 point) const { return dot(point, normal) - level; }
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
    const Vec3 first = loadWide(triangle.points[0]).position;
    const Vec3 front = directionOr(
        cross(loadWide(triangle.points[1]).position - first, loadWide(triangle.points[2]).position - first), {0, 1, 0});
    if (index >= 3) {
        return FacePlane::through(first, select(index == 3, front, -front));
    }
    const PartPoint from = loadWide(triangle.points[index]);
    const Vec3 outward =
        directionOr(cross(loadWide(triangle.points[(index + 1) % 3]).position - from.position, front), front);
    const float sine = min(abs(from.extra), 1.0F);
    const Vec3 normal = mad(front, signOf(from.extra) * sqrt(mad(-sine, sine, 1)), outward * sine);
    const bool foldsAway = sine > tolerance::kFoldSine && dot(other - from.position, normal) > 0;
    return FacePlane::through(from.position, select(foldsAway, normal, Vec3(0)));
}

/// A frustum's side has the plane that touches it beside the point `nearest`.
SCREE_HD FacePlane facePlane(const Convex& part, u32 index, Vec3 nearest, Vec3 other) {
    if (part.kind == PartKind::Hull) {
        return {part.faces[index].normal, part.faces[index].level};
    }
    if (part.kind == PartKind::Triangle) {
        return trianglePlane(part, index, other);
    }
    if (part.kind == PartKind::Frustum && index == 2) {
        const Vec3 outward = directionOr({nearest.x, 0, nearest.z}, {1, 0, 0});
        return FacePlane::through(
            mad(outward, part.core.z, {0, part.core.y, 0}),
            directionOr(mad(outward, 2 * part.core.y, {0, part.core.x - part.core.z, 0}), outward));
    }
    // A frustum's caps come first.
    const Vec3 normal = Vec3{index / 2 == 1, index / 2 == 0, index / 2 == 2} * (index % 2 == 0 ? 1.0F : -1.0F);
    return {normal, dot(abs(normal), part.core)};
}

/// A normal that leans out over a triangle's edge by more than the mesh folds there belongs to the next triangle. Used
/// for this one, it would be a ghost collision with the inner edge.
SCREE_HD bool leansOverInnerEdge(const Convex& triangle, Vec3 normal) {
    const Vec3 front = triangle.triangleNormal();
    const float side = signOf(dot(front, normal));
    bool leans = false;
    SCREE_UNROLL
    for (u32 i = 0; i < 3; ++i) {
        const PartPoint from = loadWide(triangle.points[i]);
        const Vec3 outward =
            cross(triangle.axes.toWorld(loadWide(triangle.points[(i + 1) % 3]).position - from.position), front);
        const float allowed = from.extra == kOpenEdge ? kOpenEdge : max(side * from.extra, 0.0F);
        leans = leans || dot(normal, outward) > (allowed + tolerance::kFoldSine) * length(outward);
    }
    return leans;
}

/// A point within the part. The centre of the box around a hull need not be one.
SCREE_HD Vec3 pointWithin(const Convex& part) {
    if (part.kind < PartKind::Hull) {
        return part.centre;
    }
    const u32 count = part.pointCount == 0 ? kMaxScannedCorners : part.pointCount;
    const Vec3 sum = loadWide(part.points[0]).position + loadWide(part.points[count / 2]).position +
                     loadWide(part.points[count - 1]).position;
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

/// A bit for each face plane, without those of a hull that are not wanted. Few of those are, and sifting them first
/// leaves the lanes of a warp in step for the rest.
template <class Wanted>
SCREE_HD u64 facesWhere(const Convex& owner, const Wanted& wanted) {
    const u32 count = facePlaneCount(owner);
    u64 faces = count == 0 ? 0 : ~u64{0} >> (64 - count);
    if (owner.kind == PartKind::Hull) {
        SCREE_IN_PAIRS
        for (u32 i = 0; i < count; ++i) {
            const HullFace face = loadWide(owner.faces[i]);
            faces ^= u64{wanted({face.normal, face.level}) ? 0U : 1U} << i;
        }
    }
    return faces;
}

SCREE_HD GrazedFace findGrazedFace(const Convex& owner, const Convex& other, const Approaching& contact, float slop) {
    const Vec3 normal = owner.axes.toLocal(contact.normal);
    const Vec3 closing = owner.axes.toLocal(contact.closing);
    const Vec3 nearest = owner.axes.toLocal(contact.nearest - owner.centre);
    const Vec3 within = owner.axes.toLocal(pointWithin(other) - owner.centre);
    const auto passesNear = [&](const FacePlane& plane) {
        return min(plane.heightOf(nearest) + 2 * slop, plane.heightOf(within) + slop) >= 0;
    };
    u64 untried = facesWhere(owner, passesNear);
    GrazedFace found{Graze::None, contact.normal};
    SCREE_ROLLED
    for (; untried != 0 && found.graze != Graze::Passes; untried &= untried - 1) {
        const FacePlane plane = facePlane(owner, lowestBit(untried), nearest, within);
        const float cosine = dot(plane.normal, normal);
        if (!passesNear(plane) || squared(plane.normal) == 0 || cosine < contact.cosines.from ||
            cosine > contact.cosines.to) {
            continue;
        }
        const Graze graze = grazeOf(normal, plane.normal, closing, contact.isOnEdge, slop);
        if (graze != Graze::None || (contact.isOnEdge && cosine > tolerance::kBowCosine)) {
            const Vec3 face = owner.axes.toWorld(plane.normal);
            const float gap = dot(other.support(-face) - owner.centre, face) - plane.level - other.radius;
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
