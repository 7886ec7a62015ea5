#pragma once

// The SPH kernel is Wendland's, W = (1 - r/2)^4 (1 + 2 r), under which particles do not pair up (Dehnen and Aly 2012).
// A particle's density is its number density (Solenthaler and Pajarola 2008), so fluids of different mass can meet.

#include "exec/math.h"
#include "fluid/tolerances.h"

namespace scree::fluid {

/// The sum of W over particles that each fill a unit cube. It is 2.475 on a cubic lattice, and 2.49 in close packing.
inline constexpr float kRestSum = 2.48F;

/// What one neighbour adds to a particle's density, as a share of the density at rest.
struct Smoothing {
    float weight;
    float slope;  ///< The gradient is minus this times the vector from the neighbour.

    /// The two must be less than two spacings apart.
    SCREE_HD explicit Smoothing(Vec3 apart) {
        // The root of zero would take a GPU's slow path.
        const float distance = sqrt(mad(apart.x, apart.x, mad(apart.y, apart.y, mad(apart.z, apart.z, 1e-12F))));
        const float inside = mad(distance, -0.5F, 1);
        const float cubed = square(inside) * inside;
        weight = cubed * inside * mad(distance, 2 / kRestSum, 1 / kRestSum);
        slope = cubed * (5 / kRestSum);
    }
};

/// The same for a wall, which adds the mirror image of the particle's layer. The sum of W over a plane of
/// particles at twice the gap follows (1 - gap²)^6.
struct MirrorSmoothing {
    float weight;
    float slope;  ///< Of that, toward the wall.

    SCREE_HD explicit MirrorSmoothing(float gap) {
        constexpr float kPeak = 0.69F;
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
