#pragma once

// A convex part that moves along a line, against one that stands still.

#include "collision/convex/convex_graze.h"
#include "collision/part_distance.h"

namespace scree {

struct PartCastHit {
    float distance = kFar;  ///< kFar for a miss, and zero if the two touch from the start.
    Vec3 normal{0};         ///< Of the part that stands still.
    Vec3 point{0};
    float sunk = 0;  ///< For a miss, how far the mover starts within the part.
};

/// See tolerance::kSkimShare. It is enough to pass what is level with a floor that the mover is `sunk` in, too little
/// for thin parts to be through each other, and nothing for a point.
SCREE_HD float skimDepthOf(const Convex& part, const Convex& mover, float precision, float sunk) {
    const auto halfOf = [](const Convex& c) { return c.kind == PartKind::Triangle ? 0 : smallest(c.halfExtents()); };
    const float skim =
        max(min(tolerance::kSkimShare * halfOf(mover), tolerance::kMostSkim), mad(2.5F, sunk, 4 * precision));
    const bool isPoint = squared(mover.halfExtents()) == 0;
    return isPoint || part.kind == PartKind::Plane ? 0 : min(skim, 0.25F * (halfOf(part) + halfOf(mover)));
}

/// For a mover that has gone this far, and is within rounding of the part.
SCREE_HD PartCastHit touchAt(float gone, const Separation& apart, Vec3 direction, float radius) {
    const float approach = -dot(direction, apart.normal);
    const float rest = approach > tolerance::kGrazingSine ? max(apart.distance, 0.0F) / approach : 0;
    return {gone + rest, apart.normal, mad(apart.normal, -radius, mad(direction, rest, apart.onCore))};
}

/// A mover that lands on the very edge of a box touches its side as well as its top. A little deeper, it is clear which
/// of them stops it.
SCREE_HD PartCastHit confirmedBy(Vec3 deeperNormal, PartCastHit touch, Vec3 direction) {
    constexpr float kSameFaceCosine = 0.5F;
    const bool wasAmbiguous = dot(deeperNormal, touch.normal) < kSameFaceCosine && dot(deeperNormal, direction) < 0;
    touch.normal = select(wasAmbiguous, deeperNormal, touch.normal);
    return touch;
}

/// Newton's method on the gap, which is convex along the line: it never oversteps, and works for every kind of part.
/// From the first touch it goes on, to see whether the mover only skims the part.
SCREE_HD PartCastHit firstTouch(const Convex& part, Convex mover, Vec3 direction, float limit, float sunk) {
    const bool isPlane = part.kind == PartKind::Plane;
    const float bound = length(part.halfExtents()) + length(mover.halfExtents());
    const float skipped = isPlane ? 0 : max(dot(part.centre - mover.centre, direction) - 1.05F * bound, 0.0F);
    const Vec3 start = mad(direction, skipped, mover.centre);
    Vec3 normal = part.escapeDirection(start);
    PartCastHit touch;
    float gone = 0;
    SCREE_ROLLED
    for (u32 pass = 0; pass < tolerance::kCastPasses && (touch.distance < kFar || skipped + gone <= limit); ++pass) {
        mover.centre = mad(direction, gone, start);
        const float precision = mad(tolerance::kCastRoundingShare, gone, touchPrecision(part, mover));
        const Separation apart = separateParts(part, mover, normal, precision);
        normal = apart.normal;
        const float approach = -dot(direction, normal);
        // A plane is met at any distance, where the gap that is left is only rounding.
        if (touch.distance == kFar && (apart.distance < precision || (isPlane && pass > 0))) {
            if (pass == 0 && !(approach > tolerance::kGrazingSine)) {
                return {.sunk = -apart.distance};
            }
            touch = touchAt(skipped + gone, apart, direction, mover.radius);
        }
        const float skim = touch.distance < kFar ? skimDepthOf(part, mover, precision, sunk) : 0;
        if (touch.distance < kFar && (skim == 0 || apart.distance < -0.5F * skim)) {
            return confirmedBy(normal, touch, direction);
        }
        if (!(apart.distance + skim < approach * (isPlane ? kFar : 4 * bound))) {
            return {};
        }
        gone += (apart.distance + skim) / approach;
    }
    return touch;
}

/// A hit on a mesh's inner edge takes the triangle's normal, and comes a little late, so that it loses a tie with the
/// triangle that the true normal belongs to.
SCREE_HD PartCastHit castAtPart(const Convex& part, const Convex& mover, Vec3 direction, float limit, float sunk = 0) {
    const PartCastHit hit = firstTouch(part, mover, direction, limit, sunk);
    if (hit.distance == kFar || part.kind != PartKind::Triangle) {
        return hit;
    }
    const Vec3 face = part.escapeDirection(mad(direction, hit.distance, pointWithin(mover)));
    const bool leans = leansOverInnerEdge(part, hit.normal);
    const bool isOnFace = squared(hit.normal - face) < square(2 * tolerance::kFoldSine);
    if ((leans || isOnFace) && dot(face, direction) > -tolerance::kGrazingSine) {
        return {};
    }
    return leans
               ? PartCastHit{hit.distance > 0 ? mad(2, touchPrecision(part, mover), hit.distance) : 0, face, hit.point}
               : hit;
}

}  // namespace scree
