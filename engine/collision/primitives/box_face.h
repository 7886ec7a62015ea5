#pragma once

#include "collision/collider.h"

namespace scree {

/// One face of a box, with a frame whose x and y lie in it and whose z points out.
struct BoxFace {
    Vec3 centre;
    Axes axes;
    float halfX, halfY;

    [[nodiscard]] SCREE_HD Vec3 toLocal(Vec3 point) const { return axes.toLocal(point - centre); }
    [[nodiscard]] SCREE_HD Vec3 toWorld(Vec3 point) const { return centre + axes.toWorld(point); }
};

/// The face that looks most nearly along `direction`.
SCREE_HD BoxFace faceToward(const Primitive& box, Vec3 direction) {
    const Vec3 local = box.axes.toLocal(direction);
    const Vec3 size = abs(local);
    const bool isX = size.x >= size.y && size.x >= size.z;
    const bool isY = !isX && size.y >= size.z;
    const auto pick = [&](Vec3 ifX, Vec3 ifY, Vec3 ifZ) { return select(isX, ifX, select(isY, ifY, ifZ)); };
    const Axes& a = box.axes;
    const Vec3 c = box.core;
    const Vec3 half = pick({c.y, c.z, c.x}, {c.z, c.x, c.y}, c);
    const Vec3 outward = pick(a.x * signOf(local.x), a.y * signOf(local.y), a.z * signOf(local.z));
    return {mad(outward, half.z, box.centre), {pick(a.y, a.z, a.x), pick(a.z, a.x, a.y), outward}, half.x, half.y};
}

/// An interval of t on the line `start + t * step`.
struct Interval {
    float from, to;

    [[nodiscard]] SCREE_HD bool isEmpty() const { return !(from <= to); }

    /// Keeps the part where one coordinate is within `half` of zero.
    SCREE_HD void keepWithin(float start, float step, float half) {
        if (abs(step) < 1e-12F) {
            to = abs(start) <= half ? to : -kFar;
            return;
        }
        const float rate = 1 / step;
        const float middle = -start * rate;
        const float width = min(half * abs(rate), kFar);
        from = max(middle - width, from);
        to = min(middle + width, to);
    }
};

}  // namespace scree
