#pragma once

// Implicit incompressible SPH (Ihmsen et al. 2014). Each particle has the constraint C + J v <= 0, where C is its
// density over that at rest, less one, and J holds the kernel's gradients. Its pressure p >= 0 is the multiplier, and
// changes the velocities by -J^T p / m. A wall has the further constraint n . (v - wall's v) >= -slack. Projected
// Jacobi iterations with Nesterov's momentum solve these, and move the proxies as they go.
//
// A thick liquid also resists being thinned: where J v < 0 its pressure is its bulk viscosity times J v. That draws a
// stretched thread in, which would otherwise tear.

#include "fluid/step/solver/forces.h"

namespace scree::fluid {

/// For each particle.
struct RelaxPressure : SolverStage {
    static constexpr const char* kName = "relax pressure";
    static constexpr u32 kMinBlocks = 8;
    bool isFirst, isViscous;
    float momentum;

    SCREE_HD void operator()(u32 particle) const {
        const Vector* present = isFirst ? free : velocities;
        const Vec3 place = loadWide(sorted.places[particle]).offset;
        const Vector own = loadWide(present[particle]);
        float error = 0;
        neighbours.forEach(particle, [&](u32 other) {
            const Vec3 apart = loadWide(sorted.places[other]).offset - place;
            error = mad(dot(own.value - loadWide(present[other]).value, apart), Smoothing(apart).slope, error);
        });
        forWalls(particle, [&](Wall& wall) {
            const float closing = dot(proxies.presentVelocity(wall.foot) - own.value, wall.normal);
            error = mad(closing, wall.slope, error);
            wall.stop = max(mad(closing - wall.slack(), 0.5F / (own.extra + wall.response), wall.stop), 0.0F);
        });
        const DensityRow row = loadWide(rows[particle]);
        const float tried = row.start + (isFirst ? 0 : changes[particle].extra);
        float pressure = max(mad(error + row.error, row.gain, tried), 0.0F);
        float ahead = max(mad(pressure - row.pressure, momentum, pressure), 0.0F);
        if (isViscous && pressure == 0) {
            const float bulk =
                tuning::kBulkViscosity * liquidOf(sorted.places[particle]).viscosity * schedule().diffusion;
            pressure = min(mad(error + max(row.error, 0.0F), row.gain, tried), 0.0F) * (bulk / (bulk + row.gain));
            ahead = pressure;
        }
        rows[particle].pressure = pressure;
        storeWide(changes[particle], {place, ahead - row.start});
    }
};

/// For each particle.
struct ApplyPressure : SolverStage {
    static constexpr const char* kName = "apply pressure";
    static constexpr u32 kMinBlocks = 8;

    SCREE_HD void operator()(u32 particle) const {
        const Vector own = loadWide(changes[particle]);
        Vec3 impulse(0);
        neighbours.forEach(particle, [&](u32 other) {
            const Vector its = loadWide(changes[other]);
            const Vec3 apart = own.value - its.value;
            impulse = mad(apart, (own.extra + its.extra) * Smoothing(apart).slope, impulse);
        });
        forWalls(particle, [&](Wall& wall) {
            const float size = mad(own.extra, wall.slope, wall.stop);
            impulse = mad(wall.normal, size, impulse);
            proxies.push(wall.foot, wall.normal * (wall.applied - size));
            wall.applied = size;
        });
        const Vector start = loadWide(free[particle]);
        storeWide(velocities[particle], {mad(impulse, start.extra, start.value), start.extra});
    }
};

}  // namespace scree::fluid
