#pragma once

#include "rigid/step/refinement/mass_scaling.h"
#include "rigid/step/solver/colouring.h"

namespace scree {

/// Counters that name a body which the finest rate does not suffice for.
struct LimitWarnings {
    u64 *tooFast, *tooSmall, *overloaded;
};

/// For each body: the rate that it needs itself.
struct ChooseRates {
    static constexpr const char* kName = "choose rates";

    BodyArrays bodies;
    RateMemory* nextMemory;
    const Node* nodes;
    Demand* demands;
    const StepSettings* settings;
    u64* bodiesWithRates;
    u64* wrongPlan;  ///< Null if the step has the stages for refinement.
    LimitWarnings warnings;
    bool scalesMasses;  ///< Cloth and water would not know of it.

    SCREE_HD void operator()(u32 slot) const {
        RateMemory held = bodies.rateMemory[slot];
        if (bodies.inverseMass[slot].linear > 0 && nodes[slot].asleep == 0) {
            if (const Rate rate = rateOf(slot, held); rate.isSet()) {
                demands[slot].rate = rate;
                tally(wrongPlan == nullptr ? *bodiesWithRates : *wrongPlan);
            }
        }
        if (!bodies.isDormant(slot)) {
            held.contacts = min(nodes[slot].degree, 255U) & 0xFFU;
        }
        nextMemory[slot] = held;
    }

private:
    [[nodiscard]] SCREE_HD Rate rateOf(u32 slot, RateMemory& held) const {
        const Demand demand = demands[slot];
        const u32 degree = nodes[slot].degree;
        const float half = bodies.shapeData[slot].halfThickness();
        const float h = settings->substep;
        const float sink = degree == 0 ? 0 : length(settings->gravity) * h * h / (tolerance::kSinkShare * half);
        const float columnSag = 2 * demand.load.get() * h / (tolerance::kStiffness * tolerance::kColumnSagShare * half);
        // A mechanism that can do with the sweep has no light body for a heavy one to lean on.
        const bool isInColumn = degree <= 2 && (demand.isJointed == 0 || demand.manifolds.get() > 0);
        const float sag = max(demand.sag.get(), isInColumn ? columnSag : 0);
        hold(held, sag);
        const float pileUp = degree > 1 ? demand.pileUp.get() : 0;
        const bool needsStiffness = sink > 1 || held.level > 0;
        const bool needsTime = pileUp > 1 || demand.manifolds.get() > 0;
        const u32 sinkLevel = levelFor(sink, tolerance::kMaxLevel);
        const u32 stiffLevel = max(sinkLevel, max<u32>(held.level, 1) - 1);
        warn(warnings.tooSmall, slot, sink);
        warn(warnings.overloaded, slot, max(sag, demand.swing.get()));

        const bool rests = needsStiffness && !needsTime && isAtRest(slot, demand, held) &&
                           (held.stepsAtRest == 0 || isHeld(demand, degree));
        held.stepsAtRest = (rests ? min(held.stepsAtRest + 1U, RateMemory::kStepsToRest) : 0) & 15U;
        const bool isScaled = held.stepsAtRest == RateMemory::kStepsToRest && sinkLevel <= mostMassLevelFor(demand);
        held.massLevel = (isScaled ? min(stiffLevel, mostMassLevelFor(demand)) : 0) & 15U;
        if (isScaled || !(needsStiffness || needsTime)) {
            return {};
        }

        const Velocity velocity = bodies.velocity[slot];
        const float travel = degree == 0 ? 0 : length(velocity.linear.value) * settings->timestep / half;
        const float manifolds = max(demand.manifolds.get(), square(min(travel, tolerance::kMostTravelManifolds)));
        const Vec3 inverseInertia = bodies.inverseMass[slot].angular;
        const bool spinMatters = demand.isJointed != 0 || smallest(inverseInertia) != largest(inverseInertia);
        const float spin = spinMatters ? squared(velocity.angular.value * (h / tolerance::kSubstepTurn)) : 0;
        const float forManifolds = manifolds / square(static_cast<float>(settings->substeps));
        warn(warnings.tooFast, slot, max(spin, forManifolds));

        const u32 level = levelFor(max(max(spin, forManifolds), max(demand.swing.get(), pileUp)), tolerance::kMaxLevel);
        return Rate::of(max(level, stiffLevel), demand.has(Demand::kPulled)
                                                    ? Rate::kMaxManifoldLevel
                                                    : max(levelFor(manifolds, Rate::kMaxManifoldLevel), sinkLevel));
    }

    [[nodiscard]] SCREE_HD bool isAtRest(u32 slot, const Demand& demand, RateMemory held) const {
        const ExternalAcceleration* pushes = bodies.acceleration;
        const bool isPushed = pushes != nullptr && squared(pushes[slot].linear) + squared(pushes[slot].angular) > 0;
        const BodyShapeData shape = bodies.shapeData[slot];
        const Velocity velocity = bodies.velocity[slot];
        return scalesMasses && !isPushed && demand.isJointed == 0 &&
               mad(length(velocity.angular.value), shape.size(), length(velocity.linear.value)) <
                   stirringSpeedFor(shape.halfThickness(), held, *settings);
    }

    /// A level is kept for a while, the longer the load has lasted, and then given up one at a time.
    SCREE_HD static void hold(RateMemory& held, float sag) {
        const u32 wanted = sag > 1 ? levelFor(sag, tolerance::kMaxLevel) + 1 : 0;
        if (wanted == held.level) {
            held.steps = min(held.steps + tolerance::kHoldStepsPerStep, tolerance::kMostHoldSteps) & 0xFFU;
        } else if (wanted > held.level || held.steps == 0) {
            const u32 lower = held.level > 2 ? held.level - 1U : 0U;
            held.level = max(wanted, lower) & 0xFFU;
            held.steps = tolerance::kHoldStepsPerStep;
        } else {
            --held.steps;
        }
    }

    /// The demands have a margin, so a body is past the limit only when it asks for well over the finest rate. The high
    /// bits vary from step to step, so that of several such bodies each is named in time.
    SCREE_HD void warn(u64* counter, u32 slot, float demand) const {
        if (demand > tolerance::kWarningDemand * static_cast<float>(1U << (2 * tolerance::kMaxLevel))) {
            const Transform transform = bodies.transform[slot];
            const u32 salt = scramble(__builtin_bit_cast(u32, demand + transform.position.y) + transform.idIndex);
            fetchMax(*counter, u64{salt >> 1U} << 32U | (transform.idIndex + 1));
        }
    }
};

}  // namespace scree
