#pragma once

// The stages that begin and end a step, and choose its substeps.

#include "fluid/step/walls/exchange.h"
#include "fluid/step/walls/wall_tree.h"

namespace scree::fluid {

struct BeginFluids {
    static constexpr const char* kName = "begin fluids";
    Control* control;
    const StepSettings* settings;
    const u32* halted;
    u64* particles;
    u32 chunks;

    SCREE_HD void operator()() const {
        control->running = {};
        control->running.rate = max(control->carryover.rate * mad(-tuning::kRateDecay, settings->timestep, 1), 0.0F);
        *particles = *halted == 0 ? control->particleCount : 0;
        requestSort(*control, *halted == 0, chunks);
    }
};

/// For each particle: notes the speeds that limit a substep, and keeps awake what it may touch in this step.
struct SurveyParticles : TreeStage {
    static constexpr const char* kName = "survey particles";

    SCREE_HD void operator()(u32 particle) const {
        const Place place = loadWide(sorted.places[particle]);
        const Flow flow = loadWide(sorted.flows[particle]);
        const Vec3 velocity = mad(settings->gravity, settings->timestep, flow.velocity);
        const Vec3 travel = velocity * (settings->timestep / space().spacing);
        const TreeBox path =
            boxAround(place.offset + min(travel, Vec3(0)) - 1.0F, place.offset + max(travel, Vec3(0)) + 1.0F);
        const bool hasEscaped = dot(velocity, directionOr(settings->gravity, Vec3(0))) > tuning::kEscapeSpeed;
        float speed = hasEscaped ? 0 : length(velocity);
        visitOverlapping(path, kMayMove, [&](u32 mover, u32 slot) { speed = max(speed, meet(path, mover, slot)); });

        // Most are slower than the substep allows anyway, and would only queue at the same few counters.
        const float allowed = control->running.rate * space().spacing;
        const float wave = sqrt(flow.pressure * liquidOf(place).inverseMass * (1 / tuning::kUnitDensity));
        if (speed > allowed * tuning::kMostTravel) {
            control->running.speeds.add(speed);
        }
        if (wave > allowed * tuning::kMostWaveTravel) {
            control->running.waves.add(wave);
        }
    }

private:
    /// Returns the speed of the wall.
    [[nodiscard]] SCREE_HD float meet(const TreeBox& path, u32 mover, u32 slot) const {
        const BodyCoupling& world = proxies.world;
        if (slot == kNone) {
            const soft::Primitive& primitive = proxies.surfaces.all.primitives[mover];
            proxies.surfaces.keepAwake(primitive.object);
            soft::raiseFlag(control->running.isCoupled);
            return length(proxies.surfaces.all.histories[primitive.points[0]].meanVelocity);
        }
        if (mover == kNone && !boxOverStep(slot).overlaps(path.low, path.high)) {
            return 0;
        }
        if (world.isDynamic(slot)) {
            world.keepAwake(slot);
            soft::raiseFlag(control->running.isCoupled);
        }
        const Twist velocity = twistOf(world.bodies.velocity[slot]);
        return mad(length(velocity.angular), largest(world.bodies.shapeData[slot].core), length(velocity.linear));
    }
};

struct ChooseSubsteps : ProxyStage {
    static constexpr const char* kName = "choose fluid substeps";
    Count particles;
    u64 *movers, *substeps;

    SCREE_HD void operator()() const {
        if (particles.get() == 0) {
            return;
        }
        Control::Running& running = control->running;
        running.rate = min(max(running.rate, rateNeeded()), tuning::kMostRate);
        const u32 least = static_cast<u32>(
            clamp(ceilf(running.rate * settings->timestep - 1e-3F), 1.0F, float{tuning::kMostSubsteps}));
        u32 intervals = running.isCoupled != 0 ? min(least, settings->substeps) : 1;
        while (settings->substeps % intervals != 0) {
            ++intervals;
        }
        const u32 inInterval = (least + intervals - 1) / intervals;
        running.schedule = scheduleOf(settings->substeps / intervals, inInterval, intervals * inInterval);
        *substeps = u64{intervals} * inInterval;
        const soft::DeformableArrays& all = proxies.surfaces.all;
        *movers = max(max(all.pointCount + proxies.slots.count().get(), all.primitiveCount), 1U);
    }

private:
    [[nodiscard]] SCREE_HD float rateNeeded() const {
        const Control::Running& running = control->running;
        const auto shareOf = [&](float share) { return static_cast<u32>(share * static_cast<float>(particles.get())); };
        const float speed = running.speeds.exceededBy(shareOf(tuning::kShareOfFastest));
        const float wave = max(running.waves.exceededBy(shareOf(tuning::kShareOfDeepest)),
                               sqrt(length(settings->gravity) * control->carryover.freshDepth));
        const float ofFlow = max(speed / tuning::kMostTravel, wave / tuning::kMostWaveTravel) / space().spacing;
        const float ofLiquids = max(sqrt(control->mixture.capillarity) / tuning::kMostRippleTravel,
                                    control->mixture.diffusionRate / tuning::kMostDiffusion);
        return max(max(ofFlow, ofLiquids), running.isCoupled != 0 ? tuning::kLeastCoupledRate : tuning::kLeastRate);
    }

    [[nodiscard]] SCREE_HD Schedule scheduleOf(u32 stride, u32 inInterval, u32 inStep) const {
        constexpr float kMostIterations = 256;
        const float spacing = space().spacing;
        const float substep = settings->timestep / static_cast<float>(inStep);
        const float toSpeed = spacing / substep;
        const float toPressure = tuning::kUnitDensity * square(toSpeed);
        const float spectrum = tuning::kViscousSpectrum * control->mixture.diffusionRate * substep;
        // Chebyshev's method then leaves a twentieth of the error.
        const float iterations = min(mad(1.85F, sqrt(spectrum), 1.3F), kMostIterations);
        return {.stride = stride,
                .substeps = inInterval,
                .substep = substep,
                .toTravel = substep / spacing,
                .toSpeed = toSpeed,
                .toPressure = toPressure,
                .diffusion = 1 / (toPressure * substep),
                .capillarity = 1 / (toPressure * spacing),
                .viscousIterations = static_cast<u32>(iterations),
                .spectrum = spectrum};
    }
};

struct CommitFluids {
    static constexpr const char* kName = "commit fluids";
    Control* control;
    const u32* halted;
    const u64* records;

    SCREE_HD void operator()(u32 /*only*/) const {
        if (*halted == 0) {
            control->carryover = {control->running.rate, 0, *records};
        }
    }
};

}  // namespace scree::fluid
