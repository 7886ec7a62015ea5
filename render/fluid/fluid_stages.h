#pragma once

// Turns a frame's particles into sprites. A survey first lists the few that can be seen, so that GL draws about a
// tenth of a large body of fluid. No stage reads the output, which may be a mapped VBO.

#include "render/fluid/fluid_job.h"

namespace scree {

/// A particle that is whiter than the first throws spray. From the second on it is nothing but spray.
inline constexpr float kSprayBegins = 0.3F;
inline constexpr float kOnlySpray = 0.8F;
/// Splats fade out toward this density, which is just below that of the second layer of particles.
inline constexpr float kDeepestSplat = 0.86F;

/// From 0 at `low` to 1 at `high`.
SCREE_HD float rampBetween(float low, float high, float value) {
    return clamp((value - low) / (high - low), 0.0F, 1.0F);
}

SCREE_HD u32 withAlpha(u32 colour, float alpha) {
    return (colour & kRgb) | static_cast<u32>(mad(min(alpha, 1.0F), 255, 0.5F)) << 24U;
}

SCREE_HD Vec3 travelOf(const FrameParticle& particle) {
    return toVec3(particle.current) - toVec3(particle.previous);
}

struct ClearDensity {
    static constexpr const char* kName = "clear density";
    FluidJob job;

    SCREE_HD void operator()(u32 slot) const {
        job.grid.keys[slot] = 0;
        job.grid.sums[slot] = 0;
        if (slot == 0) {
            *job.counts = {};
        }
    }
};

struct SpreadParticles {
    static constexpr const char* kName = "spread particles";
    FluidJob job;

    SCREE_HD void operator()(u32 i) const {
        const FrameParticle particle = job.particles[i];
        if (job.isDrawn(particle) && job.whitenessOf(particle) < kOnlySpray) {
            job.grid.add(job.inGrid(job.placeOf(particle)), job.paints[particle.fluid].colour);
        }
    }
};

struct ProbeEye {
    static constexpr const char* kName = "probe eye";
    FluidJob job;

    SCREE_HD void operator()() const {
        job.counts->isSubmerged = job.grid.sample(job.eyeInGrid).density > 0.5F ? 1 : 0;
    }
};

struct ListVisibleParticles {
    static constexpr const char* kName = "list visible particles";
    FluidJob job;

    SCREE_HD void operator()(u32 i) const {
        const FrameParticle particle = job.particles[i];
        const Vec3 place = job.placeOf(particle);
        if (!job.isDrawn(particle) || !isInView(place, 3 * job.spacing, job.view)) {
            return;
        }
        const float whiteness = job.whitenessOf(particle);
        if (whiteness > kSprayBegins) {
            job.spray[takeNumber(job.counts->spray)] = i;
        }
        if (whiteness < kOnlySpray && isInShell(place)) {
            job.shell[takeNumber(job.counts->shell)] = i;
        }
    }

    /// Whether it is near a part of the surface that is turned to the eye.
    [[nodiscard]] SCREE_HD bool isInShell(Vec3 place) const {
        // The gradient is 0.3 at the surface of a deep fluid. A sheet, whose far side shows too, stays below this.
        constexpr float kOneSided = 0.12F;
        const DensitySample here = job.grid.sample(job.inGrid(place));
        const float steepness = length(here.outward);
        const float away = dot(here.outward, directionOr(place, Vec3(0)));
        const bool isSubmerged = job.counts->isSubmerged != 0;
        if (job.look == FluidLook::Surface) {
            return here.density < kDeepestSplat &&
                   (steepness < kOneSided || (isSubmerged ? -away : away) < 0.4F * steepness);
        }
        // Balls leave gaps, through which the next layers show, and so do those around the eye.
        if (job.view.camera.toLocal(place).z < mad(job.spacing, 8, job.view.nearPlane)) {
            return true;
        }
        return here.density < 0.955F && (here.density < 0.6F || away < 0.6F * steepness + 0.01F);
    }
};

struct WriteShell {
    static constexpr const char* kName = "write fluid shell";
    FluidJob job;

    SCREE_HD void operator()(u32 i) const {
        const FrameParticle particle = job.particles[job.shell[i]];
        job.output[i] = job.look == FluidLook::Surface ? splatOf(particle) : ballOf(particle);
    }

    [[nodiscard]] SCREE_HD FluidSprite ballOf(const FrameParticle& particle) const {
        constexpr float kRadiusOfEqualVolume = 0.62F;
        const u32 colour = job.gauge == Gauge::None ? job.paints[particle.fluid].colour
                                                    : gaugeColour(job.gauge, particle.gauge, job.view.fullScale);
        return {job.placeOf(particle), colour, Vec3(0), spriteTraits(kRadiusOfEqualVolume)};
    }

    [[nodiscard]] SCREE_HD FluidSprite splatOf(const FrameParticle& particle) const {
        const Vec3 place = job.placeOf(particle);
        const Vec3 toEye = directionOr(-place, Vec3(0, 1, 0));
        const DensitySample here = job.grid.sample(job.inGrid(place));
        // The gradient vanishes in the middle of a sheet, so there it is taken on the side of the eye.
        const float thinness = rampBetween(0.24F, 0.12F, length(here.outward)) * rampBetween(0.8F, 0.65F, here.density);
        Vec3 outward = here.outward;
        if (thinness > 0) {
            outward = mad(job.grid.sample(mad(toEye, 1.3F, job.inGrid(place))).outward, 2 * thinness, outward);
        }
        const Vec3 normal = directionOr(outward, toEye);
        // Below a flat surface the density follows the normal distribution's integral, and this is its inverse.
        const float excess = max(here.density - 0.5F, 0.0F);
        const float depth = max(3.2F * excess * mad(1.6F * excess, excess, 1), 0.4F * thinness);
        const float bulk = rampBetween(0.05F, 0.55F, here.density);
        const float whiteness = job.whitenessOf(particle);
        const float shrinking = mad(rampBetween(kSprayBegins, kOnlySpray, whiteness), -0.6F, 1);
        const float radius = mad(sqrt(rampBetween(0.03F, 0.55F, here.density)), 1.05F, 0.6F) * shrinking;
        const FluidPaint paint = job.paints[particle.fluid];
        const float travel = length(travelOf(particle)) / job.spacing;
        return {mad(normal, depth * bulk * job.spacing, place),
                withAlpha(paint.colour, rampBetween(kDeepestSplat, 0.74F, here.density)),
                normal * rampBetween(0.05F, 0.3F, here.density),
                spriteTraits(radius, rampBetween(0.05F, kOnlySpray, whiteness), paint.froth * sqrt(min(travel, 1.0F)))};
    }
};

struct WriteSpray {
    static constexpr const char* kName = "write spray";
    FluidJob job;

    SCREE_HD void operator()(u32 i) const {
        const FrameParticle particle = job.particles[job.spray[i]];
        const u32 colour = blendColours(job.paints[particle.fluid].colour, kRgb, 0.8F);
        job.output[job.counts->shell + i] = {
            job.placeOf(particle), withAlpha(colour, rampBetween(kSprayBegins, kOnlySpray, job.whitenessOf(particle))),
            travelOf(particle), spriteTraits(1)};
    }
};

struct WriteDensityNodes {
    static constexpr const char* kName = "write density nodes";
    FluidJob job;

    SCREE_HD void operator()(u32 i) const {
        const DensityNode node = job.grid.nodes[i];
        job.output[job.counts->shell + job.counts->spray + i] = {
            mad(Vec3(node.at), kNodePitch, -job.eyeInGrid) * job.spacing,
            withAlpha(job.grid.colourIn(node.slot), 0.5F * job.grid.densityIn(node.slot)), Vec3(0),
            spriteTraits(kNodePitch)};
    }
};

/// Fills FluidJob::counts.
template <class Executor>
void surveyFluid(Executor& run, const FluidJob& job) {
    run.forEach(job.grid.slots, ClearDensity{job});
    run.forEach(job.particleCount, SpreadParticles{job});
    run.once(ProbeEye{job});
    run.forEach(job.particleCount, ListVisibleParticles{job});
}

/// `counts` is the host's copy of what the survey has found.
template <class Executor>
void writeFluidSprites(Executor& run, const FluidJob& job, const FluidCounts& counts) {
    forAny(run, counts.shell, WriteShell{job});
    forAny(run, counts.spray, WriteSpray{job});
    forAny(run, counts.nodes, WriteDensityNodes{job});
}

}  // namespace scree
