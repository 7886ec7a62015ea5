#pragma once

// The contact points of two convex parts, from their separation and the features that face each other.

#include "collision/convex/convex_distance.h"
#include "collision/convex/disc_patch.h"
#include "collision/dome.h"

namespace scree {

/// The features of two parts that face each other along the normal.
struct FacingFeatures {
    Feature onA, onB;
    bool isOnDome = false;  ///< A is a dome, and `onA` is the patch of its tangent plane.
};

/// The dome of a round part or of a frustum's side, where it is nearest to a part that has `onB`.
SCREE_HD Dome domeOf(const Convex& a, Vec3 normal, Vec3 onB) {
    const Vec3 local = a.axes.toLocal(onB - a.centre);
    const float widest = max(a.core.x, a.core.z) + a.radius;
    const Vec3 d = a.axes.toLocal(normal);
    const Vec3 side = a.axes.toWorld(
        directionOr(mad(directionOr({d.x, 0, d.z}, Vec3(0)), a.core.z - a.core.x, {0, 2 * a.core.y, 0}), Vec3(0)));
    const bool isOnSide = a.core.y > 0 && abs(dot(side, normal)) < tolerance::kDomeSideSine;
    if (isOnSide) {
        return {normal, side, min(length({local.x, 0, local.z}), widest)};
    }
    return {normal, Vec3(0), a.kind == PartKind::Round ? (d.y > 0 ? a.core.z : a.core.x) + a.radius : 0};
}

/// Calls `offer(point, gap)` with the corners of the overlap of the two features.
template <class Offer>
SCREE_HD void clipFeatures(const FacingFeatures& facing, const Separation& apart, float slop,
                           const PreviousPoints& previous, const Offer& offer) {
    const Vec3 normal = apart.normal;
    const Feature& onA = facing.onA;
    const Feature& onB = facing.onB;
    const float alignedA = dot(onA.normal, normal);
    const float alignedB = -dot(onB.normal, normal);
    if (max(alignedA, alignedB) < tolerance::kFacingCosine) {
        clipAlongside(onA, onB, normal, slop, offer);
        return;
    }
    bool faceOfB = apart.isNearest && !facing.isOnDome && alignedB > alignedA + tolerance::kFaceBiasCosine;
    const bool hasDisc = (onA.isDisc() || onB.isDisc()) && min(alignedA, alignedB) >= tolerance::kFacingCosine;
    if (hasDisc) {
        // Only the reference face is clipped to as a true circle.
        faceOfB = onB.isDisc() && !(onA.isDisc() && squared(onA.u) < squared(onB.u));
    }
    // With one copy of the clipping for both cases, a warp does not diverge and the kernel fits its instruction cache.
    const Feature face = select(faceOfB, onB, onA);
    const Feature incident = select(faceOfB, onA, onB);
    const Vec3 outward = select(faceOfB, -normal, normal);
    if (!hasDisc || !offerRing(face, incident, -outward, slop, previous, offer)) {
        clipToFace(face, incident, outward, tolerance::kAxisBiasShare * slop, offer);
    }
}

/// The point of B to use where clipping misses the nearest. On a frustum's side it lies on the line that faces A: the
/// search leaves it a little around the curve, where the frustum's spin would drive it into A.
SCREE_HD Vec3 nearestOfB(const Convex& b, const Feature& onB, Vec3 onCore) {
    if (b.kind != PartKind::Frustum || onB.count != 2) {
        return onCore;
    }
    return mad(onB.u, clamp(dot(onCore - onB.origin, onB.u) / squared(onB.u), -1.0F, 1.0F), onB.origin);
}

SCREE_HD ContactPoints collideConvexes(const Convex& a, const Convex& b, const FacingFeatures& facing,
                                       const Separation& apart, float reach, float slop,
                                       const PreviousPoints& previous) {
    const Vec3 normal = apart.normal;
    const Tangents tangents = tangentsOf(normal);
    const Axes frame{tangents.u, tangents.v, normal};
    // No point is deeper than the parts are. Beside an inner edge they can part sideways by less.
    const float precision = distancePrecision(a, b, slop);
    const float deepest = apart.distance - precision - (apart.isNearest ? 0 : slop);

    // These are taken first, so that the parts and their features need no registers while they are clipped.
    const Vec3 nearest = frame.toLocal(nearestOfB(b, facing.onB, apart.onCore));
    const float base = apart.isNearest ? dot(apart.onCore, normal) - b.radius - 0.5F * apart.distance
                                       : dot(facing.onA.corner(0), normal);
    Dome dome{normal, Vec3(0), kFar};
    Vec3 apex(0);
    if (facing.isOnDome) {
        dome = domeOf(a, normal, apart.onCore);
        apex = frame.toLocal(a.support(normal));
    }

    // Points are kept along the tangents, with their separation for a height.
    ExtremePoints extremes;
    float leastGap = kFar;
    const auto offer = [&](Vec3 point, float gap) {
        leastGap = min(gap, leastGap);
        if (gap <= reach) {
            extremes.offer({dot(point, frame.x), dot(point, frame.y), max(gap, deepest)});
        }
    };
    clipFeatures(facing, apart, slop, previous, offer);
    // A body that passes over the top of a wall would otherwise be pushed off it sideways.
    if (!apart.isNearest && apart.distance > -slop && leastGap < -tolerance::kThroughSlops * slop) {
        return {};
    }
    if (facing.isOnDome && extremes.deepest() < kFar) {
        extremes.raise([&](Vec3 p) { return dome.sagAt(frame.toWorld({p.x - apex.x, p.y - apex.y, 0})); });
    }
    const float missed = (tolerance::kAxisBiasShare + (facing.isOnDome ? tolerance::kDomeSagShare : 0)) * slop;
    if (apart.isNearest && apart.distance + missed + precision < extremes.deepest()) {
        extremes.offer({nearest.x, nearest.y, apart.distance});
    }

    if (extremes.deepest() == kFar) {
        return {};
    }

    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        extremes.overlap.markBearing(frame.toLocal(previous.position[i]), tolerance::kSamePointSlops * slop);
    }
    const auto corners = spanningCorners(extremes.overlap, reach, slop);
    const float level = apart.isNearest ? base : mad(0.5F, extremes.deepest(), base);
    ContactPoints points;
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        points.position[i] = frame.toWorld({corners[i].x, corners[i].y, level});
        points.separation[i] = corners[i].z;
    }
    return points;
}

}  // namespace scree
