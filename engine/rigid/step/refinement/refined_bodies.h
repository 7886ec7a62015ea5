#pragma once

// The motion of a group's bodies. Unlike other bodies, they turn in every substep.
//
// The world's sweep sees a group as one large constraint. It is shown each body's velocity as it would be after one of
// the world's substeps. What it changes in that is handed to the group as a kick, and from then on as a steady force.

#include "rigid/step/refinement/group_arrays.h"
#include "rigid/step/tumbling.h"

namespace scree {

/// What all the stages of a group's step read.
struct RefinementData {
    BodyArrays bodies;
    Transform* nextTransform;
    const Collider* colliders;
    SolverBodies solver;  ///< With the groups' own velocities.
    Velocity* worldVelocity;
    const Node* nodes;
    Groups groups;
    RefinedBody* refined;
};

/// A group's bodies, and the fixed bodies around them, at one of its substeps.
class GroupBodies {
public:
    SCREE_HD GroupBodies(const RefinementData& data, const Group& group, u32 substep)
        : data_(data), group_(group), substep_(substep) {}

    [[nodiscard]] SCREE_HD bool isRefined(u32 slot) const { return data_.groups.refinedIndex[slot] != kNone; }
    [[nodiscard]] SCREE_HD RefinedBody& at(u32 slot) const { return data_.refined[data_.groups.refinedIndex[slot]]; }

    /// Without one, it is only a neighbour, whose steady change is mostly a load that its refined contacts cancel.
    [[nodiscard]] SCREE_HD bool hasRate(u32 slot) const {
        return (data_.solver.substepStart[slot].flags & SubstepStart::kHasRate) != 0;
    }

    [[nodiscard]] SCREE_HD AxisLocks locksOf(u32 slot) const { return data_.solver.substepStart[slot].locks(); }

    /// At the substep's start.
    [[nodiscard]] SCREE_HD Twist velocityOf(u32 slot) const {
        return isRefined(slot) ? at(slot).velocity : twistOf(data_.bodies.velocity[slot]);
    }

    [[nodiscard]] SCREE_HD BodyPose poseOf(u32 slot) const {
        const Collider& start = data_.colliders[slot];
        const Vec3 remainder = data_.bodies.remainder[slot].value;
        if (isRefined(slot)) {
            return {start.position, data_.solver.displacementOf(slot).linear + remainder, at(slot).rotation};
        }
        const Twist moved = velocityOf(slot) * timeOf(substep_);
        return {start.position, moved.linear + remainder, compose(longTurnBy(moved.angular), start.rotation)};
    }

    [[nodiscard]] SCREE_HD Twist movedSinceManifolds(u32 slot) const {
        return movedOver(slot, substep_ % group_.substepsPerManifold);
    }
    /// The same, if they were made this many substeps ago.
    [[nodiscard]] SCREE_HD Twist movedOver(u32 slot, u32 substeps) const {
        return isRefined(slot) ? at(slot).sinceManifolds : velocityOf(slot) * timeOf(substeps);
    }

    /// Over the time until the next manifolds.
    [[nodiscard]] SCREE_HD Collider sweptCollider(u32 slot, Quat rotation, float acceleration) const {
        const Twist moved = velocityOf(slot) * group_.settings.timestep;
        Collider collider = data_.colliders[slot];
        collider.rotation = rotation;
        collider.travel = moved.linear;
        collider.boundsPadding =
            mad(0.5F * acceleration, square(group_.settings.timestep), sweepOfTurn(moved.angular, collider.core));
        return collider;
    }

    [[nodiscard]] SCREE_HD Axes principalAxesOf(u32 slot) const {
        return axesOf(data_.bodies.inertiaFrameOf(slot, {{}, 0, toRotation(at(slot).rotation)}));
    }

    [[nodiscard]] SCREE_HD WorldInverseMass inverseMassOf(u32 slot) const {
        const WorldInverseMass& last = data_.solver.inverseMass[slot];
        const Vec3 principal = data_.bodies.inverseMass[slot].angular / last.bracing;
        return {locksOf(slot).restrain(tensorInWorld(principalAxesOf(slot), principal)), last.linear, last.bracing};
    }

    // ---- The stages, each for one body.

    /// After the world's warm start.
    SCREE_HD void begin(u32 slot) const {
        const Twist start = data_.solver.substepStart[slot].twist();
        const Twist change = twistOf(data_.solver.velocity[slot]) - start + data_.solver.dampingOf(slot).of(start);
        at(slot) = {.rotation = data_.colliders[slot].rotation,
                    .velocity = start,
                    .steadyChange = change * (1 / group_.divisions()),
                    .forcedSpinChange = Vec3(0),
                    .worldTurns = countBits(data_.nodes[slot].colours)};
    }

    /// Waits for the world's sweep to have done with the body.
    SCREE_HD void takeKick(u32 slot) const {
        RefinedBody& body = at(slot);
        SolverBodies world = data_.solver;
        world.velocity = data_.worldVelocity;
        const Twist swept =
            body.worldTurns > 0
                ? twistOf(awaitVersion(data_.worldVelocity[slot], body.worldTurns, *data_.solver.stalls))
                : world.sweptVelocity(slot, world.substepStart[slot].role);
        body.kick = swept - body.given;
    }

    /// A bounce is not a force that goes on, so it is kept out of the change that the world's sweep is told to expect.
    SCREE_HD void takeBounce(u32 slot) const {
        RefinedBody& body = at(slot);
        SubstepStart& start = data_.solver.substepStart[slot];
        const Twist swept = data_.solver.sweptVelocity(slot, data_.nodes[slot].role());
        const Twist change = swept - body.velocity;
        start = {start.linear + change.linear, start.role, start.angular + change.angular, start.flags};
        body.velocity = swept;
        data_.solver.setVelocity(slot, swept);
    }

    /// Finds RefinedBody::freeSpin.
    SCREE_HD void turnFreely(u32 slot) const {
        RefinedBody& body = at(slot);
        const Vec3 inverseInertia = data_.bodies.inverseMass[slot].angular;
        body.freeSpin = body.velocity.angular;
        if (tumbles(inverseInertia) && !locksOf(slot).locksTurning()) {
            const Axes axes = principalAxesOf(slot);
            body.freeSpin += axes.toWorld(
                EulerEquations(inverseInertia)
                    .changeOf(axes.toLocal(body.velocity.angular), group_.settings.substep, body.forcedSpinChange));
        }
    }

    /// Gives the solvers the velocity that the substep would end with if all forces stayed as they are.
    SCREE_HD void predict(u32 slot) const {
        RefinedBody& body = at(slot);
        body.given = Twist{body.velocity.linear, body.freeSpin} +
                     (expectedChange(slot) + body.kick * (group_.isKickedIn(substep_) ? 1.0F : 0.0F));
        data_.solver.setVelocity(slot, body.given);
    }

    /// Learns what the contacts have changed, and takes the joints' warm start out again, since they start afresh.
    SCREE_HD void handToJoints(u32 slot) const {
        RefinedBody& body = at(slot);
        const Twist swept = data_.solver.sweptVelocity(slot, data_.nodes[slot].role());
        body.contactChange = body.contactChange + (swept - body.given);
        body.given = swept - body.jointChange;
        data_.solver.setVelocity(slot, body.given);
    }

    /// Learns what the joints have changed, and returns the velocity.
    SCREE_HD Twist takeFromJoints(u32 slot) const {
        RefinedBody& body = at(slot);
        const Twist velocity = twistOf(data_.solver.velocity[slot]);
        body.jointChange = velocity - body.given;
        if (tumbles(data_.bodies.inverseMass[slot].angular)) {
            body.forcedSpinChange = principalAxesOf(slot).toLocal(velocity.angular - body.freeSpin);
        }
        return velocity;
    }

    SCREE_HD void advance(u32 slot, Twist velocity) const {
        RefinedBody& body = at(slot);
        const float h = group_.settings.substep;
        velocity = allowedBy(locksOf(slot), velocity);
        body.velocity = velocity;
        body.sinceManifolds = body.sinceManifolds + velocity * h;
        if (squared(velocity.angular) > 0) {
            body.rotation = unit(compose(longTurnBy(velocity.angular * h), body.rotation));
        }
        data_.solver.displacement[slot].advance(velocity, h,
                                                (data_.solver.substepStart[slot].flags & SubstepStart::kJointed) != 0);
    }

    /// Before the world's next sweep.
    SCREE_HD void publish(u32 slot) const {
        RefinedBody& body = at(slot);
        SubstepStart& start = data_.solver.substepStart[slot];
        body.steadyChange = body.steadyChange + body.kick * (1 / group_.divisions());
        body.given =
            body.velocity + (substep_ == 0 ? expectedChange(slot) * group_.divisions() : body.velocity - start.twist());
        start = {body.velocity.linear, start.role, body.velocity.angular, start.flags};
        release(slot, body.given);
    }

    SCREE_HD void finish(u32 slot, Twist velocity) const {
        release(slot, velocity);
        data_.nextTransform[slot].rotation = toRotation(at(slot).rotation);
    }

private:
    /// Gives the body the versions that the world's next sweep waits for.
    SCREE_HD void release(u32 slot, Twist velocity) const {
        const Twist moved = data_.solver.displacementOf(slot);
        storeVersioned(data_.worldVelocity[slot], velocity.linear, velocity.angular, 0);
        storeVersioned(data_.solver.displacement[slot], moved.linear, moved.angular, substep_ >> group_.level);
    }

    [[nodiscard]] SCREE_HD float timeOf(u32 substeps) const {
        return static_cast<float>(substeps) * group_.settings.substep;
    }

    [[nodiscard]] SCREE_HD Twist expectedChange(u32 slot) const {
        const RefinedBody& body = at(slot);
        const Twist damping = data_.solver.dampingOf(slot).of(body.velocity) * (1 / group_.divisions());
        return (body.steadyChange - damping) + (body.contactChange + body.jointChange);
    }

    const RefinementData& data_;
    const Group& group_;
    u32 substep_;
};

}  // namespace scree
