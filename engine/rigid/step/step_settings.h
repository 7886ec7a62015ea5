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
    float boostImpulse;  ///< Per unit mass, in a substep: see tolerance::kBoostAcceleration.
    float plainSubstep;  ///< Without the boost.
};

SCREE_HD Collider makeCollider(const Transform& transform, const Velocity& velocity, const BodyShapeData& shapeData,
                               const StepSettings& settings) {
    const float dt = settings.timestep;
    const float turn = min(length(velocity.angular.value) * dt, 1.0F);
    const float fall = shapeData.motion == Motion::Dynamic ? 0.5F * length(settings.gravity) * dt * dt : 0;
    constexpr float kFloatSpacing = 1.0F / (1U << 22U);
    const float rounding = largest(abs(toVec3(transform.position))) * kFloatSpacing;
    return {toVec3(transform.position),
            static_cast<u32>(shapeData.shape) << kSlotBits | transform.idIndex,
            toQuat(transform.rotation),
            shapeData.core,
            shapeData.radius,
            velocity.linear.value * dt,
            mad(turn, length(shapeData.core), fall + rounding)};
}

/// The same for a stored body, about its centre of mass and with its external acceleration.
SCREE_HD Collider colliderOf(const BodyArrays& bodies, u32 slot, const StepSettings& settings) {
    const Transform transform = bodies.transform[slot];
    Collider collider = makeCollider(transform, bodies.velocity[slot], bodies.shapeData[slot], settings);
    collider.position = bodies.centreOf(slot, transform);
    if (bodies.acceleration != nullptr) {
        collider.boundsPadding +=
            0.5F * length(bodies.acceleration[slot].linear) * settings.timestep * settings.timestep;
    }
    return collider;
}

}  // namespace scree
