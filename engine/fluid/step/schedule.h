#pragma once

// The stages that begin and end a step, and choose its substeps.

#include "fluid/step/walls/exchange.h"
#include "fluid/step/walls/wall_tree.h"

namespace scree::fluid {

struct BeginFluids {
    static constexpr const char* kName = "begin fluids";
    Control* control;
    const u32* halted;
    u64* particles;
    u32 chunks;

    SCREE_HD void operator()() const {
        control->running = {};
        *particles = *halted == 0 ? control->particleCount : 0;
        requestSort(*control, *halted == 0, chunks);
    }
};

struct SurveyStage : TreeStage {
    u32* isReached;  ///< By mover: a particle may touch it in this step.

    SCREE_HD void reachBody(u32 slot) const {
        const BodyCoupling& world = proxies.world;
        if (world.isDynamic(slot)) {
            world.keepAwake(slot);
            raiseFlag(control->running.isCoupled);
        }
        const Twist velocity = twistOf(world.bodies.velocity[slot]);
        control->running.wallSpeed.raise(
            mad(length(velocity.angular), largest(world.bodies.shapeData[slot].core), length(velocity.linear)));
    }
};

/// For each particle: notes the speeds that limit a substep, and what it may touch in this step.
struct SurveyParticles : SurveyStage {
    static constexpr const char* kName = "survey particles";

    SCREE_HD void operator()(u32 particle) const {
        const Place place = loadWide(sorted.places[particle]);
        const Flow flow = loadWide(sorted.flows[particle]);
        const Vec3 velocity = mad(settings->gravity, settings->timestep, flow.velocity);
        const TreeBox path = boxOfPath(place.offset, velocity * (settings->timestep / space().spacing));
        visitTwigs(path, kMayMove, [&](u32 twig) {
            for (u32 left = leavesMeeting(twig, path, kMayMove); left != 0; left &= left - 1) {
                relaxedStore(isReached[moverAt(twig, lowestBit(left))], 1);
            }
        });
        visitDormant(path, kMayMove, [&](u32 slot) {
            if (boxOverStep(slot).overlaps(path.low, path.high)) {
                reachBody(slot);
            }
        });

        // Slower ones change no choice, and would only queue at the same few counters.
        const Rates last = control->carryover.rates;
        const float small = tuning::kSmallShareOfRate * space().spacing;
        const bool hasEscaped = dot(velocity, directionOr(settings->gravity, Vec3(0))) > tuning::kEscapeSpeed;
        if (!hasEscaped && length(velocity) > small * last.ofMotion * tuning::kMostTravel) {
            control->running.speeds.add(length(velocity));
        }
        const float wave = sqrt(flow.pressure * liquidOf(place).inverseMass * (1 / tuning::kUnitDensity));
        if (wave > small * last.ofDepth * tuning::kMostWaveTravel) {
            control->running.waves.add(wave);
        }
    }
};

/// For each mover that there is capacity for.
struct WakeWalls : SurveyStage {
    static constexpr const char* kName = "wake walls";

    SCREE_HD void operator()(u32 mover) const {
        if (isReached[mover] == 0) {
            return;
        }
        if (mover >= proxies.firstBodyMover()) {
            return reachBody(slotOf(mover));
        }
        proxies.surfaces.keepAwake(proxies.surfaces.all.primitives[mover].object);
        raiseFlag(control->running.isCoupled);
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
        const Rates needed = ratesNeeded();
        const Rates last = control->carryover.rates;
        // Deep water has no pressure while it rebounds, so only the rate of motion may fall at once.
        const bool hasCalmed = needed.ofMotion < last.ofMotion * tuning::kSmallShareOfRate;
        running.rates = {follow(last.ofDepth, needed.ofDepth),
                         follow(last.ofMotion * (hasCalmed ? 0.5F : 1), needed.ofMotion)};
        const u32 least = static_cast<u32>(
            clamp(ceilf(running.rates.greater() * settings->timestep - 1e-3F), 1.0F, float{tuning::kMostSubsteps}));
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
    [[nodiscard]] SCREE_HD float follow(float last, float needed) const {
        const float decay = needed < last * tuning::kKeptShareOfRate ? tuning::kRateDecay * settings->timestep : 0;
        return min(max(mad(last, -decay, last), needed), tuning::kMostRate);
    }

    [[nodiscard]] SCREE_HD Rates ratesNeeded() const {
        const Control::Running& running = control->running;
        const auto shareOf = [&](float share) { return static_cast<u32>(share * static_cast<float>(particles.get())); };
        const float speed = max(running.speeds.exceededBy(shareOf(tuning::kShareOfFastest)),
                                running.wallSpeed.get() * tuning::kShareOfWallSpeed);
        const float wave = max(running.waves.exceededBy(shareOf(tuning::kShareOfDeepest)),
                               sqrt(length(settings->gravity) * control->carryover.freshDepth));
        const float ofFlow = speed / tuning::kMostTravel / space().spacing;
        const float ofLiquids = max(sqrt(control->mixture.capillarity) / tuning::kMostRippleTravel,
                                    control->mixture.diffusionRate / tuning::kMostDiffusion);
        const float least = running.isCoupled != 0 ? tuning::kLeastCoupledRate : tuning::kLeastRate;
        return {wave / tuning::kMostWaveTravel / space().spacing, max(max(ofFlow, ofLiquids), least)};
    }

    [[nodiscard]] SCREE_HD Schedule scheduleOf(u32 stride, u32 inInterval, u32 inStep) const {
        constexpr float kMostIterations = 256;
        const float spacing = space().spacing;
        const float substep = settings->timestep / static_cast<float>(inStep);
        const float toSpeed = spacing / substep;
        const float toStress = tuning::kUnitDensity * square(toSpeed);
        const float spectrum = tuning::kViscousSpectrum * control->mixture.diffusionRate * substep;
        // Chebyshev's method then leaves a twentieth of the error.
        const float iterations = min(mad(1.85F, sqrt(spectrum), 1.3F), kMostIterations);
        return {.stride = stride,
                .substeps = inInterval,
                .substep = substep,
                .toTravel = substep / spacing,
                .toSpeed = toSpeed,
                .toPressure = toStress * tuning::kStressOfPressure,
                .diffusion = 1 / (toStress * substep),
                .capillarity = 1 / (toStress * spacing),
                .recovery = min(square(control->running.rates.greater() * substep), 1.0F),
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
            control->carryover = {control->running.rates, 0, *records};
        }
    }
};

}  // namespace scree::fluid
