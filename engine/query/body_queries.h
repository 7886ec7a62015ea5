#pragma once

// The stages that answer queries about bodies, between steps.

#include "exec/shared_bounds.h"
#include "rigid/step/step_settings.h"
#include "scree/forces.h"
#include "scree/queries.h"
#include "spatial/grid.h"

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

struct MeasureExtent {
    static constexpr const char* kName = "measure extent";

    BodyArrays bodies;
    AtomicBounds* bounds;

    SCREE_HD void operator()(u32 slot) const {
        const BodyShapeData shapeData = bodies.shapeData[slot];
        const Transform transform = bodies.transform[slot];
        if ((shapeData.motion == Motion::Static && !shapeData.isFrozen) || shapeData.shape == ShapeType::Plane ||
            !isValid(transform, bodies.velocity[slot])) {
            return;
        }
        const auto [centre, half] = bodies.extentOf(slot);
        bounds->include(centre - half, centre + half);
    }
};

struct ListBounds {
    static constexpr const char* kName = "list bounds";

    BodyArrays bodies;
    StepSettings settings;
    Ball ball;
    List<GridBounds> found;

    SCREE_HD void operator()(u32 slot) const {
        const Collider collider = colliderOf(bodies, slot, settings);
        const Aabb sweep = sweptBoundsOf(collider);
        const u32 level = levelFor(sweep.low, sweep.high);
        if (level < kUnbounded && holds(ball, collider.position)) {
            found.append(
                {{toFloat3(sweep.low), toFloat3(sweep.high)}, kFinestCell * static_cast<float>(1U << (2 * level))});
        }
    }
};

}  // namespace scree
