#pragma once

// A ray against one part, in the part's own frame. A part that holds the origin is not hit.

#include "collision/shape_cast.h"

namespace scree {

struct PartRayHit {
    float distance = kFar;  ///< kFar for a miss.
    Vec3 normal{0};
};

/// The interval of a ray that is behind each of some planes. They are moved out by what rounding could take, so that no
/// ray slips between two flush parts, but the distance is that of the true plane.
class RayClip {
public:
    SCREE_HD explicit RayClip(float size) : leeway_(tolerance::kRayLeewayShare * size) {}

    /// The origin is `height` above the plane, and the ray rises from it at `rate`.
    SCREE_HD void keepBehind(Vec3 normal, float height, float rate) {
        if (rate == 0) {
            leaves_ = height > leeway_ ? -kFar : leaves_;
            return;
        }
        const float crossing = (leeway_ - height) / rate;
        if (rate < 0 && height > 0 && crossing > enters_) {
            enters_ = crossing;
            hit_ = {-height / rate, normal};
        }
        leaves_ = rate > 0 ? min(crossing, leaves_) : leaves_;
    }

    [[nodiscard]] SCREE_HD PartRayHit hit() const {
        return {hit_.distance < kFar && max(enters_, 0.0F) < leaves_ ? min(hit_.distance, leaves_) : kFar, hit_.normal};
    }

private:
    float leeway_;
    float enters_ = -kFar, leaves_ = kFar;
    PartRayHit hit_;
};

SCREE_HD PartRayHit castRayAtBox(Vec3 half, Vec3 origin, Vec3 direction) {
    RayClip clip(largest(abs(origin) + half));
    const auto keepWithin = [&](Vec3 axis, float reach, float start, float rate) {
        clip.keepBehind(axis, start - reach, rate);
        clip.keepBehind(-axis, -start - reach, -rate);
    };
    keepWithin({1, 0, 0}, half.x, origin.x, direction.x);
    keepWithin({0, 1, 0}, half.y, origin.y, direction.y);
    keepWithin({0, 0, 1}, half.z, origin.z, direction.z);
    return clip.hit();
}

/// Where `origin + t * step` first comes within the radius of zero, or kFar. It goes by the nearest point of the
/// line, which stays precise for a distant origin.
SCREE_HD float firstWithin(float radius, Vec3 origin, Vec3 step) {
    const float rate = squared(step);
    if (rate < 1e-20F) {
        return squared(origin) <= radius * radius ? -kFar : kFar;
    }
    const float nearest = -dot(origin, step) / rate;
    const float depth = mad(radius, radius, -squared(mad(step, nearest, origin)));
    return depth < 0 ? kFar : nearest - sqrt(depth / rate);
}

SCREE_HD PartRayHit castRayAtCapsule(float halfHeight, float radius, Vec3 origin, Vec3 direction) {
    float distance = firstWithin(radius, {origin.x, 0, origin.z}, {direction.x, 0, direction.z});
    if (distance == kFar) {
        return {};
    }
    const float height = mad(direction.y, max(distance, 0.0F), origin.y);
    const Vec3 onCore{0, clamp(height, -halfHeight, halfHeight), 0};
    if (!(abs(height) < halfHeight)) {
        distance = firstWithin(radius, origin - onCore, direction);
    }
    if (!(distance > 0 && distance < kFar)) {
        return {};
    }
    return {distance, directionOr(mad(direction, distance, origin - onCore), -direction)};
}

/// `kind` is a plane, a box, or a round part whose two radii are equal.
SCREE_HD PartRayHit castRayAtPrimitive(PartKind kind, Vec3 core, float radius, Vec3 origin, Vec3 direction) {
    if (kind == PartKind::Plane) {
        RayClip clip(0);
        clip.keepBehind({0, 1, 0}, origin.y, direction.y);
        return clip.hit();
    }
    return kind == PartKind::Box ? castRayAtBox(core, origin, direction)
                                 : castRayAtCapsule(core.y, radius + core.x, origin, direction);
}

SCREE_HD PartRayHit castRayAtHull(const Convex& hull, Vec3 origin, Vec3 direction) {
    RayClip clip(largest(abs(origin) + hull.core));
    SCREE_ROLLED
    for (u32 i = 0; i < hull.faceCount; ++i) {
        const Vec3 normal = hull.faces[i].normal;
        clip.keepBehind(normal, dot(origin - hull.points[hull.faces[i].firstPoint].position, normal),
                        dot(direction, normal));
    }
    return clip.hit();
}

/// Its edges are widened by what rounding could take, so that no ray slips between two triangles.
SCREE_HD PartRayHit castRayAtTriangle(const Convex& triangle, Vec3 origin, Vec3 direction) {
    const Vec3 first = triangle.points[0].position;
    const Vec3 front =
        directionOr(cross(triangle.points[1].position - first, triangle.points[2].position - first), Vec3(0));
    const float rate = dot(direction, front);
    const float distance = rate == 0 ? 0 : dot(first - origin, front) / rate;
    const float leeway =
        tolerance::kRayLeewayShare * (length(origin) + length(triangle.centre) + length(triangle.core));
    bool isWithin = distance > 0;
    SCREE_UNROLL
    for (u32 i = 0; i < 3; ++i) {
        const Vec3 from = triangle.points[i].position;
        const Vec3 outward = cross(triangle.points[(i + 1) % 3].position - from, front);
        isWithin = isWithin && dot(mad(direction, distance, origin - from), outward) <= leeway * length(outward);
    }
    return {isWithin ? distance : kFar, front * -signOf(rate)};
}

/// The ray and the normal are in the frame that the part is placed in.
SCREE_HD PartRayHit castRayAtPart(const Convex& part, Vec3 from, Vec3 along) {
    constexpr u32 kMaxClippedFaces = 1024;  // Beyond this, a search by support points is the quicker.
    if (part.faceCount > kMaxClippedFaces || part.kind == PartKind::Frustum ||
        (part.kind == PartKind::Round && part.core.x != part.core.z)) {
        const PartCastHit hit = castAtPart(part, Convex::point(from), along, kFar);
        return {hit.distance > 0 ? hit.distance : kFar, hit.normal};
    }
    const Vec3 origin = part.axes.toLocal(from - part.centre);
    const Vec3 direction = part.axes.toLocal(along);
    PartRayHit hit;
    if (part.kind == PartKind::Hull) {
        hit = castRayAtHull(part, origin, direction);
    } else if (part.kind == PartKind::Triangle) {
        hit = castRayAtTriangle(part, origin, direction);
    } else {
        hit = castRayAtPrimitive(part.kind, part.core, part.radius, origin, direction);
    }
    return {hit.distance, part.axes.toWorld(hit.normal)};
}

}  // namespace scree
