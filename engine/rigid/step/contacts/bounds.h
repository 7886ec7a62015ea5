#pragma once

#include "exec/selection.h"
#include "rigid/step/step_settings.h"
#include "spatial/grid.h"

namespace scree {

/// For each active body: its collider, and a box in the grid around everywhere that it can be during the step.
struct ComputeBounds {
    static constexpr const char* kName = "compute bounds";
    BodyArrays bodies;
    Selection active;
    const StepSettings* settings;
    Collider* colliders;
    Grid grid;
    u64 *invalidCount, *idleCount;

    SCREE_HD void operator()(u32 place) const {
        const u32 slot = active[place];
        const Collider collider = colliderOf(
            bodies, slot, *settings, bodies.acceleration == nullptr ? Vec3(0) : bodies.acceleration[slot].linear);
        const bool isInvalid = !isValid(bodies.transform[slot], bodies.velocity[slot]);
        const BodyShapeData shapeData = bodies.shapeData[slot];
        colliders[slot] = collider;
        const bool isDormant = bodies.isDormant(slot);  // See DormantSet::skipped.
        if (isDormant || shapeData.motion == Motion::Static) {
            tally(*idleCount);
        }
        if (isDormant) {
            return grid.leaveEmpty(place, slot);
        }
        if (isInvalid) {
            fetchAdd(*invalidCount, u64{1});
        }
        const Aabb bounds = sweptBoundsOf(collider);
        grid.insert(place, slot, bounds.low, bounds.high, shapeData.seeksPairs());
    }
};

}  // namespace scree
