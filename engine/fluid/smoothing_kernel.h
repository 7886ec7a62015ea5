#pragma once

// The SPH kernel is W = (1 - r²/4)^5. It follows the cubic spline that reaches two spacings, and needs no root and no
// division. A particle's density is its number density (Solenthaler and Pajarola 2008), so fluids of different mass
// can meet.

#include "exec/math.h"
#include "fluid/tolerances.h"

namespace scree::fluid {

/// The sum of W over particles that each fill a unit cube. It is 2.81 on a cubic lattice, and 2.85 in close packing.
inline constexpr float kRestSum = 2.85F;

/// What one neighbour adds to a particle's density, as a share of the density at rest.
struct Smoothing {
    float weight;
    float slope;  ///< The gradient is minus this times the vector from the neighbour.

    SCREE_HD explicit Smoothing(Vec3 apart) {
        const float inside = max(mad(squared(apart), -0.25F, 1), 0.0F);
        const float fourth = square(square(inside));
        weight = fourth * inside * (1 / kRestSum);
        slope = fourth * (2.5F / kRestSum);
    }
};

/// The same for a wall, which adds the mirror image of the particle's layer. That is the integral of W over a plane at
/// twice the gap: 2 pi / 3 x (1 - gap²)^6.
struct MirrorSmoothing {
    float weight;
    float slope;  ///< Of that, toward the wall.

    SCREE_HD explicit MirrorSmoothing(float gap) {
        constexpr float kPeak = kFullTurn / 3 / kRestSum;
        // Nearer than this the slope would fall again.
        const float outer = clamp(gap, tuning::kStopGap, 1.0F);
        const float inside = mad(-outer, outer, 1);
        const float fifth = square(square(inside)) * inside;
        slope = 12 * kPeak * outer * fifth;
        weight = mad(slope, clamp(outer - gap, 0.0F, tuning::kStopGap), kPeak * fifth * inside);
    }

    /// Its weight over that of a wall on which the particle rests.
    [[nodiscard]] SCREE_HD float closeness() const { return weight * (1 / MirrorSmoothing(0.5F).weight); }
};

/// The weight of the viscous force (v . x) x between two particles, which keeps angular momentum. This curve makes it
/// the same in all directions on a cubic lattice, and scales it to a unit viscosity in shear.
SCREE_HD float viscousWeight(Vec3 apart) {
    return square(max(mad(squared(apart), -1 / square(tuning::kReach), 1), 0.0F)) * (2 / 0.77F);
}

}  // namespace scree::fluid
