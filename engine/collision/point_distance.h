#pragma once

// The distance of a point or a segment from a convex part, in the part's own frame.

#include "collision/part_distance.h"

namespace scree {

/// The plane at this distance behind the point, with this normal, has the whole part behind it.
struct PointDistance {
    float distance;  ///< Negative inside. A triangle has no inside.
    Vec3 normal;
};

/// The share of the way along `edge` that is nearest to `point`.
SCREE_HD float nearestShare(Vec3 point, Vec3 edge) {
    return clamp(dot(point, edge) / max(squared(edge), 1e-30F), 0.0F, 1.0F);
}

/// The point of a triangle that is nearest to another, as weights of the edges from its first corner.
struct TriangleFoot {
    float first, second;
    bool isOverFace;
    Vec3 edge;  ///< The one that it lies within, or else zero.

    SCREE_HD TriangleFoot(Vec3 point, Vec3 toFirst, Vec3 toSecond) : edge(0) {
        const Vec3 normal = cross(toFirst, toSecond);
        const float perArea = 1 / max(squared(normal), 1e-36F);
        first = dot(cross(point, toSecond), normal) * perArea;
        second = dot(cross(toFirst, point), normal) * perArea;
        isOverFace = first >= 0 && second >= 0 && first + second <= 1 && squared(normal) > 1e-36F;
        if (isOverFace) {
            return;
        }
        float least = kFar;
        const auto consider = [&](float alongFirst, float alongSecond, float share, Vec3 side) {
            if (const float away = squared(point - mad(toFirst, alongFirst, toSecond * alongSecond)); away < least) {
                least = away;
                first = alongFirst;
                second = alongSecond;
                edge = select(share > 0 && share < 1, side, Vec3(0));
            }
        };
        const float u = nearestShare(point, toFirst);
        const float v = nearestShare(point, toSecond);
        const float w = nearestShare(point - toFirst, toSecond - toFirst);
        consider(u, 0, u, toFirst);
        consider(0, v, v, toSecond);
        consider(1 - w, w, w, toSecond - toFirst);
    }
};

SCREE_HD PointDistance distanceFromBox(Vec3 half, Vec3 point) {
    const Vec3 beyond = abs(point) - half;
    const Vec3 signs{signOf(point.x), signOf(point.y), signOf(point.z)};
    const float most = largest(beyond);
    const Vec3 outside = max(beyond, Vec3(0));
    const Vec3 face = bitsOf(beyond.y == most ? 2 : (beyond.x == most ? 1 : 4));
    return {most > 0 ? length(outside) : most, directionOr(outside, face) * signs};
}

/// `core` is as PartKind::Round has it.
SCREE_HD PointDistance distanceFromRound(Vec3 core, Vec3 point) {
    const float taper = core.y > 0 ? clamp((core.x - core.z) / (2 * core.y), -0.999F, 0.999F) : 0;
    const float across = length({point.x, 0, point.z});
    const float height = clamp(mad(across, -taper / sqrt(1 - square(taper)), point.y), -core.y, core.y);
    const Vec3 away{point.x, point.y - height, point.z};
    return {length(away) - mad(height, -taper, 0.5F * (core.x + core.z)), directionOr(away, {1, 0, 0})};
}

/// It is worked out in the half plane through the axis and the point.
SCREE_HD PointDistance distanceFromFrustum(Vec3 core, Vec3 point) {
    const Vec3 outward = directionOr({point.x, 0, point.z}, {1, 0, 0});
    const float across = dot(outward, point);
    const Vec3 side{core.z - core.x, 2 * core.y, 0};
    const Vec3 fromRim{across - core.x, point.y + core.y, 0};
    const Vec3 sideNormal = directionOr({side.y, -side.x, 0}, {1, 0, 0});
    const float overSide = dot(fromRim, sideNormal);
    const float overCap = abs(point.y) - core.y;
    const bool isInside = max(overSide, overCap) <= 0;
    if (isInside ? overCap > overSide : overCap > 0 && across <= (point.y > 0 ? core.z : core.x)) {
        return {overCap, {0, signOf(point.y), 0}};
    }
    const float share = nearestShare(fromRim, side);
    const Vec3 away = mad(side, -share, fromRim);
    const bool isAtRim = !isInside && (share == 0 || share == 1);
    const Vec3 normal = select(isAtRim, directionOr(away, sideNormal), sideNormal);
    return {isAtRim ? length(away) : overSide, mad(outward, normal.x, {0, normal.y, 0})};
}

/// It goes by the planes of the faces, so beside an edge it is a little short.
SCREE_HD PointDistance distanceFromHull(const Convex& hull, Vec3 point) {
    PointDistance farthest{-kFar, {0, 1, 0}};
    SCREE_ROLLED
    for (u32 i = 0; i < hull.faceCount; ++i) {
        const Vec3 normal = hull.faces[i].normal;
        if (const float height = dot(point, normal) - hull.faces[i].level; height > farthest.distance) {
            farthest = {height, normal};
        }
    }
    return farthest;
}

SCREE_HD PointDistance distanceFromTriangle(const Convex& triangle, Vec3 point) {
    const Vec3 corner = triangle.points[0].position;
    const Vec3 toFirst = triangle.points[1].position - corner;
    const Vec3 toSecond = triangle.points[2].position - corner;
    const Vec3 offset = point - corner;
    const TriangleFoot foot(offset, toFirst, toSecond);
    const Vec3 front = directionOr(cross(toFirst, toSecond), {0, 1, 0});
    const Vec3 away = offset - mad(toFirst, foot.first, toSecond * foot.second);
    const Vec3 normal = select(foot.isOverFace, front * signOf(dot(offset, front)), directionOr(away, front));
    return {dot(select(foot.isOverFace, offset, away), normal), normal};
}

SCREE_HD PointDistance distanceFromPart(const Convex& part, Vec3 point) {
    PointDistance found{point.y, {0, 1, 0}};
    if (part.kind == PartKind::Box) {
        found = distanceFromBox(part.core, point);
    } else if (part.kind == PartKind::Round) {
        found = distanceFromRound(part.core, point);
    } else if (part.kind == PartKind::Frustum) {
        found = distanceFromFrustum(part.core, point);
    } else if (part.kind == PartKind::Hull) {
        found = distanceFromHull(part, point);
    } else if (part.kind == PartKind::Triangle) {
        found = distanceFromTriangle(part, point);
    }
    return {found.distance - (part.kind == PartKind::Plane ? 0 : part.radius), found.normal};
}

struct SegmentDistance {
    PointDistance ofStart, nearest;
    float share;  ///< Of the way along, where it is nearest.
    float dip;    ///< How much nearer that is than the line between the two ends' distances would have it.
};

/// The distance is convex along the segment, so the tangents at two places bound it from below, and cross near its
/// least.
SCREE_HD SegmentDistance distanceAlongSegment(const Convex& part, Vec3 start, Vec3 along, float precision) {
    constexpr u32 kMostSamples = 10;
    struct Sample {
        PointDistance found;
        float share, slope;
    };
    Sample low{};
    Sample high{};
    SegmentDistance result{};
    float ofEnd = 0;
    float bound = -kFar;
    SCREE_ROLLED
    for (u32 i = 0; i < kMostSamples; ++i) {
        const PointDistance found = distanceFromPart(part, mad(along, result.share, start));
        const Sample sample{found, result.share, dot(found.normal, along)};
        result.nearest = found;
        result.ofStart = i == 0 ? found : result.ofStart;
        ofEnd = i == 1 ? found.distance : ofEnd;
        if (i < 2 && (i == 0 ? sample.slope >= 0 : sample.slope <= 0)) {
            return result;
        }
        low = sample.slope < 0 ? sample : low;
        high = sample.slope < 0 ? high : sample;
        if ((i > 1 && found.distance - bound <= precision) || i + 1 == kMostSamples) {
            break;
        }
        const float width = high.share - low.share;
        const float run =
            (mad(high.slope, -width, high.found.distance) - low.found.distance) / (low.slope - high.slope);
        result.share = i == 0 ? 1 : low.share + clamp(run, 0.0F, width);
        bound = mad(low.slope, run, low.found.distance);
    }
    // The blend that is square to the segment is the normal of an edge that it crosses.
    const Vec3 blend = mad(low.found.normal, high.slope, high.found.normal * -low.slope) / (high.slope - low.slope);
    result.nearest.normal = select(squared(blend) > 1e-8F, directionOr(blend, blend), result.nearest.normal);
    result.dip = mad(ofEnd - result.ofStart.distance, result.share, result.ofStart.distance) - result.nearest.distance;
    return result;
}

}  // namespace scree
