#pragma once

#include "collision/parts.h"

namespace scree {

/// How far along a ray a part is met, and its normal there. The distance is kFar for a miss.
struct RayStop {
    float distance;
    Vec3 normal;
};

/// Newton's method on the distance, which is convex along the ray: it never oversteps, and one way serves every part.
SCREE_HD RayStop castAtPart(const Convex& part, float bound, Vec3 origin, Vec3 direction) {
    const RayStop miss{kFar, Vec3(0)};
    if (part.kind == PartKind::Plane) {
        const float height = dot(origin - part.centre, part.axes.y);
        const float approach = -dot(direction, part.axes.y);
        return height > 0 && approach > 0 ? RayStop{height / approach, part.axes.y} : miss;
    }
    constexpr u32 kPasses = 24;
    const float skipped = greater(dot(part.centre - origin, direction) - 1.05F * bound, 0.0F);
    const float closeEnough = mad(2e-5F, bound, 1e-6F * length(part.centre));
    const Vec3 start = mad(direction, skipped, origin);
    RayStop stop{0, part.wayOut(start)};
    SCREE_ROLLED
    for (u32 pass = 0; pass < kPasses; ++pass) {
        const Convex tip = Convex::point(mad(direction, stop.distance, start));
        const Separation apart = separateConvexes(part, tip, stop.normal, 50 * closeEnough, kFar);
        if (apart.distance < closeEnough) {
            return pass == 0 ? miss : RayStop{skipped + stop.distance, apart.normal};
        }
        const float approach = -dot(direction, apart.normal);
        if (!(apart.distance < approach * 4 * bound)) {
            return miss;
        }
        stop = {stop.distance + apart.distance / approach, apart.normal};
    }
    return miss;
}

/// `direction` is of unit length.
SCREE_HD RayStop castAtBody(const BodyArrays& bodies, u32 slot, Vec3 from, Vec3 direction, float limit) {
    const Surface surface = bodies.surface[slot];
    const Transform transform = bodies.transform[slot];
    const Vec3 origin = from - bodies.centreOf(slot, transform);
    RayStop best{limit, Vec3(0)};
    if (surface.shape != ShapeType::Plane &&
        length(cross(origin, direction)) > 1.01F * (length(surface.core) + surface.radius)) {
        return best;
    }
    const Figure figure(bodies, slot);
    const Quat rotation = toQuat(transform.rotation);
    const Vec3 localOrigin = axesOf(rotation).toLocal(origin);
    const Vec3 localDirection = axesOf(rotation).toLocal(direction);
    const auto isOnTheWay = [&](const Extent& box) {
        const Vec3 start = localOrigin - box.centre;
        const Vec3 half = box.half + 1e-5F * length(start);
        Stretch inside{0, best.distance};
        inside.keepWithin(start.x, localDirection.x, half.x);
        inside.keepWithin(start.y, localDirection.y, half.y);
        inside.keepWithin(start.z, localDirection.z, half.z);
        return !inside.isEmpty();
    };
    figure.visitParts(isOnTheWay, [&](u32 index) {
        const Part part = figure.part(index);
        const RayStop stop =
            castAtPart(figure.place(part, Vec3(0), rotation), length(part.halfExtents()), origin, direction);
        if (stop.distance < best.distance && !figure.skin(index).isTrigger) {
            best.distance = stop.distance;
            best.normal = stop.normal;
        }
    });
    return best;
}

}  // namespace scree
