#pragma once

// The rigid bodies' world-wide state on the device, and the stages that begin and commit their step.

#include "rigid/step/external_forces.h"

namespace scree {

/// The state that one step hands to the next. A snapshot's cache begins with these bytes.
struct PersistentState {
    u64 pairs;
    u32 allAsleep;
    u32 edited;
    u32 boost;            ///< Doublings of the substeps, while something heavy bears on something light.
    u32 stepsSinceBoost;  ///< Steps since this boost was last needed.
    float substep;        ///< The time over which the stored impulses act.
    u32 unused;
};

struct RigidControl {
    alignas(128) StepSettings settings;
    PersistentState persistent;
    u64 bodyCount;
    u64 touchCount;
    u32 copiesAgree;  ///< The two copies of the stepped columns are equal, so a sleeping step need write nothing.
    alignas(128) ActiveForces forces;
};

/// Sets the counts that the other stages run over. They stay zero in a step that is to do nothing.
struct BeginRigidStep {
    static constexpr const char* kName = "begin step";

    struct Start {
        u64* counter;
        u32 count;
    };

    RigidControl* control;
    const u32* halted;
    u32 plannedBoost;
    bool sleep;
    u64 *bodies, *sleepingBodies, *previousTouches;
    u64* wrongBoost;  ///< If the plan's boost is wrong, set to the right one plus 1, which halts the step.
    Start joints, driven, chunksToCarryOver;

    SCREE_HD void operator()() const {
        const PersistentState state = control->persistent;
        if (*halted != 0) {
            return;
        }
        if (state.boost != plannedBoost) {
            *wrongBoost = state.boost + 1;
        } else if (sleep && state.allAsleep != 0 && control->bodyCount > 0) {
            *sleepingBodies = control->bodyCount;
            *chunksToCarryOver.counter = control->copiesAgree != 0 ? 0 : chunksToCarryOver.count;
        } else {
            *bodies = control->bodyCount;
            *joints.counter = control->bodyCount > 0 ? joints.count : 0;
            *driven.counter = control->bodyCount > 0 ? driven.count : 0;
            *previousTouches = control->touchCount;
            control->copiesAgree = 0;
            control->settings.warmStartScale = state.substep > 0 ? control->settings.substep / state.substep : 1;
        }
    }
};

struct CommitRigidStep {
    static constexpr const char* kName = "commit step";

    RigidControl* control;
    const u32* halted;
    bool sleep;
    const u64 *sleepingBodies, *pairs, *touches, *awake, *neededBoost;

    SCREE_HD void operator()() const {
        if (*halted != 0) {
            return;
        }
        if (*sleepingBodies > 0) {
            control->copiesAgree = 1;
            return;
        }
        const PersistentState last = control->persistent;
        const bool holdsBoost = *neededBoost < last.boost && last.stepsSinceBoost < tolerance::kBoostHoldSteps;
        control->persistent = {.pairs = *pairs,
                               .allAsleep = sleep && *awake == 0 ? 1U : 0U,
                               .boost = holdsBoost ? last.boost : static_cast<u32>(*neededBoost),
                               .stepsSinceBoost = holdsBoost ? last.stepsSinceBoost + 1 : 0,
                               .substep = control->settings.substep};
        control->touchCount = *touches;
    }
};

}  // namespace scree
