#pragma once

// The places of a convex part that can press into the middle of a face. They are numbered, so that each keeps its load.

#include "collision/convex/convex.h"

namespace scree::soft {

struct PartCorner {
    Vec3 centre;  ///< In the part's own frame.
    float radius;
};

SCREE_HD u32 cornerCountOf(const Convex& part) {
    constexpr u32 kOfEachRim = 5;
    switch (part.kind) {
        case PartKind::Plane:
            return 0;
        case PartKind::Box:
            return 8;
        case PartKind::Round:
            return part.core.y > 0 ? 2 : 1;
        case PartKind::Frustum:
            return 2 * kOfEachRim;
        default:
            return max<u32>(part.pointCount, 1);
    }
}

/// `toward` points from the part to the face. A rim has four fixed corners, and one that lies farthest that way. That
/// is the only one of a hull with too many to try.
SCREE_HD PartCorner cornerOf(const Convex& part, u32 index, Vec3 toward) {
    if (part.kind == PartKind::Box) {
        return {cubeCorner(index) * part.core, part.radius};
    }
    if (part.kind >= PartKind::Hull) {
        return {part.points[part.pointCount > 0 ? index : part.farthestPoint(toward)].position, part.radius};
    }
    const bool isUpper = index % 2 == 1;
    const Vec3 end{0, isUpper ? part.core.y : -part.core.y, 0};
    const float radius = isUpper ? part.core.z : part.core.x;
    if (part.kind == PartKind::Round) {
        return {end, radius + part.radius};
    }
    const Vec3 fixed = bitsOf((index & 2U) != 0 ? 1 : 4) * ((index & 4U) != 0 ? 1.0F : -1.0F);
    return {mad(select(index < 8, fixed, directionOr({toward.x, 0, toward.z}, fixed)), radius, end), part.radius};
}

/// A point within the part, in its own frame.
SCREE_HD Vec3 middleOf(const Convex& part) {
    return part.kind == PartKind::Triangle
               ? (part.points[0].position + part.points[1].position + part.points[2].position) * (1.0F / 3)
               : Vec3(0);
}

}  // namespace scree::soft
