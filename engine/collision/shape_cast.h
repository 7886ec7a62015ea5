#pragma once

// A convex part that moves along a line, against one that stands still.

#include "collision/convex/convex_graze.h"
#include "collision/part_distance.h"

namespace scree {

struct PartCastHit {
    float distance = kFar;  ///< kFar for a miss, and zero if the two touch from the start.
    Vec3 normal{0};         ///< Of the part that stands still.
    Vec3 point{0};
};

/// See tolerance::kSkimShare. It is too little for thin parts to be through each other, and nothing for a point.
SCREE_HD float skimDepthOf(const Convex& part, const Convex& mover, float precision) {
    const auto halfOf = [](const Convex& c) { return c.kind == PartKind::Triangle ? 0 : smallest(c.halfExtents()); };
    const float skim = max(min(tolerance::kSkimShare * halfOf(mover), tolerance::kMostSkim), 4 * precision);
    const bool isPoint = squared(mover.halfExtents()) == 0;
    return isPoint || part.kind == PartKind::Plane ? 0 : min(skim, 0.25F * (halfOf(part) + halfOf(mover)));
}

/// Newton's method on the gap, which is convex along the line: it never oversteps, and works for every kind of part.
/// From the first touch it goes on, to see whether the mover only skims the part.
SCREE_HD PartCastHit firstTouch(const Convex& part, Convex mover, Vec3 direction, float limit) {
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
            const bool movesIn = approach > tolerance::kGrazingSine;
            if (pass == 0 && !movesIn) {
                return {};
            }
            const float rest = movesIn ? max(apart.distance, 0.0F) / approach : 0;
            touch = {skipped + gone + rest, normal, mad(normal, -mover.radius, mad(direction, rest, apart.onCore))};
        }
        const float skim = touch.distance < kFar ? skimDepthOf(part, mover, precision) : 0;
        if (touch.distance < kFar && (skim == 0 || apart.distance < -0.5F * skim)) {
            break;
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
SCREE_HD PartCastHit castAtPart(const Convex& part, const Convex& mover, Vec3 direction, float limit) {
    const PartCastHit hit = firstTouch(part, mover, direction, limit);
    if (hit.distance == kFar || part.kind != PartKind::Triangle || !leansOverInnerEdge(part, hit.normal)) {
        return hit;
    }
    const Vec3 face = part.escapeDirection(mad(direction, hit.distance, pointWithin(mover)));
    if (dot(face, direction) > -tolerance::kGrazingSine) {
        return {};
    }
    return {hit.distance > 0 ? mad(2, touchPrecision(part, mover), hit.distance) : 0, face, hit.point};
}

}  // namespace scree
