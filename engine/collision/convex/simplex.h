#pragma once

// The simplex of Gilbert, Johnson and Keerthi (1988), kept precise for parts that are long and all but touch.

#include "collision/tolerances.h"
#include "exec/math.h"

namespace scree {

/// A point of the Minkowski difference: a point of B less a point of A.
struct Difference {
    Vec3 between, onB;
};

/// The cross product by Kahan's difference of products, which keeps its precision for nearly parallel vectors.
SCREE_HD Vec3 preciseCross(Vec3 a, Vec3 b) {
    const auto difference = [](float p, float q, float r, float s) {
        const float rounded = r * s;
        return mad(p, q, -rounded) + mad(-r, s, rounded);
    };
    return {difference(a.y, b.z, a.z, b.y), difference(a.z, b.x, a.x, b.z), difference(a.x, b.y, a.y, b.x)};
}

SCREE_HD Difference select(bool condition, const Difference& a, const Difference& b) {
    return {select(condition, a.between, b.between), select(condition, a.onB, b.onB)};
}

/// Up to three differences, and the point among them that is nearest to the origin.
struct Simplex {
    Difference a, b, c;
    u32 count;
    Difference nearest;

    /// Keeps the nearest of the corner, edges and faces at the new point. Returns whether the line from that point
    /// through the origin crosses the old triangle, in which case a point beyond the origin encloses it.
    SCREE_HD bool add(const Difference& w) {
        Choice choice{w.between};
        SCREE_UNROLL
        for (u32 i = 0; i < 3; ++i) {
            if (count == 3 || (count == 2 && i == 0)) {
                choice.considerFace(i, w.between, corner(i).between - w.between, corner(i + 1).between - w.between);
            }
        }
        SCREE_UNROLL
        for (u32 i = 0; i < 3; ++i) {
            if (i < count && (choice.beatenEdges >> i & 1U) == 0) {
                choice.considerEdge(i, w.between, corner(i).between - w.between);
            }
        }
        const Difference first = corner(choice.first);
        const Difference second = corner(choice.first + 1);
        *this = {w,
                 first,
                 second,
                 choice.count,
                 {choice.foot, mad(first.onB - w.onB, choice.s, mad(second.onB - w.onB, choice.t, w.onB))}};
        return abs(choice.volumeSigns) == 3;
    }

private:
    /// The nearest feature so far at the new point w. Its `foot` is w + s (first - w) + t (next - w).
    struct Choice {
        Vec3 foot;
        float s = 0, t = 0;
        u32 first = 0;
        u32 count = 1;
        u32 beatenEdges = 0;
        float volumeSigns = 0;

        /// A face under the origin beats its own edges without a comparison, which rounding would often decide.
        SCREE_HD void considerFace(u32 index, Vec3 w, Vec3 toFirst, Vec3 toNext) {
            const Vec3 normal = preciseCross(toFirst, toNext);
            const float area = squared(normal);
            if (!(area > max(tolerance::kSliverSineSquared * squared(toFirst) * squared(toNext), 1e-36F))) {
                return;
            }
            const float volume = dot(normal, w);
            const float alongFirst = dot(cross(toNext, w), normal);
            const float alongNext = dot(cross(w, toFirst), normal);
            volumeSigns += signOf(volume);
            if (alongFirst >= 0 && alongNext >= 0 && alongFirst + alongNext <= area) {
                const float perArea = 1 / area;
                beatenEdges |= 1U << index | 1U << (index + 1) % 3;
                consider(normal * (volume * perArea), alongFirst * perArea, alongNext * perArea, index, 3);
            }
        }

        /// As a double cross product the foot is square to the edge, however long that is.
        SCREE_HD void considerEdge(u32 index, Vec3 w, Vec3 toFirst) {
            if (const float along = -dot(w, toFirst); along > 0 && along < squared(toFirst)) {
                const float perLength = 1 / squared(toFirst);
                consider(cross(toFirst, preciseCross(w, toFirst) * perLength), along * perLength, 0, index, 2);
            }
        }

        SCREE_HD void consider(Vec3 point, float alongFirst, float alongNext, u32 index, u32 corners) {
            if (count == 1 || squared(point) < squared(foot)) {
                *this = {point, alongFirst, alongNext, index, corners, beatenEdges, volumeSigns};
            }
        }
    };

    [[nodiscard]] SCREE_HD Difference corner(u32 index) const {
        return select(index == 1, b, select(index == 2, c, a));
    }
};

}  // namespace scree
