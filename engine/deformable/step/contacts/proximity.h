#pragma once

// The nearest points of two features of deformables.

#include "collision/point_distance.h"
#include "deformable/step/step_arrays.h"

namespace scree::soft {

/// A point and then a face's corners, or the ends of two edges, measured from the first of them.
struct FeaturePair {
    Vec3 second, third, fourth;
    bool isOfEdges;

    SCREE_HD static FeaturePair of(const ContactKey& key, const Position* positions) {
        const std::array<Position, 4> at = key.gather(positions);
        return {between(at[0], at[1]), between(at[0], at[2]), between(at[0], at[3]),
                key.kind != ContactKind::PointFace};
    }
};

struct Proximity {
    std::array<float, 4> weights;
    Vec3 normal;  ///< From the second feature to the first.
    float distance;
    bool isInterior;  ///< Neither nearest point is at the rim of its feature.
    Vec3 tangent;     ///< Otherwise, the edge that one of them lies within, or zero.
    Vec3 across;      ///< Square to both features, or zero. For a face it is along the front.

    /// `hint` is the normal to take if the two coincide.
    SCREE_HD Proximity(const FeaturePair& pair, Vec3 hint) {
        if (pair.isOfEdges) {
            weighEdges(pair);
        } else {
            const TriangleFoot foot(-pair.second, pair.third - pair.second, pair.fourth - pair.second);
            weights = {1, foot.first + foot.second - 1, -foot.first, -foot.second};
            isInterior = foot.isOverFace;
            tangent = foot.edge;
            across = cross(pair.third - pair.second, pair.fourth - pair.second);
        }
        const Vec3 apart = mad(pair.second, weights[1], mad(pair.third, weights[2], pair.fourth * weights[3]));
        // The vector between the nearest points loses its direction as they meet, and the cross product does not.
        const Vec3 direction = select(isInterior, across * signOf(dot(across, apart)), apart);
        normal = directionOr(direction, hint);
        distance = dot(apart, normal);
    }

    /// Features that have passed through each other since their normal was `before` are to be pushed back. `depth` is
    /// as in Contact.
    SCREE_HD void keepSide(Vec3 before, float depth) {
        const bool isBehindSolid = depth > 0 && dot(normal, across) < 0;
        if (isInterior && (depth > 0 ? isBehindSolid && distance < depth : dot(normal, before) < 0)) {
            normal = -normal;
            distance = -distance;
        } else if (isBehindSolid) {
            distance = kFar;  // It is at some other face of that solid, if at any.
        }
    }

private:
    SCREE_HD void weighEdges(const FeaturePair& pair) {
        constexpr float kParallel = 1e-4F;  // The square of a sine.
        const Vec3 own = pair.second;
        const Vec3 other = pair.fourth - pair.third;
        across = cross(own, other);
        const bool isParallel = !(squared(across) > kParallel * squared(own) * squared(other));
        const float free = isParallel ? 0.5F : dot(cross(pair.third, other), across) / squared(across);
        const float t = nearestShare(own * clamp(free, 0.0F, 1.0F) - pair.third, other);
        const bool isWithinOther = t > 0 && t < 1;
        const float s = isWithinOther ? clamp(free, 0.0F, 1.0F) : nearestShare(mad(other, t, pair.third), own);
        const bool isWithinOwn = s > 0 && s < 1;
        weights = {1 - s, s, t - 1, -t};
        isInterior = isWithinOwn && isWithinOther && !isParallel;
        tangent = select(isWithinOwn, own, select(isWithinOther, other, Vec3(0)));
    }
};

/// The weighted sum of a member of what each of a contact's points has.
template <class T>
SCREE_HD Vec3 weighted(const std::array<float, 4>& weights, const std::array<T, 4>& values, Vec3 T::*member) {
    return mad(values[0].*member, weights[0],
               mad(values[1].*member, weights[1], mad(values[2].*member, weights[2], values[3].*member * weights[3])));
}

}  // namespace scree::soft
