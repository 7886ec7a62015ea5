#pragma once

#include "rigid/step/step_settings.h"
#include "spatial/grid.h"

namespace scree {

/// For each body: its collider, and a box in the grid around everywhere that it can be during the step.
struct ComputeBounds {
    static constexpr const char* kName = "compute bounds";
    BodyArrays bodies;
    const StepSettings* settings;
    Collider* colliders;
    Grid grid;
    u64* invalidCount;

    SCREE_HD void operator()(u32 slot) const {
        const Collider collider = colliderOf(bodies, slot, *settings);
        const bool isInvalid = !isValid(bodies.transform[slot], bodies.velocity[slot]);
        const BodyShapeData shapeData = bodies.shapeData[slot];
        colliders[slot] = collider;
        if (isInvalid) {
            fetchAdd(*invalidCount, u64{1});
        }
        const Aabb bounds = sweptBoundsOf(collider);
        grid.insert(slot, bounds.low, bounds.high, shapeData.motion == Motion::Dynamic || shapeData.isTrigger);
    }
};

}  // namespace scree
