#pragma once

// Contact points between convex parts, by clipping the features that face each other.

#include <array>
#include "collision/convex/convex.h"
#include "collision/primitives/box_box.h"

namespace scree {

/// A part's corner, edge or face. Corners are worked out when asked for, so that none is kept in an array.
struct Feature {
    Vec3 origin, u, v;
    Vec3 normal;  ///< Zero unless it is a face.
    u32 count;
    /// A hull's or a triangle's, along u, v and w. Other features are regular polygons.
    const PartPoint* points;
    Vec3 w{0};

    SCREE_HD static Feature ofPoints(const Convex& part, Vec3 normal, u32 count, const PartPoint* points) {
        return {part.centre, part.axes.x, part.axes.y, normal, count, points, part.axes.z};
    }

    [[nodiscard]] SCREE_HD bool isPlane() const { return count == 1 && squared(normal) > 0; }
    /// A frustum's cap. Its corners are eight points of its rim.
    [[nodiscard]] SCREE_HD bool isDisc() const { return count == 8 && points == nullptr; }

    [[nodiscard]] SCREE_HD Vec3 corner(u32 i) const {
        if (points != nullptr) {
            return origin + Axes{u, v, w}.toWorld(loadWide(points[i]).position);
        }
        const auto cosineOf = [](u32 eighths) {
            const float size = eighths % 2 == 1 ? 0.70710678F : static_cast<float>(eighths % 4 == 0);
            return (eighths + 2) % 8 < 4 ? size : -size;
        };
        const u32 eighths = i * (8 / count);
        return mad(u, cosineOf(eighths), mad(v, cosineOf(eighths + 6), origin));
    }
};

SCREE_HD Feature select(bool condition, const Feature& a, const Feature& b) {
    return {select(condition, a.origin, b.origin),
            select(condition, a.u, b.u),
            select(condition, a.v, b.v),
            select(condition, a.normal, b.normal),
            condition ? a.count : b.count,
            condition ? a.points : b.points,
            select(condition, a.w, b.w)};
}

SCREE_HD Feature segmentBetween(Vec3 from, Vec3 to) {
    const Vec3 half = (to - from) * 0.5F;
    return {from + half, half, Vec3(0), Vec3(0), squared(half) > 0 ? 2U : 1U, nullptr};
}

/// The cap, with a corner at its lowest point, or the line down the side. A level cap's corners do not spin with it.
SCREE_HD Feature frustumFeature(const Convex& part, Vec3 d) {
    const Vec3 core = part.core;
    const Vec3 across{d.x, 0, d.z};
    const Vec3 outward = squared(across) > tolerance::kLevelCapSineSquared ? part.axes.toWorld(across / length(across))
                                                                           : tangentsOf(part.axes.y).u;
    const Vec3 side = directionOr({2 * core.y, core.x - core.z, 0}, {1, 0, 0});
    const float capRadius = d.y > 0 ? core.z : core.x;
    if (capRadius > 0 && abs(d.y) > mad(side.x, length(across), side.y * d.y)) {
        const Vec3 normal = part.axes.y * signOf(d.y);
        return {mad(normal, core.y, part.centre),
                outward * capRadius,
                cross(normal, outward) * capRadius,
                normal,
                8,
                nullptr};
    }
    return segmentBetween(mad(outward, core.x, mad(part.axes.y, -core.y, part.centre)),
                          mad(outward, core.z, mad(part.axes.y, core.y, part.centre)));
}

/// Of the faces at the farthest corner, the one that looks most nearly along the direction.
SCREE_HD Feature hullFeature(const Convex& part, Vec3 d) {
    const u32 farthest = part.farthestPoint(d);
    u32 best = 0;
    float most = -kFar;
    const auto consider = [&](u32 i, float along) {
        best = along > most ? i : best;
        most = max(along, most);
    };
    if (part.pointCount == 0) {
        const SupportMap map = part.supportMap();
        SCREE_ROLLED
        for (SupportMap::Indices at = map.facesAt(farthest); at.first < at.end; ++at.first) {
            consider(map.words[at.first], dot(part.faces[map.words[at.first]].normal, d));
        }
    } else {
        SCREE_IN_PAIRS
        for (u32 i = 0; i < part.faceCount; ++i) {
            const HullFace face = loadWide(part.faces[i]);
            consider(i, (face.corners >> farthest & 1U) != 0 ? dot(face.normal, d) : -kFar);
        }
    }
    const HullFace face = loadWide(part.faces[best]);
    return Feature::ofPoints(part, part.axes.toWorld(face.normal), face.pointCount, part.points + face.firstPoint);
}

SCREE_HD Feature featureToward(const Convex& part, Vec3 direction) {
    const Vec3 d = part.axes.toLocal(direction);
    switch (part.kind) {
        case PartKind::Plane:
            return {part.centre, Vec3(0), Vec3(0), part.axes.y, 1, nullptr};
        case PartKind::Box: {
            const BoxFace face = faceToward({part.centre, part.axes, part.core, 0, ShapeType::Box}, direction);
            const Vec3 x = face.axes.x * face.halfX;
            const Vec3 y = face.axes.y * face.halfY;
            return {face.centre, x + y, y - x, face.axes.z, 4, nullptr};
        }
        case PartKind::Round:
            return segmentBetween(mad(direction, part.core.x + part.radius, part.toWorld({0, -part.core.y, 0})),
                                  mad(direction, part.core.z + part.radius, part.toWorld({0, part.core.y, 0})));
        case PartKind::Frustum:
            return frustumFeature(part, d);
        case PartKind::Hull:
            return hullFeature(part, d);
        default: {
            const Vec3 normal = part.triangleNormal();
            return Feature::ofPoints(part, normal * signOf(dot(normal, direction)), 3, part.points);
        }
    }
}

/// Keeps, of any number of points, the deepest and the farthest in eight directions.
class ExtremePoints {
public:
    SCREE_HD ExtremePoints() {
        SCREE_UNROLL
        for (Vec3& corner : overlap.corner) {
            corner = {0, 0, kFar};
        }
    }

    SCREE_HD void offer(Vec3 p) {
        // Off the axes, so that the sides of an upright box do not tie.
        constexpr std::array<float, 8> kCosine{0.966F, 0.5F, -0.259F, -0.866F, -0.966F, -0.5F, 0.259F, 0.866F};
        SCREE_UNROLL
        for (u32 i = 0; i < 8; ++i) {
            Vec3& kept = overlap.corner[i];
            const float gain = mad(p.x - kept.x, kCosine[i], (p.y - kept.y) * kCosine[(i + 6) % 8]);
            kept = select(kept.z == kFar || gain > 0, p, kept);
        }
        overlap.corner[8] = select(p.z < deepest(), p, overlap.corner[8]);
    }

    /// Adds `rise(point)` to each point's height.
    template <class Rise>
    SCREE_HD void raise(const Rise& rise) {
        Vec3 lowest{0, 0, kFar};
        SCREE_UNROLL
        for (u32 i = 0; i < 9; ++i) {
            overlap.corner[i].z += rise(overlap.corner[i]);
            lowest = select(overlap.corner[i].z < lowest.z, overlap.corner[i], lowest);
        }
        overlap.corner[8] = lowest;
    }

    [[nodiscard]] SCREE_HD float deepest() const { return overlap.corner[8].z; }

    FaceOverlap overlap;
};

/// The part of a line that lies within a polygon, both seen along `normal`.
SCREE_HD Interval clipToPolygon(const Feature& polygon, Vec3 normal, Vec3 start, Vec3 step, float leeway) {
    Interval inside{0, 1};
    Vec3 from = polygon.corner(polygon.count - 1);
    const float winding = signOf(dot(cross(polygon.corner(0) - from, polygon.corner(1) - from), normal));
    SCREE_ROLLED
    for (u32 i = 0; i < polygon.count && !inside.isEmpty(); ++i) {
        const Vec3 to = polygon.corner(i);
        const Vec3 outward = cross(to - from, normal) * winding;
        const float outside = mad(-leeway, length(outward), dot(start - from, outward));
        const float rate = dot(step, outward);
        if (outside > 0) {
            inside.from = max(rate < -outside ? -outside / rate : kFar, inside.from);
        } else if (outside + rate > 0) {
            inside.to = min(-outside / rate, inside.to);
        }
        from = to;
    }
    return inside;
}

/// The same for a disc.
SCREE_HD Interval clipToDisc(const Feature& disc, Vec3 normal, Vec3 start, Vec3 step, float leeway) {
    const Vec3 rise = disc.normal / dot(disc.normal, normal);
    const Vec3 from = mad(normal, -dot(start - disc.origin, rise), start - disc.origin);
    const Vec3 along = mad(normal, -dot(step, rise), step);
    const float radius = length(disc.u) + leeway;
    const float perLength = squared(along) > 1e-30F ? 1 / squared(along) : 0;
    const float nearest = -dot(from, along) * perLength;
    const float depth = mad(radius, abs(radius), -squared(mad(along, nearest, from)));
    if (depth < 0) {
        return {kFar, 0};
    }
    const float half = perLength > 0 ? sqrt(depth * perLength) : 1;
    return {max(nearest - half, 0.0F), min(nearest + half, 1.0F)};
}

SCREE_HD Interval clipToFeature(const Feature& face, Vec3 normal, Vec3 start, Vec3 step, float leeway) {
    return face.isDisc() ? clipToDisc(face, normal, start, step, leeway)
                         : clipToPolygon(face, normal, start, step, leeway);
}

/// Calls `offer(point, height)` with the corners of the overlap of a face and another feature: the point of that
/// feature, and its height over the face along `outward`.
template <class Offer>
SCREE_HD void clipToFace(const Feature& face, const Feature& incident, Vec3 outward, float leeway, const Offer& offer) {
    const Vec3 rise = face.normal / dot(face.normal, outward);
    // Taken once, so that the rounding of a large face's far corner is the same for every point.
    const float level = dot(face.corner(0), rise);
    const bool isPlane = face.isPlane();
    const float facing = dot(incident.normal, outward);
    const u32 faceCorners = isPlane || facing > -0.1F ? 0 : face.count;
    Vec3 from = incident.corner(incident.count - 1);
    SCREE_ROLLED
    for (u32 i = 0; i < incident.count; ++i) {
        const Vec3 to = incident.corner(i);
        const Interval inside = isPlane ? Interval{0, 1} : clipToFeature(face, outward, from, to - from, leeway);
        SCREE_ROLLED
        for (u32 end = 0; !inside.isEmpty() && end < (inside.to < 1 ? 2 : 1); ++end) {
            const Vec3 point = mad(to - from, end == 0 ? inside.from : inside.to, from);
            offer(point, dot(point, rise) - level);
        }
        from = to;
    }
    SCREE_ROLLED
    for (u32 i = 0; i < faceCorners; ++i) {
        const Vec3 corner = face.corner(i);
        if (!clipToFeature(incident, outward, corner, Vec3(0), 0).isEmpty()) {
            const float height = dot(from - corner, incident.normal) / facing;
            offer(mad(outward, height, corner), height);
        }
    }
}

/// The same for two lines that lie side by side.
template <class Offer>
SCREE_HD void clipAlongside(const Feature& a, const Feature& b, Vec3 normal, float slop, const Offer& offer) {
    if (a.count != 2 || b.count != 2 ||
        squared(cross(a.u, b.u)) > tolerance::kAlongsideSineSquared * squared(a.u) * squared(b.u)) {
        return;
    }
    const Vec3 along = a.u / squared(a.u);
    Interval beside{-1, 1};
    beside.keepWithin(dot(b.origin - a.origin, along), dot(b.u, along), 1);
    SCREE_ROLLED
    for (u32 end = 0; end < 2 && !beside.isEmpty(); ++end) {
        const Vec3 onB = mad(b.u, end == 0 ? beside.from : beside.to, b.origin);
        const Vec3 between = onB - mad(a.u, dot(onB - a.origin, along), a.origin);
        if (squared(cross(between, normal)) < 16 * slop * slop) {
            offer(onB, dot(between, normal));
        }
    }
}

}  // namespace scree
