#pragma once

// The stages that answer queries about bodies, between steps.

#include "exec/shared_bounds.h"
#include "runtime/step_data.h"
#include "scree/queries.h"

namespace scree {

SCREE_HD bool holds(const Ball& ball, Vec3 point) {
    return squared(point - toVec3(ball.centre)) <= ball.radius * ball.radius;
}

struct FindWithin {
    static constexpr const char* kName = "find within";

    BodyArrays bodies;
    Ball ball;
    List<BodyId> found;

    SCREE_HD void operator()(u32 slot) const {
        if (holds(ball, bodies.centreOf(slot, bodies.transform[slot]))) {
            found.append(bodies.id[slot]);
        }
    }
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

struct MeasureExtent {
    static constexpr const char* kName = "measure extent";

    BodyArrays bodies;
    SharedBounds* bounds;

    SCREE_HD void operator()(u32 slot) const {
        const Surface surface = bodies.surface[slot];
        const Transform transform = bodies.transform[slot];
        if ((surface.motion == Motion::Static && !surface.isFrozen) || surface.shape == ShapeType::Plane ||
            !isSound(transform, bodies.velocity[slot])) {
            return;
        }
        const Vec3 half = spanOf(axesOf(toQuat(transform.rotation)), surface.core) + surface.radius;
        const Vec3 centre = bodies.centreOf(slot, transform);
        bounds->include(centre - half, centre + half);
    }
};

struct ListBounds {
    static constexpr const char* kName = "list bounds";

    BodyArrays bodies;
    const StepSettings* settings;
    Ball ball;
    List<GridBounds> found;

    SCREE_HD void operator()(u32 slot) const {
        const Collider collider = colliderOf(bodies, slot, *settings);
        const Sweep sweep = sweepOf(collider);
        const u32 level = levelFor(sweep.low, sweep.high);
        if (level < kUnbounded && holds(ball, collider.position)) {
            found.append(
                {{toFloat3(sweep.low), toFloat3(sweep.high)}, kFinestCell * static_cast<float>(1U << (2 * level))});
        }
    }
};

}  // namespace scree
