#pragma once

// A flat part on a dome, which is a far larger round surface, touches it at one point. The least tilt carries that
// point past the part's centre, so held still for a step it would feed the rocking energy. The part rests on a patch
// instead.

#include "collision/collider.h"

namespace scree {

/// Whether A, of this radius, is a dome to a B with these half extents. B rocks on it at the rate w, where
/// (w dt)^2 is about 3 fall radius / half^2.
SCREE_HD bool isDome(float radius, Vec3 half, const Travels& travels, float slop) {
    const float middle = max(min(half.x, half.y), min(max(half.x, half.y), half.z));
    const float fall = mad(tolerance::kDomeRoundingShare, radius, travels.morePaddingOfB);
    const bool rocksFast = radius > tolerance::kAlwaysDomeRatio * middle ||
                           3 * fall * radius > tolerance::kDomeRockingSquared * middle * middle;
    // A ball that is the freer or the faster of the two rolls over the other, and a patch would brake it.
    return radius > tolerance::kLeastDomeRatio * middle && rocksFast && fall >= 0 &&
           length(travels.a) <= mad(tolerance::kAxisBiasShare, slop, length(travels.b));
}

struct Dome {
    Vec3 outward;
    Vec3 axis;     ///< Along which it does not curve, or zero.
    float radius;  ///< kFar for a surface that is no dome.

    [[nodiscard]] SCREE_HD Vec3 offAxis(Vec3 offset) const { return mad(axis, -dot(offset, axis), offset); }

    /// How far it has fallen below its tangent plane at `offset` from where that touches.
    [[nodiscard]] SCREE_HD float sagAt(Vec3 offset) const {
        return squared(cross(offAxis(offset), outward)) / (2 * radius);
    }

    /// The distance at which that sag is as much as a patch allows.
    [[nodiscard]] SCREE_HD float patchRadius(float slop) const {
        return sqrt(2 * tolerance::kDomeSagShare * slop * radius);
    }
};

}  // namespace scree
