#pragma once

// Surface tension: each particle in the surface is pulled in by the tension times the curvature there (Morris 2000).
// The normals are smoothed first, since their noise would stir the liquid.

#include "fluid/step/solver/forces.h"

namespace scree::fluid {

struct TensionStage : SolverStage {
    /// The outward normal, and the particle's share of the surface in square spacings. The pressure solve has yet to
    /// use this array.
    [[nodiscard]] SCREE_HD Vector* surface() const { return velocities; }

    /// It is flatter than the smoothing kernel, so that more neighbours count.
    SCREE_HD static float weightOf(Vec3 apart) { return mad(squared(apart), -1 / square(tuning::kReach), 1); }
};

/// For each particle.
struct FindSurface : TensionStage {
    static constexpr const char* kName = "find fluid surface";

    SCREE_HD void operator()(u32 particle) const {
        constexpr float kFlat = 0.47F;  // The density's gradient in a flat surface.
        const Vec3 own = loadWide(gradients[particle]).value;
        const float area = max(length(own) - tuning::kGradientNoise, 0.0F) * (1 / (kFlat - tuning::kGradientNoise));
        Vec3 sum = own;
        if (area > 0) {
            const Vec3 place = loadWide(sorted.places[particle]).offset;
            neighbours.forEach(particle, [&](u32 other) {
                const float weight = other == particle ? 0 : weightOf(loadWide(sorted.places[other]).offset - place);
                sum = mad(loadWide(gradients[other]).value, weight, sum);
            });
        }
        storeWide(surface()[particle], {directionOr(-sum, Vec3(0)), area});
    }
};

/// For each particle. The curvature is the rate at which the normal turns from one particle to the next. The mirror
/// image makes the surface meet a wall at a right angle.
struct ApplyTension : TensionStage {
    static constexpr const char* kName = "apply surface tension";

    SCREE_HD void operator()(u32 particle) const {
        const Vector own = loadWide(surface()[particle]);
        if (own.extra == 0) {
            return;
        }
        const Place place = loadWide(sorted.places[particle]);
        float turning = 0;
        float spread = 0.05F;  // A particle with hardly a neighbour in the surface has no curvature.
        neighbours.forEach(particle, [&](u32 other) {
            const Vector its = loadWide(surface()[other]);
            const Vec3 apart = loadWide(sorted.places[other]).offset - place.offset;
            const float weight = Smoothing(apart).slope * its.extra;
            turning = mad(dot(its.value - own.value, apart), weight, turning);
            spread = mad(squared(apart), weight, spread);
        });
        forWalls(particle, [&](const Wall& wall) {
            turning = mad(dot(own.value, wall.normal), wall.slope * own.extra, turning);
            spread = mad(max(wall.gap, 0.0F), wall.slope * own.extra, spread);
        });
        const float impulse = liquidOf(place).tension * schedule().capillarity * own.extra * (2 * turning / spread);
        const Vector before = loadWide(free[particle]);
        storeWide(free[particle], {mad(own.value, -impulse * before.extra, before.value), before.extra});
    }
};

}  // namespace scree::fluid
