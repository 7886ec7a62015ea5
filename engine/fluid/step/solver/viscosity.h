#pragma once

// Implicit viscosity: (I + L) v = v*, where L is the viscous operator over a substep (Weiler et al. 2018). Its
// eigenvalues have known bounds, so Chebyshev's method solves it in a known number of passes, with no sum over all
// particles, and keeps momentum in each of them.

#include "fluid/step/solver/forces.h"

namespace scree::fluid {

struct ViscousStage : SolverStage {
    /// The iterates take turns in two arrays that the pressure solve has yet to use.
    [[nodiscard]] SCREE_HD Vector* iterate(u32 index) const {
        return index == 0 ? free : (index % 2 == 1 ? velocities : changes);
    }

    /// The wall holds the particle's mirror image at the opposite velocity. A light wall gives way, which weakens that.
    [[nodiscard]] SCREE_HD Vec3 dragOf(const Wall& wall, Vec3 velocity, const Liquid& liquid) const {
        const float drag = 2 * liquid.viscosity * schedule().diffusion * min(wall.closeness(), 1.5F);
        return perpendicular(proxies.ownVelocity(wall.foot) - velocity, wall.normal) *
               (drag / mad(2 * drag, wall.response, 1));
    }
};

/// For each particle.
struct RelaxViscosity : ViscousStage {
    static constexpr const char* kName = "relax viscosity";
    static constexpr u32 kMinBlocks = 6;

    SCREE_HD void operator()(u32 particle) const {
        const u32 index = control->running.viscousIteration;
        const Vector* present = iterate(index);
        const Place place = loadWide(sorted.places[particle]);
        const Vector own = loadWide(present[particle]);
        const Vec3 residual =
            mad(impulseOn(particle, place, own.value, present), own.extra, loadWide(free[particle]).value - own.value);
        const float middle = mad(schedule().spectrum, 0.5F, 1);
        const float weight = index == 0 ? 1 : control->running.chebyshevWeights[index % 2];
        const Vec3 before = loadWide(iterate(max(index, 1U) - 1)[particle]).value;
        storeWide(iterate(index + 1)[particle],
                  {mad(mad(residual, 1 / middle, own.value - before), weight, before), own.extra});
        if (particle == 0) {
            const float spread = square(1 - 1 / middle);
            control->running.chebyshevWeights[(index + 1) % 2] =
                1 / mad(spread * weight, index == 0 ? -0.5F : -0.25F, 1);
        }
    }

private:
    [[nodiscard]] SCREE_HD Vec3 impulseOn(u32 particle, const Place& place, Vec3 velocity,
                                          const Vector* present) const {
        const Liquid& liquid = liquidOf(place);
        const float own = liquid.viscosity;
        Vec3 sum(0);
        neighbours.forEach(particle, [&](u32 other) {
            const Place there = loadWide(sorted.places[other]);
            const Vec3 apart = there.offset - place.offset;
            const float parting = dot(loadWide(present[other]).value - velocity, apart);
            const float viscosity = there.fluid() == place.fluid() ? own : min(own, liquidOf(there).viscosity);
            sum = mad(apart, parting * viscosity * viscousWeight(apart), sum);
        });
        sum *= schedule().diffusion;
        forWalls(particle, [&](const Wall& wall) { sum += dragOf(wall, velocity, liquid); });
        return sum;
    }
};

/// For each particle.
struct FinishViscosity : ViscousStage {
    static constexpr const char* kName = "finish viscosity";

    SCREE_HD void operator()(u32 particle) const {
        const Vector solved = loadWide(iterate(schedule().viscousIterations)[particle]);
        storeWide(free[particle], solved);
        storeWide(shifts[particle], {shiftOf(particle), 0});
        forWalls(particle, [&](const Wall& wall) {
            proxies.push(wall.foot, -dragOf(wall, solved.value, liquidOf(sorted.places[particle])));
        });
    }

private:
    /// Viscosity keeps particles from changing places, so a stretched thread would part between two crowded layers.
    /// Crowded particles that no pressure orders are therefore shifted apart, which changes no velocity. Each pair has
    /// a slant of its own, or those of a lattice would stay in their plane.
    [[nodiscard]] SCREE_HD Vec3 shiftOf(u32 particle) const {
        const Flow flow = loadWide(sorted.flows[particle]);
        if (!isSlack(particle)) {
            return Vec3(0);
        }
        const Place place = loadWide(sorted.places[particle]);
        Vec3 shift(0);
        neighbours.forEach(particle, [&](u32 other) {
            const Place there = loadWide(sorted.places[other]);
            const Flow its = loadWide(sorted.flows[other]);
            const Vec3 apart = place.offset - there.offset;
            if (const float overlap = 1 - length(apart); overlap > 0 && isSlack(other)) {
                const float strain = abs(dot(its.velocity - flow.velocity, apart)) * schedule().toTravel;
                const Vec3 away = directionOr(apart, Vec3(0)) + (slantOf(place) - slantOf(there)) * 2.0F;
                shift = mad(away, overlap * min(strain * (1 / tuning::kBriskStrain), 1.0F), shift);
            }
        });
        const Liquid& liquid = liquidOf(place);
        const float diffusion = liquid.viscosity * schedule().diffusion * liquid.inverseMass;
        return shift * (tuning::kShiftGain * min(diffusion / tuning::kThickDiffusion, 1.0F));
    }

    /// Where pressure orders the particles, shifting them too would keep still honey stirring.
    [[nodiscard]] SCREE_HD bool isSlack(u32 particle) const {
        return sorted.flows[particle].pressure == 0 && rows[particle].error < -tuning::kLeastThinning;
    }

    /// Within the unit cube. It lasts while the particle stays near, and is not from its tag, which a snapshot changes.
    SCREE_HD static Vec3 slantOf(const Place& place) {
        const auto bitsIn = [](float value) { return __builtin_bit_cast(u32, floorf(value)); };
        return scatterOf(scramble(scramble(bitsIn(place.offset.x)) + bitsIn(place.offset.y)) + bitsIn(place.offset.z));
    }
};

}  // namespace scree::fluid
