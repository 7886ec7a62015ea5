#pragma once

#include "collision/collider.h"
#include "collision/grid.h"

namespace scree {

/// For each body: its collider, and a box in the grid around everywhere that it can be during the step.
struct SweepBounds {
    static constexpr const char* kName = "sweep bounds";
    BodyArrays bodies;
    const StepSettings* settings;
    Collider* colliders;
    Grid grid;
    u64* brokenCount;

    SCREE_HD void operator()(u32 slot) const {
        const Collider collider = colliderOf(bodies, slot, *settings);
        const bool isBroken = !isSound(bodies.transform[slot], bodies.velocity[slot]);
        const Surface surface = bodies.surface[slot];
        colliders[slot] = collider;
        if (isBroken) {
            sharedAdd(*brokenCount, u64{1});
        }
        const Sweep sweep = sweepOf(collider);
        grid.enter(slot, sweep.low, sweep.high, surface.motion == Motion::Dynamic || surface.isTrigger);
    }
};

}  // namespace scree
