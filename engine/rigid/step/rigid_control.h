#pragma once

// The rigid bodies' world-wide state on the device, and the stages that begin and commit their step.

#include "rigid/step/external_forces.h"

namespace scree {

/// The state that one step hands to the next. A snapshot's cache begins with these bytes.
struct PersistentState {
    u64 pairs;
    u32 edited;
    float substep;  ///< The time over which the stored impulses act.
};

struct RigidControl {
    alignas(128) StepSettings settings;
    PersistentState persistent;
    u64 bodyCount;
    u64 touchCount;
    u64 activeJointCount;
    u32 stepsUnrefined;  ///< In a row, though the plan had the stages for it.
    alignas(128) ActiveForces forces;
    alignas(128) DormantSet dormant;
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
    u64 *bodies, *slotSpans, *previousTouches;
    u64* wrongPlan;  ///< Set to halt the step, so that it is planned again without refinement.
    u64 *recalls, *joints;
    Start couplings, driven;

    SCREE_HD void operator()() const {
        if (*halted != 0) {
            return;
        }
        if (refines && control->stepsUnrefined >= kStepsToDropRefinement) {
            control->stepsUnrefined = 0;
            *wrongPlan = 1;
            return;
        }
        if (control->dormant.recalledCount > 0) {
            *recalls = 1;
            return;
        }
        *bodies = control->bodyCount;
        *slotSpans = DormantSet::spansFor(static_cast<u32>(control->bodyCount), isOnGpu());
        const auto begin = [&](u64* counter, u64 count) { *counter = control->bodyCount > 0 ? count : 0; };
        begin(joints, control->activeJointCount);
        begin(couplings.counter, couplings.count);
        begin(driven.counter, driven.count);
        *previousTouches = control->touchCount;
        const float last = control->persistent.substep;
        control->settings.warmStartScale = last > 0 ? control->settings.substep / last : 1;
    }
};

struct CommitRigidStep {
    static constexpr const char* kName = "commit step";

    RigidControl* control;
    const u32* halted;
    bool refines;
    const u64 *pairs, *touches, *bodiesWithRates;

    SCREE_HD void operator()() const {
        if (*halted == 0) {
            control->stepsUnrefined = refines && *bodiesWithRates == 0 ? control->stepsUnrefined + 1 : 0;
            control->persistent = {.pairs = *pairs, .substep = control->settings.substep};
            control->touchCount = *touches;
        }
    }
};

}  // namespace scree
