#pragma once

// Mass scaling, as in explicit finite element codes. A contact's stiffness is its mass over the substep squared, so
// four times the mass does as much for it as half the substep. A light body at rest that would be refined only for
// stiffness is solved with more mass instead, and with its true weight. Its rest and its loads are the same either way.
// Its motion would not be, so it has its own mass again in any step in which it, or something that it may touch, stirs.

#include "rigid/step/refinement/demand.h"
#include "rigid/step/step_settings.h"

namespace scree {

/// The speed below which a body of this half thickness is at rest.
SCREE_HD float restingSpeedFor(float half, const StepSettings& settings) {
    return tolerance::kRestingSpeedShare * sqrt(length(settings.gravity) * half);
}

/// The same for a body whose mass may be scaled already.
SCREE_HD float stirringSpeedFor(float half, RateMemory memory, const StepSettings& settings) {
    return restingSpeedFor(half, settings) * (memory.massLevel > 0 ? tolerance::kStirringFactor : 1);
}

/// What a contact tells a body that is coming to rest.
struct Support {
    float heavierBy;  ///< The other body's mass over its own, or zero if that is fixed.
    bool isInCrowd, isFlat;
    float speed;  ///< Of the two bodies' surfaces, added up.
    float slip;   ///< Of one surface relative to the other.

    SCREE_HD void report(Demand& demand, float half, RateMemory memory, const StepSettings& settings) const {
        const float restingSpeed = restingSpeedFor(half, settings);
        const bool stirs = slip > restingSpeed || speed > stirringSpeedFor(half, memory, settings);
        const bool isHeavy = heavierBy > tolerance::kSagMassRatio;
        // Outside a heap, even a slow start of sliding would show.
        const bool sticks = slip < tolerance::kRestingSlipShare * restingSpeed;
        demand.heavierBy.raise(heavierBy);
        demand.set((stirs ? Demand::kStirred : 0) | (isHeavy && isInCrowd ? Demand::kInHeap : 0) |
                   ((isHeavy || heavierBy == 0) && isFlat && sticks ? Demand::kLiesFlat : 0));
    }
};

/// Whether its supports allow a body more mass. They are known from its second step at rest.
SCREE_HD bool isHeld(const Demand& demand, u32 contacts) {
    return !demand.has(Demand::kStirred) &&
           (demand.has(Demand::kInHeap) || (demand.has(Demand::kLiesFlat) && contacts == 1));
}

/// The highest RateMemory::massLevel for such a body. More mass than its heaviest neighbour's would stiffen nothing.
SCREE_HD u32 mostMassLevelFor(const Demand& demand) {
    const float heavierBy = demand.heavierBy.get();
    return heavierBy > 0 ? levelFor(0.25F * heavierBy, tolerance::kMaxLevel) : tolerance::kMaxLevel;
}

}  // namespace scree
