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

    /// Whether another run, from the axis that has this gap, would gain nothing. So it is if this one has ended along
    /// `direction` and moved B a little and all but straight along that, since the same points would then be nearest.
    [[nodiscard]] SCREE_HD bool isLast(Vec3 direction, float gap, float precision) const {
        const float gain = tolerance::kGainPrecisions * precision;
        const bool isStraight = stalls <= tolerance::kDistanceStalls &&
                                squared(cross(shift, direction)) <= gain * gain &&
                                squared(shift) < square(2 * tolerance::kDrawApartPrecisions * precision);
        return hasEnded && (squared(shift) == 0 || isStraight || gap - gapBefore <= gain);
    }
};

struct Climb {
    Separation apart;
    Vec3 first, second, third;  ///< The points of the Minkowski difference that its last simplex had.
};

/// Climbs from `direction` to a local maximum of the gap between the cores. If `probe` is not zero, B is first moved by
/// that distance along the direction, and the climb fails with a distance of -kFar unless that parts the two.
SCREE_HD Climb climbToSeparation(const Convex& a, const Convex& b, Vec3 direction, float probe, float precision,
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
        if (run.hasFailed || run.isLast(direction, best.distance, precision)) {
            break;
        }
        direction = run.hasEnded ? best.normal : directionOr(run.simplex.nearest.between, best.normal);
    }
    return {{best.normal, run.hasFailed ? -kFar : best.distance, run.simplex.nearest.onB},
            run.simplex.a.between - run.shift,
            run.simplex.b.between - run.shift,
            run.simplex.c.between - run.shift};
}

/// GJK, ended as soon as it is clear whether the gap is within `reachAlong(axis)` on every axis. True when in doubt.
template <class ReachAlong>
SCREE_HD bool areWithinReach(const Convex& a, const Convex& b, Vec3 direction, const ReachAlong& reachAlong) {
    const float radii = a.radius + b.radius;
    Simplex simplex{};
    SCREE_ROLLED
    for (u32 pass = 0; pass < tolerance::kReachPasses; ++pass) {
        const Difference w = nearestAlong(a, b, direction);
        const float gap = dot(w.between, direction);
        if (gap - radii > reachAlong(direction)) {
            return false;
        }
        const bool encloses = simplex.add(w) && gap < 0;
        direction = directionOr(simplex.nearest.between, direction);
        if (encloses || dot(simplex.nearest.between, direction) - radii <= reachAlong(direction)) {
            break;
        }
    }
    return true;
}

/// Whether a tetrahedron holds the ball of this radius about the origin.
SCREE_HD bool holdsBall(Vec3 p, Vec3 q, Vec3 r, Vec3 s, float radius) {
    float inside = 0;
    SCREE_ROLLED
    for (u32 face = 0; face < 4; ++face) {
        const Vec3 normal = preciseCross(q - p, r - p);
        // Taken in turn, the faces are wound one way and the other.
        const float height = dot(normal, p) * (face % 2 == 0 ? 1.0F : -1.0F);
        inside += abs(height) > radius * length(normal) ? signOf(height) : 0;
        const Vec3 left = p;
        p = q;
        q = r;
        r = s;
        s = left;
    }
    return abs(inside) == 4;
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
///
/// If no probe parts the two, the Minkowski difference holds the hull of the probes, and with it a ball as large as the
/// depth: no other axis is better. Most often the last simplex and one far point already hold that ball, which spares
/// the probes.
SCREE_HD Separation separateConvexes(const Convex& a, const Convex& b, Vec3 guess, float slop, float farEnough,
                                     bool isWarm = false) {
    const float radii = a.radius + b.radius;
    const float precision = distancePrecision(a, b, slop);
    const float gain = tolerance::kGainPrecisions * precision;
    Separation best{guess, -kFar, b.centre};
    u32 probed = 0;
    SCREE_ROLLED
    for (u32 climb = 0; climb < tolerance::kDistanceClimbs && probed < (isWarm ? 5 : 13); ++climb) {
        const auto [found, first, second, third] =
            climbToSeparation(a, b, climb == 0 ? best.normal : probeDirection(best.normal, probed),
                              climb == 0 ? 0 : -tolerance::kProbeDepths * best.distance, precision, farEnough + radii);
        const bool isSameAxis = climb == 0 && dot(found.normal, best.normal) > tolerance::kSameAxisCosine;
        ++probed;
        if (found.distance > best.distance + gain) {
            best = found;
            probed = 0;
        }
        const float trusted = isWarm ? tolerance::kTrustedDepthSlops * slop : tolerance::kNegligibleDepthShare * slop;
        if (best.distance > min(-max(gain, trusted), farEnough + radii) || (isWarm && isSameAxis) ||
            (probed == 0 &&
             holdsBall(first, second, third, nearestAlong(a, b, -best.normal).between, -best.distance - gain))) {
            break;
        }
    }
    best.distance -= radii;
    return best;
}

}  // namespace scree
