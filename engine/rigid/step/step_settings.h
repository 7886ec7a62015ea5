#pragma once

#include "rigid/store/body_arrays.h"

namespace scree {

/// The numbers that the stages read on the device, so that a change to them needs no new graph.
struct StepSettings {
    Vec3 gravity;
    float timestep;
    float substep;  ///< Seconds.
    float substepRate;
    float warmStartScale;  ///< This step's substep over the last one's.
    u32 stepsToSleep;
    u32 substeps;
    float bounceSpeed;  ///< Negative if it is to follow the bodies' size.
    float speedScale;   ///< Of the solver's thresholds of speed, which fall with the substep of a refined body.

    /// From rest.
    [[nodiscard]] SCREE_HD float fallInStep() const { return 0.5F * length(gravity) * timestep * timestep; }
};

/// The most that a point of a core moves as it turns by this rotation vector.
SCREE_HD float sweepOfTurn(Vec3 turn, Vec3 core) {
    return min(length(turn), 2.0F) * length(core);
}

/// How far floats may misplace a body there.
SCREE_HD float roundingAt(Vec3 position) {
    constexpr float kFloatSpacing = 1.0F / (1U << 22U);
    return largest(abs(position)) * kFloatSpacing;
}

SCREE_HD Collider makeCollider(const Transform& transform, const Velocity& velocity, const BodyShapeData& shapeData,
                               const StepSettings& settings) {
    const float dt = settings.timestep;
    const float fall = shapeData.motion == Motion::Dynamic ? settings.fallInStep() : 0;
    return {toVec3(transform.position),
            orderOf(shapeData.shape, transform.idIndex),
            toQuat(transform.rotation),
            shapeData.core,
            shapeData.radius,
            velocity.linear.value * dt,
            sweepOfTurn(velocity.angular.value * dt, shapeData.core) + (fall + roundingAt(toVec3(transform.position)))};
}

/// The same for a stored body, about its centre of mass. `acceleration` is what it has besides gravity.
SCREE_HD Collider colliderOf(const BodyArrays& bodies, u32 slot, const StepSettings& settings, Vec3 acceleration) {
    const Transform transform = bodies.transform[slot];
    Collider collider = makeCollider(transform, bodies.velocity[slot], bodies.shapeData[slot], settings);
    collider.position = bodies.centreOf(slot, transform);
    collider.boundsPadding += 0.5F * length(acceleration) * settings.timestep * settings.timestep;
    return collider;
}

/// What a body's gravity factor adds to gravity.
SCREE_HD Vec3 ownGravityOf(const BodyArrays& bodies, u32 slot, const StepSettings& settings) {
    return bodies.hasExtras(slot) && bodies.inverseMass[slot].linear > 0
               ? settings.gravity * (bodies.extras[slot].gravityFactor - 1)
               : Vec3(0);
}

/// For a body that no field, grab or drive acts on.
SCREE_HD Collider colliderOf(const BodyArrays& bodies, u32 slot, const StepSettings& settings) {
    return colliderOf(bodies, slot, settings, ownGravityOf(bodies, slot, settings));
}

}  // namespace scree
