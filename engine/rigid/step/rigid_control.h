#pragma once

// The rigid bodies' world-wide state on the device, and the stages that begin and commit their step.

#include "rigid/step/external_forces.h"

namespace scree {

/// The state that one step hands to the next. A snapshot's cache begins with these bytes.
struct PersistentState {
    u64 pairs;
    u32 allAsleep;
    u32 edited;
    float substep;  ///< The time over which the stored impulses act.
    u32 unused;
};

struct RigidControl {
    alignas(128) StepSettings settings;
    PersistentState persistent;
    u64 bodyCount;
    u64 touchCount;
    u32 copiesAgree;     ///< The two copies of the stepped columns are equal, so a sleeping step need write nothing.
    u32 stepsUnrefined;  ///< In a row, though the plan had the stages for it.
    alignas(128) ActiveForces forces;
};

/// A step has the stages for refinement only while they are of use, since even idle ones take time. The result is the
/// same either way.
inline constexpr u32 kStepsToDropRefinement = 60;

/// Sets the counts that the other stages run over. They stay zero in a step that is to do nothing.
struct BeginRigidStep {
    static constexpr const char* kName = "begin step";

    struct Start {
        u64* counter;
        u32 count;
    };

    RigidControl* control;
    const u32* halted;
    bool refines;
    bool sleep;
    u64 *bodies, *sleepingBodies, *previousTouches;
    u64* wrongPlan;  ///< Set to halt the step, so that it is planned again without refinement.
    Start joints, jointNodes, couplings, driven, chunksToCarryOver;

    SCREE_HD void operator()() const {
        const PersistentState state = control->persistent;
        if (*halted != 0) {
            return;
        }
        if (refines && control->stepsUnrefined >= kStepsToDropRefinement) {
            control->stepsUnrefined = 0;
            *wrongPlan = 1;
        } else if (sleep && state.allAsleep != 0 && control->bodyCount > 0) {
            *sleepingBodies = control->bodyCount;
            *chunksToCarryOver.counter = control->copiesAgree != 0 ? 0 : chunksToCarryOver.count;
        } else {
            *bodies = control->bodyCount;
            const auto begin = [&](Start start) { *start.counter = control->bodyCount > 0 ? start.count : 0; };
            begin(joints);
            begin(jointNodes);
            begin(couplings);
            begin(driven);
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
    bool refines;
    bool sleep;
    const u64 *sleepingBodies, *pairs, *touches, *awake, *bodiesWithRates;

    SCREE_HD void operator()() const {
        if (*halted != 0) {
            return;
        }
        control->stepsUnrefined = refines && *bodiesWithRates == 0 ? control->stepsUnrefined + 1 : 0;
        if (*sleepingBodies > 0) {
            control->copiesAgree = 1;
            return;
        }
        control->persistent = {
            .pairs = *pairs, .allAsleep = sleep && *awake == 0 ? 1U : 0U, .substep = control->settings.substep};
        control->touchCount = *touches;
    }
};

}  // namespace scree
