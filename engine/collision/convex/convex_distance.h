#pragma once

// The distance between convex parts, after Gilbert, Johnson and Keerthi (1988). Parts that overlap are first drawn
// apart along the best direction so far, and their nearest points then give a better one. That needs no expanding
// polytope, and so no memory.

#include "collision/convex/convex.h"

namespace scree {

/// A point of the Minkowski difference: a point of B less a point of A.
struct Difference {
    Vec3 between, onB;
};

SCREE_HD Difference select(bool condition, const Difference& a, const Difference& b) {
    return {select(condition, a.between, b.between), select(condition, a.onB, b.onB)};
}

/// Up to three differences, with repeats for the unused, and the point among them that is nearest to the origin.
struct Simplex {
    Difference a, b, c;
    Difference nearest;

    /// The origin is known to lie outside, so the best of the corner, edges and faces at the new point is the answer.
    SCREE_HD void add(const Difference& w) {
        Difference keptFirst = w;
        Difference keptSecond = w;
        nearest = w;
        const auto consider = [&](const Difference& point, const Difference& first, const Difference& second) {
            if (squared(point.between) < squared(nearest.between)) {
                nearest = point;
                keptFirst = first;
                keptSecond = second;
            }
        };
        SCREE_ROLLED
        for (u32 turn = 0; turn < 3; ++turn) {
            const Vec3 toA = a.between - w.between;
            const Vec3 toB = b.between - w.between;
            const float along = -dot(w.between, toA);
            if (along > 0 && along < squared(toA)) {
                const float t = along / squared(toA);
                consider({mad(toA, t, w.between), mad(a.onB - w.onB, t, w.onB)}, a, a);
            }
            const Vec3 normal = cross(toA, toB);
            const float area = squared(normal);
            if (area > max(1e-10F * squared(toA) * squared(toB), 1e-30F)) {
                const float perArea = 1 / area;
                const float s = dot(cross(toB, w.between), normal) * perArea;
                const float t = dot(cross(w.between, toA), normal) * perArea;
                if (s >= 0 && t >= 0 && s + t <= 1) {
                    consider({normal * (dot(normal, w.between) * perArea),
                              mad(a.onB - w.onB, s, mad(b.onB - w.onB, t, w.onB))},
                             a, b);
                }
            }
            const Difference first = a;
            a = b;
            b = c;
            c = first;
        }
        a = w;
        b = keptFirst;
        c = keptSecond;
    }
};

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

/// Improves on `guess`, a unit vector from A to B. Stops early once the parts are seen to be `farEnough` apart.
SCREE_HD Separation separateConvexes(const Convex& a, const Convex& b, Vec3 guess, float slop, float farEnough) {
    const float radii = a.radius + b.radius;
    const float precision = tolerance::kDistancePrecisionShare * slop;
    Separation best{guess, -kFar, b.centre};
    Simplex simplex{};
    Vec3 direction = guess;
    Vec3 shift(0);
    float roundBegan = 0;
    bool isFresh = true;
    SCREE_ROLLED
    for (u32 pass = 0; pass < tolerance::kDistancePasses; ++pass) {
        Difference w = nearestAlong(a, b, direction);
        if (const float gap = dot(w.between, direction); gap >= best.distance) {
            best.normal = direction;
            best.distance = gap;
        }
        if (best.distance - radii > farEnough) {
            break;
        }
        if (isFresh) {
            roundBegan = best.distance;
            shift = direction * max(mad(tolerance::kDrawApartShare, slop, -best.distance), 0.0F);
            w.between += shift;
            simplex = {w, w, w, w};
            isFresh = false;
        } else {
            w.between += shift;
            const float before = squared(simplex.nearest.between);
            isFresh = dot(simplex.nearest.between - w.between, direction) <= precision;
            if (!isFresh) {
                simplex.add(w);
                isFresh = !(squared(simplex.nearest.between) < before);
            }
            if (isFresh && (squared(shift) == 0 || best.distance - roundBegan <= 10 * precision)) {
                break;
            }
        }
        best.onCore = simplex.nearest.onB;
        direction = isFresh ? best.normal : directionOr(simplex.nearest.between, best.normal);
    }
    best.distance -= radii;
    return best;
}

}  // namespace scree
