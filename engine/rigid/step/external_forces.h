#pragma once

// What accelerates a body besides gravity and its constraints. It is worked out once, and holds for the whole step.

#include <array>

#include "rigid/step/step_settings.h"
#include "scree/forces.h"

namespace scree {

struct ActiveForces {
    std::array<FieldDef, kMaxFields> fields;  ///< Their directions are of unit length.
    u32 fieldCount;
    u32 grabbedIndex;  ///< An id's index, or kNone.
    Vec3 grabPoint, grabTarget;
};

/// How strongly a field or a blast acts at a point: 1 at the ball's centre, and below zero outside it.
SCREE_HD float shareWithin(const Ball& ball, Vec3 point) {
    return 1 - squared(point - toVec3(ball.centre)) / (ball.radius * ball.radius);
}

/// The acceleration at the ball's centre, before it fades.
SCREE_HD Vec3 accelerationOf(const FieldDef& field, Vec3 offset, Vec3 velocity, float dt) {
    constexpr float kDrag = 2.5F;  // Per second: how fast a body takes on the speed of the air.
    const float drag = kDrag / mad(kDrag, dt, 1);
    const Vec3 direction = toVec3(field.direction);
    const float core = 0.1F * field.reach.radius;
    if (field.type == FieldType::Wind) {
        return mad(direction, field.strength, -velocity) * drag;
    }
    if (field.type == FieldType::Attractor) {
        return mad(offset, -field.strength / max(length(offset), core), velocity * (-0.3F * drag));
    }
    const Vec3 outward = mad(direction, -dot(offset, direction), offset);
    const float radius = max(length(outward), core);
    const float speed = abs(field.strength);
    const Vec3 around = cross(direction, outward) / radius;
    // The air draws in along the ground, rises near the wall of a funnel, and spills out at its top.
    const float height = clamp(mad(dot(offset, direction), 0.8F / field.reach.radius, 0.35F), 0.0F, 1.0F);
    const float outside = radius / field.reach.radius - mad(height * height, 0.5F, 0.08F);
    const bool spills = height > 0.72F;
    const float rise = spills ? 0 : 0.4F * speed * clamp(mad(outside, -8, 1), 0.0F, 1.0F);
    const float draw = spills ? -0.6F : (outside > 0.1F && height > 0.2F ? 0 : clamp(3 * outside, -0.3F, 0.6F));
    const Vec3 air = mad(around, field.strength * (core * 3 / max(radius, core * 3)),
                         direction * rise - outward * (speed * draw / radius));
    const float circling = dot(velocity, around);
    return mad(air - velocity, drag, outward * (-circling * circling / (radius * radius)));
}

struct GatherAccelerations {
    static constexpr const char* kName = "gather accelerations";

    BodyArrays bodies;
    const ActiveForces* forces;
    const StepSettings* settings;
    ExternalAcceleration* accelerations;

    SCREE_HD void operator()(u32 slot) const {
        ExternalAcceleration acceleration{Vec3(0), 0, Vec3(0), 0};
        if (bodies.inverseMass[slot].linear > tolerance::kImmovable) {
            addFields(slot, acceleration);
            if (bodies.transform[slot].idIndex == forces->grabbedIndex) {
                addGrab(slot, acceleration);
            }
        }
        acceleration.linear += ownGravityOf(bodies, slot, *settings);
        acceleration.wakes |= bodies.hasExtras(slot) ? bodies.extras[slot].staysAwake : 0U;
        accelerations[slot] = acceleration;
    }

private:
    SCREE_HD void addFields(u32 slot, ExternalAcceleration& acceleration) const {
        const Vec3 position = bodies.centreOf(slot, bodies.transform[slot]);
        for (u32 i = 0; i < forces->fieldCount; ++i) {
            const FieldDef& field = forces->fields[i];
            const Vec3 offset = position - toVec3(field.reach.centre);
            if (const float share = shareWithin(field.reach, position); share > 0) {
                acceleration.linear +=
                    accelerationOf(field, offset, bodies.velocity[slot].linear.value, settings->timestep) *
                    min(2 * share, 1.0F);
                acceleration.wakes = 1;
            }
        }
    }

    /// A critically damped spring, solved implicitly over the step with the effective mass at the point.
    SCREE_HD void addGrab(u32 slot, ExternalAcceleration& acceleration) const {
        const float dt = settings->timestep;
        const Transform transform = bodies.transform[slot];
        const Velocity velocity = bodies.velocity[slot];
        const InverseMass mass = bodies.inverseMass[slot];
        const Vec3 point = toVec3(transform.position) + axesOf(toQuat(transform.rotation)).toWorld(forces->grabPoint);
        const Vec3 arm = point - bodies.centreOf(slot, transform);
        const Symmetric turning =
            tensorInWorld(axesOf(bodies.inertiaFrameOf(slot, transform)), mass.angular / mass.linear);

        constexpr float kRate = tolerance::kGrabRate;
        const Vec3 braking = velocity.angular.value * (-0.3F * kRate / mad(0.3F * kRate, dt, 1));
        const Vec3 moving = velocity.linear.value + cross(velocity.angular.value, arm);
        const Vec3 stretch = forces->grabTarget - point;
        const Vec3 wanted = mad(stretch * min(tolerance::kMaxGrabStretch / length(stretch), 1.0F), kRate * kRate,
                                moving * -mad(kRate * kRate, dt, 2 * kRate)) /
                            (mad(kRate, dt, 1) * mad(kRate, dt, 1));
        Vec3 pull = solve(pointResponse(1, turning, arm), wanted - settings->gravity - cross(braking, arm));
        pull *= min(tolerance::kMaxGrabAcceleration / length(pull), 1.0F);
        acceleration.linear += pull;
        acceleration.angular += braking + turning * cross(arm, pull);
        acceleration.wakes = 1;
    }
};

}  // namespace scree
