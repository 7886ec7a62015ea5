#pragma once

// Surface tension: each particle in the surface is pulled in by the tension times the curvature there (Morris 2000).
// The normals are smoothed first, since their noise would stir the liquid. What noise is left would still push
// a drop along, so the sum of the pulls on each connected surface is then taken off it again.

#include "fluid/step/solver/forces.h"
#include "rigid/step/islands.h"

namespace scree::fluid {

struct TensionStage : SolverStage {
    /// The outward normal, and the particle's share of the surface in square spacings. The pressure solve has yet to
    /// use this array.
    [[nodiscard]] SCREE_HD Vector* surface() const { return velocities; }

    /// The impulse of the tension, likewise.
    [[nodiscard]] SCREE_HD Vector* pulls() const { return changes; }
    [[nodiscard]] SCREE_HD UnionFind<DropLink> surfaces() const { return {drops}; }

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
        if (area > 0) {
            drops[particle] = {particle};
        }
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
        Vec3 bonds(0);
        neighbours.forEach(particle, [&](u32 other) {
            const Vector its = loadWide(surface()[other]);
            if (its.extra == 0 || other == particle) {
                return;
            }
            const Vec3 apart = loadWide(sorted.places[other]).offset - place.offset;
            const float weight = Smoothing(apart).slope * its.extra;
            turning = mad(dot(its.value - own.value, apart), weight, turning);
            spread = mad(squared(apart), weight, spread);
            bonds = mad(apart, bondOf(particle, other, apart, min(own.extra, its.extra)), bonds);
            if (other < particle) {
                surfaces().join(particle, other);
            }
        });
        forWalls(particle, [&](const Wall& wall) {
            turning = mad(dot(own.value, wall.normal), wall.slope * own.extra, turning);
            spread = mad(max(wall.gap, 0.0F), wall.slope * own.extra, spread);
        });
        const float impulse = liquidOf(place).tension * schedule().capillarity * own.extra * (2 * turning / spread);
        storeWide(pulls()[particle], {mad(own.value, -impulse, bonds), 0});
    }

private:
    /// The pull between two particles in the surface, over their distance. It damps the noise of the curvature, which
    /// would boil a thin liquid away, and holds on to a particle that has too few neighbours to have a curvature.
    [[nodiscard]] SCREE_HD float bondOf(u32 first, u32 second, Vec3 apart, float area) const {
        const Liquid& a = liquidOf(sorted.places[first]);
        const Liquid& b = liquidOf(sorted.places[second]);
        const float tension = min(a.tension, b.tension) * schedule().capillarity;
        const Vec3 drift = loadWide(sorted.flows[second]).velocity - loadWide(sorted.flows[first]).velocity;
        const float parting = dot(drift, apart) * schedule().toTravel / max(squared(apart), 0.1F);
        const float damping = sqrt(tension * min(a.mass, b.mass)) * min(area, 1.0F);
        const float loneliness = clamp(mad(min(rows[first].error, rows[second].error), -5, -0.5F), 0.0F, 1.0F);
        const float stretch = max(length(apart) - 0.9F, 0.0F);
        return mad(parting, damping, tuning::kCohesion * tension * loneliness * stretch) * weightOf(apart);
    }
};

/// For each particle.
struct SumTension : TensionStage {
    static constexpr const char* kName = "sum surface tension";

    SCREE_HD void operator()(u32 particle) const {
        if (const float area = loadWide(surface()[particle]).extra; area > 0) {
            DropLink& drop = drops[surfaces().rootOf(particle)];
            drop.pull.add(loadWide(pulls()[particle]).value);
            drop.area.add({area, 0, 0});
            forWalls(particle, [&](const Wall& wall) { drop.walls.add(wall.normal * (wall.closeness() * area)); });
        }
    }
};

/// For each particle. A wall does pull on a drop that lies on it, along its normal.
struct BalanceTension : TensionStage {
    static constexpr const char* kName = "balance surface tension";

    SCREE_HD void operator()(u32 particle) const {
        if (const float area = loadWide(surface()[particle]).extra; area > 0) {
            const DropLink& drop = drops[surfaces().rootOf(particle)];
            const Vec3 stray = perpendicular(drop.pull.get(), directionOr(drop.walls.get(), Vec3(0)));
            const Vec3 impulse = mad(stray, -area / max(drop.area.get().x, area), loadWide(pulls()[particle]).value);
            const Vector before = loadWide(free[particle]);
            storeWide(free[particle], {mad(impulse, before.extra, before.value), before.extra});
        }
    }
};

}  // namespace scree::fluid
