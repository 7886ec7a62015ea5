#pragma once

// The separation of two convex parts: the greatest gap between their shadows on any axis. For parts that are apart,
// GJK finds it. Parts that overlap are first drawn apart along the best axis so far, and their nearest points then give
// a better one. That climbs only to the nearest local maximum, so the result is then tested by drawing them apart in
// other directions. None of this needs an expanding polytope, and so it needs no memory.

#include "collision/convex/convex.h"
#include "collision/convex/simplex.h"

namespace scree {

SCREE_HD Difference nearestAlong(const Convex& a, const Convex& b, Vec3 normal) {
    const Vec3 onB = b.support(-normal);
    return {onB - a.support(normal), onB};
}

SCREE_HD float separationAlong(const Convex& a, const Convex& b, Vec3 normal) {
    return dot(nearestAlong(a, b, normal).between, normal) - (a.radius + b.radius);
}

SCREE_HD Separation separateFromPlane(const Convex& plane, const Convex& other) {
    const Vec3 lowest = other.support(-plane.axes.y);
    return {plane.axes.y, dot(lowest - plane.centre, plane.axes.y) - other.radius, lowest};
}

/// The error in a gap between two parts that the search accepts, or that rounding leaves.
SCREE_HD float distancePrecision(const Convex& a, const Convex& b, float slop) {
    const float size = largest(abs(a.centre) + a.core) + largest(abs(b.centre) + b.core);
    return max(tolerance::kDistancePrecisionShare * slop, tolerance::kRoundingShare * size);
}

/// One run of GJK, with B moved by `shift`.
struct GjkRun {
    Simplex simplex;
    Vec3 shift;
    float gapBefore;  ///< -kFar for a probe, which need not part the two.
    u32 stalls = 0;
    bool hasEnded = true;
    bool hasFailed = false;  ///< The probe has left them overlapping.

    SCREE_HD static GjkRun from(Difference w, Vec3 shift, float gapBefore) {
        w.between += shift;
        return {{w, w, w, 1, w}, shift, gapBefore, 0, false};
    }

    /// `w` is the nearest difference along `direction`.
    SCREE_HD void advance(Difference w, Vec3 direction, float precision) {
        w.between += shift;
        const float before = squared(simplex.nearest.between);
        hasEnded = dot(simplex.nearest.between - w.between, direction) <= precision;
        if (!hasEnded) {
            hasFailed = simplex.add(w) && gapBefore == -kFar && dot(w.between, direction) < 0;
            // A step that turns the direction can leave the distance the same to within rounding.
            stalls += squared(simplex.nearest.between) < before ? 0 : 1;
            hasEnded = stalls > tolerance::kDistanceStalls;
        }
    }

    /// Whether another run, from the axis that has this gap, would gain nothing.
    [[nodiscard]] SCREE_HD bool isLast(float gap, float precision) const {
        return hasEnded && (squared(shift) == 0 || gap - gapBefore <= tolerance::kGainPrecisions * precision);
    }
};

/// Climbs from `direction` to a local maximum of the gap between the cores. If `probe` is not zero, B is first moved by
/// that distance along the direction, and the climb fails with a distance of -kFar unless that parts the two.
SCREE_HD Separation climbToSeparation(const Convex& a, const Convex& b, Vec3 direction, float probe, float precision,
                                      float farEnough) {
    Separation best{direction, -kFar, b.centre};
    GjkRun run{};
    run.simplex.nearest.onB = b.centre;
    SCREE_ROLLED
    for (u32 pass = 0; pass < tolerance::kDistancePasses; ++pass) {
        const Difference w = nearestAlong(a, b, direction);
        if (const float gap = dot(w.between, direction); gap >= best.distance) {
            best.normal = direction;
            best.distance = gap;
        }
        if (best.distance > farEnough) {
            break;
        }
        if (pass == 0 && probe > 0) {
            run = GjkRun::from(w, direction * probe, -kFar);
        } else if (run.hasEnded) {
            const float apart = max(tolerance::kDrawApartPrecisions * precision - best.distance, 0.0F);
            run = GjkRun::from(w, direction * apart, best.distance);
        } else {
            run.advance(w, direction, precision);
        }
        if (run.hasFailed || run.isLast(best.distance, precision)) {
            break;
        }
        direction = run.hasEnded ? best.normal : directionOr(run.simplex.nearest.between, best.normal);
    }
    return {best.normal, run.hasFailed ? -kFar : best.distance, run.simplex.nearest.onB};
}

/// Toward the faces of a cube that has one face at `normal`, without that one, and then toward its corners.
SCREE_HD Vec3 probeDirection(Vec3 normal, u32 index) {
    const Tangents tangents = tangentsOf(normal);
    const float sign = index % 2 == 0 ? 1.0F : -1.0F;
    const Vec3 face{index < 2 ? sign : 0, index / 2 == 1 ? sign : 0, index == 4 ? -1 : 0};
    constexpr float kPerDiagonal = 0.57735027F;
    return Axes{tangents.u, tangents.v, normal}.toWorld(select(index < 5, face, cubeCorner(index - 5) * kPerDiagonal));
}

/// Improves on `guess`, a unit vector from A to B. Stops early once the parts are seen to be `farEnough` apart.
/// `isWarm` says that the guess was the answer a moment ago, and so is tested only if a deep overlap has turned it.
/// With `trustsShallow`, no shallow overlap is tested.
///
/// If no probe parts the two, the Minkowski difference holds the hull of the probes, and with it a ball as large as the
/// depth: no other axis is better.
SCREE_HD Separation separateConvexes(const Convex& a, const Convex& b, Vec3 guess, float slop, float farEnough,
                                     bool isWarm = false, bool trustsShallow = false) {
    const float radii = a.radius + b.radius;
    const float precision = distancePrecision(a, b, slop);
    const float gain = tolerance::kGainPrecisions * precision;
    Separation best{guess, -kFar, b.centre};
    u32 probed = 0;
    SCREE_ROLLED
    for (u32 climb = 0; climb < tolerance::kDistanceClimbs && probed < (isWarm ? 5 : 13); ++climb) {
        const Separation found =
            climbToSeparation(a, b, climb == 0 ? best.normal : probeDirection(best.normal, probed),
                              climb == 0 ? 0 : -tolerance::kProbeDepths * best.distance, precision, farEnough + radii);
        const bool isSameAxis = climb == 0 && dot(found.normal, best.normal) > tolerance::kSameAxisCosine;
        ++probed;
        if (found.distance > best.distance + gain) {
            best = found;
            probed = 0;
        }
        const bool isShallow = best.distance > -tolerance::kTrustedDepthSlops * slop;
        if (best.distance > min(-gain, farEnough + radii) || (isWarm && isSameAxis) ||
            (isShallow && (isWarm || trustsShallow))) {
            break;
        }
    }
    best.distance -= radii;
    return best;
}

}  // namespace scree
