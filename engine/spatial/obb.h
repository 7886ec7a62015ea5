#pragma once

#include "exec/math.h"

namespace scree {

/// An oriented bounding box.
struct alignas(16) Obb {
    Quat rotation;
    Vec3 centre;
    Vec3 half;

    SCREE_HD static Obb everything() { return {{1, 0, 0, 0}, Vec3(0), Vec3(kFar)}; }
    [[nodiscard]] SCREE_HD bool isBounded() const { return half.x < kFar; }

    /// Larger by more than rounding can cost `meets` or `around`.
    [[nodiscard]] SCREE_HD Obb loosened() const {
        return {rotation, centre, half + mad(1e-4F, largest(half), 1e-6F * largest(abs(centre)))};
    }

    /// By all fifteen separating axes, so that a box meets whatever a box inside it meets.
    [[nodiscard]] SCREE_HD bool meets(const Obb& other) const {
        if (!isBounded() || !other.isBounded()) {
            return true;
        }
        const Axes axes = axesOf(compose(inverse(rotation), other.rotation));
        const Vec3 offset = axesOf(rotation).toLocal(other.centre - centre);
        // The cross product of parallel edges is all rounding, which the slack outweighs.
        const float slack = 1e-6F * (largest(half) + largest(other.half));
        const auto overlapAlong = [&](Vec3 axis) {
            return abs(dot(offset, axis)) <= dot(abs(axis), half) + dot(abs(axes.toLocal(axis)), other.half) + slack;
        };
        const auto overlapAcross = [&](Vec3 edge) {
            return overlapAlong(edge) && overlapAlong({0, -edge.z, edge.y}) && overlapAlong({edge.z, 0, -edge.x}) &&
                   overlapAlong({-edge.y, edge.x, 0});
        };
        return largest(abs(offset) - (half + spanOf(axes, other.half))) <= slack && overlapAcross(axes.x) &&
               overlapAcross(axes.y) && overlapAcross(axes.z);
    }

    /// The least box along its own axes that holds the other too.
    [[nodiscard]] SCREE_HD Obb around(const Obb& other) const {
        if (!isBounded() || !other.isBounded()) {
            return everything();
        }
        const Axes axes = axesOf(rotation);
        const Vec3 offset = axes.toLocal(other.centre - centre);
        const Vec3 span = spanOf(axesOf(compose(inverse(rotation), other.rotation)), other.half);
        const Vec3 low = min(-half, offset - span);
        const Vec3 high = max(half, offset + span);
        return {rotation, centre + axes.toWorld((low + high) * 0.5F), (high - low) * 0.5F};
    }
};

}  // namespace scree
