#pragma once

// The cap of a cylinder or a cone that lies on another face rests on four points of its rim, a quarter turn apart.

#include "collision/convex/convex_clipping.h"

namespace scree {

/// Whether a disc lies within a face, seen along the normal. On another disc it may overhang a little.
SCREE_HD bool liesWithin(const Feature& disc, const Feature& face, Vec3 normal) {
    if (face.isPlane()) {
        return true;
    }
    const float radius = length(disc.u) * (face.isDisc() ? tolerance::kNestedDiscShare : 1);
    return !clipToFeature(face, normal, disc.origin, Vec3(0), -radius).isEmpty();
}

/// Toward the first point of the ring. That is the lowest point of a disc that dips. A level one keeps the last step's
/// points, which so follow neither its spin nor the noise in its tilt.
SCREE_HD Vec3 ringDirection(const Feature& disc, Vec3 rise, float slop, const PreviousPoints& previous) {
    // A double cross product lies in the plane even where little of `v` does.
    const auto inPlane = [&](Vec3 v) { return cross(disc.normal, cross(v, disc.normal)); };
    const float level = tolerance::kLevelDiscShare * slop;
    Vec3 toward = disc.u;
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        const Vec3 offset = inPlane(previous.position[kMaxPoints - 1 - i] - disc.origin);
        const bool isOnRim =
            previous.position[kMaxPoints - 1 - i].x < PreviousPoints::kAway && 4 * squared(offset) > squared(disc.u);
        toward = select(isOnRim, offset, toward);
    }
    const Vec3 downhill = inPlane(-rise);
    toward = select(squared(downhill) * squared(disc.u) > level * level, downhill, toward);
    return toward * sqrt(squared(disc.u) / squared(toward));
}

/// Calls `offer(point, height)` with the ring of a disc, and returns true, if it lies within a face.
/// `outward` is from that face.
template <class Offer>
SCREE_HD bool offerRing(const Feature& disc, const Feature& face, Vec3 outward, float slop,
                        const PreviousPoints& previous, const Offer& offer) {
    if (!liesWithin(disc, face, outward)) {
        return false;
    }
    const Vec3 rise = face.normal / dot(face.normal, outward);
    const float level = dot(face.corner(0), rise);
    Vec3 spoke = ringDirection(disc, rise, slop, previous);
    SCREE_ROLLED
    for (u32 i = 0; i < kMaxPoints; ++i) {
        const float share = face.isDisc() ? clipToDisc(face, outward, disc.origin, spoke, 0).to : 1;
        const Vec3 point = mad(spoke, share, disc.origin);
        offer(point, dot(point, rise) - level);
        spoke = cross(disc.normal, spoke);
    }
    return true;
}

}  // namespace scree
