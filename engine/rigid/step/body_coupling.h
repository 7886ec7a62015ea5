#pragma once

// How other kinds of matter see the bodies during a step, and push on them.

#include "exec/selection.h"
#include "rigid/step/contacts/materials.h"
#include "rigid/step/external_forces.h"
#include "rigid/step/refinement/group_arrays.h"

namespace scree {

/// A body at the start of one of the world's substeps.
struct CoupledPose {
    Vec3 origin;  ///< Where the body's origin was when the step began.
    Vec3 offset;  ///< From there to its centre of mass now.
    Quat rotation;
    Twist velocity;
};

struct BodyCoupling {
    BodyArrays bodies;
    Selection listed;
    MaterialTable materials;
    const StepSettings* settings;
    const ActiveForces* forces;
    ExternalAcceleration* accelerations;
    u64* recalls;

    // These are null until the bodies have been prepared.
    SolverBodies solver;
    const Node* nodes;
    const u32* refinedIndex;
    RefinedBody* refined;

    [[nodiscard]] SCREE_HD bool isDynamic(u32 slot) const { return bodies.inverseMass[slot].linear > 0; }

    [[nodiscard]] SCREE_HD CoupledPose poseOf(u32 slot) const {
        const Transform transform = bodies.transform[slot];
        CoupledPose pose{toVec3(transform.position), bodies.remainder[slot].value, toQuat(transform.rotation),
                         twistOf(bodies.velocity[slot])};
        if (bodies.hasExtras(slot)) {
            pose.offset += axesOf(pose.rotation).toWorld(bodies.extras[slot].centreOfMass);
        }
        if (nodes != nullptr && isStepped(slot)) {
            const Twist moved = solver.displacementOf(slot);
            pose.offset += moved.linear;
            pose.velocity = solver.substepStart[slot].twist();
            if (isRefined(slot)) {
                pose.rotation = refined[refinedIndex[slot]].rotation;
            } else if (squared(moved.angular) > 0) {
                pose.rotation = unit(compose(longTurnBy(moved.angular), pose.rotation));
            }
        }
        return pose;
    }

    // ---- Before the bodies are prepared, for a dynamic one.

    [[nodiscard]] SCREE_HD bool isCalm(u32 slot) const {
        return bodies.hasSlept(slot) || bodies.sleepTimer[slot].steps >= settings->stepsToSleep;
    }
    /// For a dormant body the step halts, and is run again with it.
    SCREE_HD void keepAwake(u32 slot) const {
        if (bodies.isDormant(slot)) {
            bodies.recall(slot);
            fetchOr(*recalls, u64{1});
        } else {
            accelerations[slot].wakes = 1;
        }
    }
    SCREE_HD void holdUp(u32 slot) const {
        if (!bodies.isDormant(slot)) {
            accelerations[slot].isHeldUp = 1;
        }
    }

    // ---- Before each substep, for a dynamic one.

    [[nodiscard]] SCREE_HD bool isAwake(u32 slot) const { return !bodies.isDormant(slot) && nodes[slot].asleep == 0; }
    /// What the coming substep will do to its velocity if all forces stay as they were, the caller's included.
    [[nodiscard]] SCREE_HD Twist expectedChange(u32 slot) const {
        return twistOf(solver.velocity[slot]) - solver.substepStart[slot].twist();
    }
    /// Whether that lacks the pull of its joints, as it does before the first substep.
    [[nodiscard]] SCREE_HD bool isSweptWithJoints(u32 slot) const {
        return (solver.substepStart[slot].flags & SubstepStart::kJointed) != 0;
    }

    /// Adds to the change of velocity in this substep and in the later ones.
    SCREE_HD void accelerate(u32 slot, Twist change) const {
        solver.setVelocity(slot, twistOf(solver.velocity[slot]) + change);
    }

    /// The same, for a caller that has moved the body itself. The solver would move the body at the
    /// velocity of the substep's end, so `detour` adds what its path has besides.
    SCREE_HD void push(u32 slot, Twist change, Twist detour) const {
        if (isRefined(slot)) {  // A group spreads the expected change over the substep, and so moves it half as far.
            detour = detour + expectedChange(slot) * (0.5F * settings->substep);
            Quat& rotation = refined[refinedIndex[slot]].rotation;
            rotation = unit(compose(turnBy(detour.angular), rotation));
            refined[refinedIndex[slot]].sinceManifolds = refined[refinedIndex[slot]].sinceManifolds + detour;
        } else {
            solver.substepStart[slot].flags |= SubstepStart::kJointed;  // Its rotation is being tracked.
        }
        solver.displacement[slot].advance(detour, 1, false);
        accelerate(slot, change);
    }

private:
    [[nodiscard]] SCREE_HD bool isStepped(u32 slot) const {
        return bodies.shapeData[slot].motion != Motion::Static && !bodies.isDormant(slot);
    }
    [[nodiscard]] SCREE_HD bool isRefined(u32 slot) const {
        return (solver.substepStart[slot].flags & SubstepStart::kRefined) != 0;
    }
};

}  // namespace scree
