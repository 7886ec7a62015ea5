#pragma once

#include "rigid/step/refinement/demand.h"
#include "rigid/step/solver/solver_bodies.h"
#include "rigid/step/tumbling.h"

namespace scree {

/// For each body: its inertia in world space, and the first substep's gravity and damping.
struct BeginBodies {
    static constexpr const char* kName = "begin bodies";
    BodyArrays bodies;
    SolverBodies solver;
    const Node* nodes;
    const Demand* demands;
    const RateMemory* memory;  ///< This step's.
    const u32* refinedIndex;   ///< Null in a step without refinement.
    const StepSettings* settings;
    const u64* joints;
    u64* sweptJoints;  ///< It gets their count if any needs the sweep.

    SCREE_HD void operator()(u32 slot) const {
        const InverseMass mass = bodies.inverseMass[slot];
        const bool asleep = nodes[slot].asleep != 0;
        const AxisLocks locks = bodies.locksOf(slot);
        const Twist velocity = asleep ? Twist{} : allowedBy(locks, twistOf(loadWide(bodies.velocity[slot])));
        const Axes axes = axesOf(bodies.inertiaFrameOf(slot, bodies.transform[slot]));
        const bool isUnswept = nodes[slot].role() == Role::Owned && (asleep || nodes[slot].colours == 0);
        const Role role = isUnswept ? Role::Fixed : nodes[slot].role();
        const float time = mass.linear > 0 && !asleep ? settings->substep : 0;
        Twist acceleration{settings->gravity, Vec3(0)};
        if (bodies.acceleration != nullptr) {
            acceleration = acceleration + Twist{bodies.acceleration[slot].linear, bodies.acceleration[slot].angular};
        }
        Damping damping{};
        if (bodies.hasExtras(slot)) {
            damping = {min(bodies.extras[slot].linearDamping * time, 1.0F),
                       min(bodies.extras[slot].angularDamping * time, 1.0F)};
        }
        const bool hasRate = demands[slot].rate.isSet();
        const bool isRefined = refinedIndex != nullptr && refinedIndex[slot] != kNone;
        const u32 flags = (hasRate ? SubstepStart::kHasRate : demands[slot].isJointed * SubstepStart::kJointed) |
                          (isRefined ? SubstepStart::kRefined : 0) | locks.bits << SubstepStart::kLockShift;
        const float scale = hasRate ? 1 : memory[slot].massScale();
        const float bracing = squared(acceleration.angular) > 0 ? 1 : scale * bracingOf(slot, velocity.angular, scale);

        storeWide(solver.inverseMass[slot],
                  {locks.restrain(tensorInWorld(axes, mass.angular / bracing)), mass.linear / scale, bracing});
        storeWide(solver.substepStart[slot], {velocity.linear, role, velocity.angular, flags});
        storeWide(solver.displacement[slot], {{{Vec3(0), 0}, {Vec3(0), 0}}});
        if (solver.damping != nullptr) {
            solver.damping[slot] = damping;
        }
        solver.setVelocity(slot, velocity + (allowedBy(locks, acceleration) * (time / scale) - damping.of(velocity)));
        if (role == Role::MassSplit || isRefined) {
            solver.splitSums[slot] = {};
        }
        if ((flags & SubstepStart::kJointed) != 0) {
            raiseRarely(*sweptJoints, *joints);
        }
    }

private:
    /// See tolerance::kBracingPerWeight. Only a flat contact counts. The stiffness of one at an edge or a corner would
    /// change with the bracing from step to step, and keep a heap stirring.
    [[nodiscard]] SCREE_HD float bracingOf(u32 slot, Vec3 spin, float massScale) const {
        const float gravity = length(settings->gravity);
        const float weights = demands[slot].flatLoad.get() / (gravity * settings->substep * massScale) - 2;
        if (!(weights > 0 && gravity > 0)) {
            return 1;
        }
        const float size = length(bodies.shapeData[slot].core);
        const float rest = 1 - length(spin) * sqrt(size / gravity) / tolerance::kBracedSpeedShare;
        return size > 0 ? mad(min(weights * tolerance::kBracingPerWeight, tolerance::kMostBracing), max(rest, 0.0F), 1)
                        : 1;
    }
};

/// For each body: adds the changes of a split mass to its velocity, and readies it for another sweep.
struct CollectBodies {
    static constexpr const char* kName = "collect bodies";
    SolverBodies solver;
    Velocity* groupVelocity;  ///< A copy for the groups, or null.

    SCREE_HD void operator()(u32 slot) const {
        const Twist velocity = solver.sweptVelocity(slot, solver.substepStart[slot].role);
        solver.setVelocity(slot, velocity);
        if (groupVelocity != nullptr) {
            storeWide(groupVelocity[slot], unswept(velocity));
        }
    }
};

/// For each body: adds the step's motion to its transform.
struct MoveBodies {
    static constexpr const char* kName = "move bodies";
    BodyArrays bodies, next;
    SolverBodies solver;
    const FreeShare* freeShare;
    const StepSettings* settings;
    bool keepsSleepTimers;  ///< With sleep off, no other stage writes them.
    Transform* mirror;      ///< A copy of the result, which the copy stream reads during the next step. Or null.

    SCREE_HD void operator()(u32 slot) const {
        const Transform before = bodies.transform[slot];
        const Twist moved = solver.displacementOf(slot);
        SCREE_ASSERT(solver.displacement[slot].linear.version == settings->substeps);
        const Twist velocity =
            allowedBy(solver.substepStart[slot].locks(), solver.sweptVelocity(slot, solver.substepStart[slot].role));
        const Spin spin = spinAfter(slot, before, moved.angular, velocity.angular);
        const float share = freeShare[slot].get();
        Vec3 shift = mad(moved.linear, share, bodies.remainder[slot].value);
        if (isInFlight(slot)) {
            // Each substep has moved it at the speed of that substep's end. With the mean, it follows its parabola
            // exactly.
            shift = mad(velocity.linear - bodies.velocity[slot].linear.value, -0.5F * settings->substep, shift);
        }
        if (share < 1) {
            solver.displacement[slot].linear.value *= share;
        }
        if (bodies.hasExtras(slot)) {  // The origin swings about the centre of mass.
            const Vec3 centre = bodies.extras[slot].centreOfMass;
            shift += axesOf(toQuat(before.rotation)).toWorld(centre) - axesOf(spin.rotation).toWorld(centre);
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

private:
    [[nodiscard]] SCREE_HD bool isInFlight(u32 slot) const {
        const SubstepStart& start = solver.substepStart[slot];
        return start.role == Role::Fixed && start.flags % (1U << SubstepStart::kLockShift) == 0 &&
               squared(solver.displacementOf(slot).linear) > 0;
    }

    [[nodiscard]] SCREE_HD Spin spinAfter(u32 slot, const Transform& before, Vec3 turn, Vec3 angularVelocity) const {
        const u32 flags = solver.substepStart[slot].flags;
        const Vec3 inverseInertia = bodies.inverseMass[slot].angular;
        if ((flags & SubstepStart::kRefined) != 0) {
            return {toQuat(next.transform[slot].rotation), angularVelocity};
        }
        if (!(squared(turn) > 0)) {
            return {toQuat(before.rotation), angularVelocity};
        }
        if (!tumbles(inverseInertia) || (flags & SubstepStart::kJointed) != 0 ||
            solver.substepStart[slot].locks().locksTurning()) {
            return {unit(compose(longTurnBy(turn), toQuat(before.rotation))), angularVelocity};
        }
        Spin spin =
            tumble({bodies.inertiaFrameOf(slot, before), angularVelocity}, turn, inverseInertia, settings->timestep);
        if (bodies.hasExtras(slot)) {
            spin.rotation = compose(spin.rotation, inverse(bodies.extras[slot].inertiaFrame));
        }
        return spin;
    }
};

/// For each body, in a step that has dormant ones, which MoveBodies leaves out of the mirror.
struct MirrorTransforms {
    static constexpr const char* kName = "mirror transforms";
    const Transform* transform;
    Transform* mirror;

    SCREE_HD void operator()(u32 slot) const { mirror[slot] = transform[slot]; }
};

}  // namespace scree
