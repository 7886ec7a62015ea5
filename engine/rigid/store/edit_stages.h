#pragma once

// The stages by which the host changes the bodies between steps.

#include "rigid/step/rigid_control.h"

namespace scree {

/// Makes the next step look for sleeping bodies that have lost a contact.
struct MarkEdited {
    static constexpr const char* kName = "mark edited";
    RigidControl* control;
    u32 bodyCount;

    SCREE_HD void operator()(u32 /*only*/) const {
        control->bodyCount = bodyCount;
        control->persistent.edited = 1;
    }
};

/// For each body. Static ones start afresh too, since their bounds and timers depend on the settings.
struct WakeBodies {
    static constexpr const char* kName = "wake bodies";
    BodyArrays bodies;

    SCREE_HD void operator()(u32 slot) const { bodies.restartRest(slot); }
};

struct WakeListedBodies {
    static constexpr const char* kName = "wake listed bodies";
    BodyArrays bodies;
    const u32* slots;

    SCREE_HD void operator()(u32 i) const { bodies.wake(slots[i]); }
};

struct GatherStates {
    static constexpr const char* kName = "gather states";

    BodyArrays bodies;
    const u32* slots;
    Transform* transforms;
    Velocity* velocities;

    SCREE_HD void operator()(u32 i) const {
        transforms[i] = bodies.transform[slots[i]];
        velocities[i] = bodies.velocity[slots[i]];
    }
};

/// For each body, between steps.
struct ApplyBlast {
    static constexpr const char* kName = "apply blast";

    BodyArrays bodies;
    Blast blast;

    SCREE_HD void operator()(u32 slot) const {
        const Transform transform = bodies.transform[slot];
        const Vec3 centre = bodies.centreOf(slot, transform);
        const Vec3 offset = centre - toVec3(blast.reach.centre);
        const float share = shareWithin(blast.reach, centre);
        if (!(share > 0 && bodies.inverseMass[slot].linear > tolerance::kImmovable)) {
            return;
        }
        // The impulse is randomised and biased upward, or a heap would only swell along the ground.
        const Vec3 noise = scatterOf(transform.idIndex) - 0.5F;
        const Vec3 away = directionOr(directionOr(offset, Vec3(0)) + mad(noise, 0.4F, {0, 0.6F, 0}), {0, 1, 0});
        const float spin = min(0.5F * blast.speed / bodies.shapeData[slot].size(), 25.0F);
        bodies.velocity[slot].linear.value += away * (blast.speed * share);
        if (smallest(bodies.inverseMass[slot].angular) > tolerance::kImmovable) {
            bodies.velocity[slot].angular.value += noise * (spin * share);
        }
        bodies.wake(slot);
    }
};

}  // namespace scree
