#pragma once

#include "collision/primitives/box_face.h"

namespace scree {

SCREE_HD Separation separateFromPlane(const Primitive& plane, const Primitive& other) {
    const Vec3 normal = plane.axes.y;
    const float reach = dot(abs(other.axes.toLocal(normal)), other.core) + other.radius;
    return {normal, dot(other.centre - plane.centre, normal) - reach, other.centre};
}

SCREE_HD ContactPoints collidePlane(const Primitive& plane, const Primitive& other) {
    const Vec3 normal = plane.axes.y;
    const float height = -dot(plane.centre, normal);
    ContactPoints points;
    const auto add = [&](u32 index, Vec3 point) { points.set(index, point, normal, dot(point, normal) + height); };
    if (other.isRound()) {
        const Vec3 underside = mad(normal, -other.radius, other.centre);
        add(0, underside + other.halfAxis());
        if (other.shape == ShapeType::Capsule) {
            add(1, underside - other.halfAxis());
        }
    } else {
        const BoxFace face = faceToward(other, -normal);
        add(0, face.toWorld({face.halfX, face.halfY, 0}));
        add(1, face.toWorld({-face.halfX, -face.halfY, 0}));
        add(2, face.toWorld({face.halfX, -face.halfY, 0}));
        add(3, face.toWorld({-face.halfX, face.halfY, 0}));
    }
    return points;
}

}  // namespace scree
