#pragma once

#include "rigid/step/solver/solver_bodies.h"

namespace scree {

/// For each body: its inertia in world space, and the first substep's gravity.
struct BeginBodies {
    static constexpr const char* kName = "begin bodies";
    BodyArrays bodies;
    SolverBodies solver;
    const Node* nodes;
    const StepSettings* settings;

    SCREE_HD void operator()(u32 slot) const {
        const InverseMass mass = bodies.inverseMass[slot];
        const bool asleep = nodes[slot].asleep != 0;
        const Velocity velocity = asleep ? Velocity{{Vec3(0), 0}, {Vec3(0), 0}} : bodies.velocity[slot];
        const Axes axes = axesOf(bodies.inertiaFrameOf(slot, bodies.transform[slot]));
        const Role role = nodes[slot].role();
        const float time = mass.linear > 0 && !asleep ? settings->substep : 0;
        Twist pulled{mad(settings->gravity, time, velocity.linear.value), velocity.angular.value};
        if (const ExternalAcceleration acceleration =
                bodies.acceleration == nullptr ? ExternalAcceleration{} : bodies.acceleration[slot];
            squared(acceleration.linear) + squared(acceleration.angular) > 0) {
            pulled = {mad(settings->gravity + acceleration.linear, time, velocity.linear.value),
                      mad(acceleration.angular, time, pulled.angular)};
        }

        solver.inverseMass[slot] = {tensorInWorld(axes, mass.angular), mass.linear, 0};
        solver.substepStart[slot] = {velocity.linear.value, role, velocity.angular.value, 0};
        solver.displacement[slot] = {Vec3(0), 0, Vec3(0), 0};
        solver.setVelocity(slot, pulled);
        if (role == Role::MassSplit) {
            solver.splitSums[slot] = {};
        }
    }
};

/// For each body: adds the changes of a split mass to its velocity, and readies it for another sweep.
struct CollectBodies {
    static constexpr const char* kName = "collect bodies";
    SolverBodies solver;

    SCREE_HD void operator()(u32 slot) const {
        solver.setVelocity(slot, solver.sweptVelocity(slot, solver.substepStart[slot].role));
    }
};

/// For each body: ends a substep and begins the next. What gravity and all its contacts did to the velocity in this
/// substep is just what warm starting would do in the next, so repeating the change saves a sweep.
struct AdvanceBodies {
    static constexpr const char* kName = "advance bodies";
    SolverBodies solver;
    const StepSettings* settings;
    bool isLast;

    SCREE_HD void operator()(u32 slot) const {
        const SubstepStart start = solver.substepStart[slot];
        const Displacement moved = solver.displacement[slot];
        const float h = settings->substep;
        const Twist now = solver.sweptVelocity(slot, start.role);
        Vec3 rate = now.angular;
        if (start.isJointed != 0) {
            // Rotation vectors do not simply add. These are the next terms of the Baker-Campbell-Hausdorff series.
            const Vec3 across = cross(now.angular, moved.angular);
            rate += mad(cross(across, moved.angular), 1.0F / 12, across * 0.5F);
        }
        solver.displacement[slot] = {mad(now.linear, h, moved.linear), 0, mad(rate, h, moved.angular), 0};
        if (isLast) {
            solver.setVelocity(slot, now);
            return;
        }
        solver.substepStart[slot] = {now.linear, start.role, now.angular, start.isJointed};
        solver.setVelocity(slot,
                           {now.linear + (now.linear - start.linear), now.angular + (now.angular - start.angular)});
    }
};

struct Spin {
    Quat rotation;
    Vec3 angularVelocity;
};

/// Rotates a body whose moments of inertia differ, which has a gyroscopic torque. Its angular momentum is kept. The
/// rotation uses the spin at the step's midpoint, which nearly keeps the energy too, and any gain is scaled away.
SCREE_HD Spin tumble(Spin spin, Vec3 turn, Vec3 inverseInertia, float dt) {
    const Axes before = axesOf(spin.rotation);
    const Vec3 start = before.toLocal(spin.angularVelocity);
    const Vec3 momentum = start / inverseInertia;
    Vec3 midpoint = start;
    SCREE_UNROLL
    for (u32 pass = 0; pass < tolerance::kTumblePasses; ++pass) {
        midpoint = (momentum + axesOf(turnBy(midpoint * dt)).toLocal(momentum)) * inverseInertia * 0.5F;
    }
    const Quat rotation = unit(compose(turnBy(mad(before.toWorld(midpoint - start), dt, turn)), spin.rotation));
    const Axes after = axesOf(rotation);
    const Vec3 momentumAfter = after.toLocal(before.toWorld(momentum));
    const Vec3 end = momentumAfter * inverseInertia;
    const float energyBefore = dot(start, momentum);
    const float energyAfter = dot(end, momentumAfter);
    return {rotation, after.toWorld(end) * (energyAfter > energyBefore ? sqrt(energyBefore / energyAfter) : 1)};
}

/// For each body: adds the step's motion to its transform.
struct MoveBodies {
    static constexpr const char* kName = "move bodies";
    BodyArrays bodies, next;
    SolverBodies solver;
    const StepSettings* settings;
    bool keepsSleepTimers;  ///< With sleep off, no other stage writes them.
    Transform* mirror;      ///< A copy of the result, which the copy stream reads during the next step. Or null.

    SCREE_HD void operator()(u32 slot) const {
        const Transform before = bodies.transform[slot];
        const Displacement moved = solver.displacement[slot];
        const Vec3 inverseInertia = bodies.inverseMass[slot].angular;
        const Twist velocity = solver.sweptVelocity(slot, solver.substepStart[slot].role);

        Spin spin{toQuat(before.rotation), velocity.angular};
        Vec3 shift = moved.linear + bodies.remainder[slot].value;
        if (squared(moved.angular) > 0) {
            const bool hasExtras = bodies.hasExtras(slot);
            if (smallest(inverseInertia) != largest(inverseInertia) &&
                smallest(inverseInertia) > tolerance::kImmovable && solver.substepStart[slot].isJointed == 0) {
                spin = tumble({bodies.inertiaFrameOf(slot, before), velocity.angular}, moved.angular, inverseInertia,
                              settings->timestep);
                if (hasExtras) {
                    spin.rotation = compose(spin.rotation, inverse(bodies.extras[slot].inertiaFrame));
                }
            } else {
                spin.rotation = unit(compose(turnBy(moved.angular), spin.rotation));
            }
            if (hasExtras) {  // The origin swings about the centre of mass.
                const Vec3 centre = bodies.extras[slot].centreOfMass;
                shift += axesOf(toQuat(before.rotation)).toWorld(centre) - axesOf(spin.rotation).toWorld(centre);
            }
        }
        const Vec3 position = toVec3(before.position) + shift;
        next.remainder[slot] = {shift - (position - toVec3(before.position)), 0};
        const Transform after{toFloat3(position), before.idIndex, toRotation(spin.rotation)};
        next.transform[slot] = after;
        if (mirror != nullptr) {
            mirror[slot] = after;
        }
        next.previousSlot[slot] = slot;
        if (keepsSleepTimers) {
            next.sleepTimer[slot] = bodies.sleepTimer[slot];
        }
        solver.setVelocity(slot, {velocity.linear, spin.angularVelocity});
    }
};

/// Stands in for MoveBodies in a step in which everything sleeps.
struct MirrorSleepers {
    static constexpr const char* kName = "mirror sleepers";
    const Transform* transform;
    Transform* mirror;

    SCREE_HD void operator()(u32 slot) const { mirror[slot] = transform[slot]; }
};

}  // namespace scree
