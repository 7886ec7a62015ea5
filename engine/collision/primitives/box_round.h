#pragma once

// A box against a sphere or a capsule.

#include "collision/graze.h"
#include "collision/primitives/box_face.h"

namespace scree {

SCREE_HD Vec3 outsideBox(Vec3 point, Vec3 half) {
    return point - min(max(point, -half), half);
}

/// Where `middle + t * spine`, for t in [-1, 1], comes nearest to a box at the origin. The slope of the squared
/// distance rises with t and bends only at the box's six planes, so those bracket its zero exactly.
SCREE_HD float nearestToBox(Vec3 middle, Vec3 halfAxis, Vec3 half) {
    const auto slopeAt = [&](float t) { return dot(outsideBox(mad(halfAxis, t, middle), half), halfAxis); };
    Interval bracket{-1, 1};
    float slopeFrom = slopeAt(-1);
    float slopeTo = slopeAt(1);
    if (slopeFrom >= 0) {
        return -1;
    }
    if (slopeTo <= 0) {
        return 1;
    }
    const auto narrow = [&](float distance, float step) {
        const float t = abs(distance) < abs(step) ? distance / step : kFar;
        if (t > bracket.from && t < bracket.to) {
            const float slope = slopeAt(t);
            bracket = slope < 0 ? Interval{t, bracket.to} : Interval{bracket.from, t};
            slopeFrom = slope < 0 ? slope : slopeFrom;
            slopeTo = slope < 0 ? slopeTo : slope;
        }
    };
    SCREE_UNROLL
    for (u32 side = 0; side < 2; ++side) {
        const Vec3 toPlanes = select(side == 0, -half, half) - middle;
        narrow(toPlanes.x, halfAxis.x);
        narrow(toPlanes.y, halfAxis.y);
        narrow(toPlanes.z, halfAxis.z);
    }
    return mad(bracket.to - bracket.from, slopeFrom / (slopeFrom - slopeTo), bracket.from);
}

/// The shortest way out for a segment that reaches into a box at the origin.
SCREE_HD Separation pushOutOfBox(Vec3 middle, Vec3 halfAxis, Vec3 half, Vec3 inside) {
    Separation best{{0, 1, 0}, -kFar, inside};
    const auto consider = [&](Vec3 axis) {
        const float along = dot(middle, axis);
        const float distance = abs(along) - dot(abs(axis), half) - abs(dot(halfAxis, axis));
        if (distance > best.distance) {
            best.normal = axis * signOf(along);
            best.distance = distance;
        }
    };
    const std::array<Vec3, 3> faces{Vec3{0, 1, 0}, Vec3{1, 0, 0}, Vec3{0, 0, 1}};
    SCREE_UNROLL
    for (u32 i = 0; i < 3; ++i) {
        consider(faces[i]);
        const Vec3 across = cross(faces[i], halfAxis);
        if (squared(across) > tolerance::kParallelSineSquared * squared(halfAxis)) {
            consider(across / length(across));
        }
    }
    return best;
}

SCREE_HD Separation separateBoxRound(const Primitive& box, const Primitive& round, float slop) {
    const Vec3 middle = box.axes.toLocal(round.centre - box.centre);
    const Vec3 halfAxis = box.axes.toLocal(round.halfAxis());
    const float t = nearestToBox(middle, halfAxis, box.core);
    const Vec3 nearest = mad(halfAxis, t, middle);
    const Vec3 outside = outsideBox(nearest, box.core);
    const float distance = length(outside);
    const Separation local = distance > tolerance::kAxisBiasShare * slop
                                 ? Separation{outside / distance, distance, nearest}
                                 : pushOutOfBox(middle, halfAxis, box.core, nearest);
    return {box.axes.toWorld(local.normal), local.distance - round.radius, mad(round.halfAxis(), t, round.centre)};
}

/// Gives a sphere or a capsule that glides onto a face the face's normal, in place of one that leans over its edge.
/// One that glides off keeps it until the edge has made a difference to the gap.
SCREE_HD Separation passOverSeam(const Primitive& box, const Primitive& round, Separation apart, Vec3 closing,
                                 float slop) {
    const BoxFace face = faceToward(box, apart.normal);
    const float height = dot(round.centre - face.centre, face.axes.z) - abs(dot(round.halfAxis(), face.axes.z));
    const float gap = height - round.radius;
    const bool isLeaving = dot(closing, apart.normal) < 0 && apart.distance - gap < tolerance::kAxisBiasShare * slop;
    if (abs(gap) < slop &&
        grazeOf(apart.normal, face.axes.z, select(isLeaving, -closing, closing), false, slop) == Graze::Turns) {
        apart.normal = face.axes.z;
    }
    return apart;
}

/// The ends of the part of a capsule that lies over the box's face, and the nearest point if it is neither.
SCREE_HD ContactPoints collideBoxRound(const Primitive& box, const Primitive& round, const Separation& apart,
                                       float slop) {
    ContactPoints points;
    if (round.shape == ShapeType::Capsule) {
        const BoxFace face = faceToward(box, apart.normal);
        const Vec3 middle = face.toLocal(round.centre);
        const Vec3 halfAxis = face.axes.toLocal(round.halfAxis());
        Interval over{-1, 1};
        // A capsule that leans on an edge lies beside the face, and is cut only to the edge's length.
        const Vec3 lean = abs(face.axes.toLocal(apart.normal));
        over.keepWithin(middle.x, halfAxis.x, lean.x < tolerance::kOverFaceSine ? face.halfX : kFar);
        over.keepWithin(middle.y, halfAxis.y, lean.y < tolerance::kOverFaceSine ? face.halfY : kFar);
        SCREE_UNROLL
        for (u32 end = 0; end < 2; ++end) {
            if (!over.isEmpty()) {
                const float t = end == 0 ? over.from : over.to;
                const Vec3 onCore = mad(round.halfAxis(), t, round.centre);
                // The gap is that of the point under the shared normal, which need not be this end's nearest.
                const Vec3 onSurface = mad(apart.normal, -round.radius, onCore);
                const Vec3 local = box.axes.toLocal(onSurface - box.centre);
                const float outside = length(outsideBox(local, box.core));
                const float height = mad(halfAxis.z, t, middle.z) - round.radius * lean.z;
                const float gap = outside > tolerance::kAxisBiasShare * slop ? outside : height;
                points.set(end, onSurface, apart.normal, max(gap, apart.distance));
            }
        }
    }
    if (apart.distance + tolerance::kAxisBiasShare * slop < min(points.separation[0], points.separation[1])) {
        points.set(2, mad(apart.normal, -round.radius, apart.onCore), apart.normal, apart.distance);
    }
    return points;
}

}  // namespace scree
