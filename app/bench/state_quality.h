#pragma once

#include <span>

#include "scree/deformable.h"
#include "scree/joint.h"

namespace scree {

/// Measures of error in a final state. They need only the bodies, so they apply to another engine's results too.
struct StateQuality {
    std::size_t lost = 0;  ///< Dynamic bodies that are not finite, or whose centre is inside a static one.
    double overlapMean = 0, overlapP99 = 0, overlapMax = 0;  ///< Millimetres, over the pairs that overlap.
    // Over the dynamic bodies, the points of deformables and the particles.
    double speedRms = 0;
    double meanHeight = 0;
    double movedMax = 0;
};

/// `now` holds the states of the bodies in `start`, in the same order, as `pointsNow` does for the points.
/// Jointed bodies may overlap.
StateQuality measureQuality(std::span<const BodyDef> start, std::span<const BodyState> now,
                            std::span<const JointDef> joints = {}, std::span<const PointState> pointsAtStart = {},
                            std::span<const PointState> pointsNow = {});

}  // namespace scree
