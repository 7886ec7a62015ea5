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
        const Surface surface = bodies.surface[slot];
        const Transform transform = bodies.transform[slot];
        const Velocity velocity = bodies.velocity[slot];
        const Collider collider = makeCollider(transform, velocity, surface, *settings);
        colliders[slot] = collider;
        if (!isSound(transform, velocity)) {
            sharedAdd(*brokenCount, u64{1});
        }

        const float padding = collider.radius + collider.swing + 0.5F * collider.margin();
        const Axes axes = axesOf(collider.rotation);
        const Axes spans{magnitude(axes.x), magnitude(axes.y), magnitude(axes.z)};
        const Vec3 reach =
            select(surface.shape == ShapeType::Plane, Vec3(kFar), spans.toWorld(collider.core) + padding);
        grid.enter(slot, collider.position + (lesser(collider.travel, Vec3(0)) - reach),
                   collider.position + (greater(collider.travel, Vec3(0)) + reach), surface.motion == Motion::Dynamic);
    }
};

}  // namespace scree
