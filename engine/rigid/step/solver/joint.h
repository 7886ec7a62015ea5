#pragma once

// Joints as the stages read them.

#include "rigid/step/solver/joint_rows.h"

namespace scree {

struct alignas(16) JointEnd {
    Quat frame;
    Vec3 anchor;   ///< From the centre of mass, along the body's axes; or in the world.
    u32 slot;      ///< kNone for the world.
    u32 turn;      ///< The number of joints of lower colour at this body; kNone if it is not dynamic.
    u32 nextTurn;  ///< Zero after the body's last joint, which is the turn that its first contact waits for.
};

struct alignas(16) Joint {
    JointEnd a, b;
    u32 colour;
    u32 entry;  ///< Its row among the states, which are in the order of the ids.
    u32 firstRow, rowCount;
    u32 isPinned : 1;  ///< The anchors are held together. Those three rows are solved at once.
    u32 isMotor : 1;
    float breakForce, breakTorque;
    float span;      ///< The length against which its stretch is judged.
    float heaviest;  ///< The greatest mass among all the bodies that joints link it to.
};

/// A joint's persistent state, besides its rows' impulses.
struct alignas(16) JointState {
    Quat turn;     ///< The last relative rotation. Its sign is kept continuous, or the rows' impulses would flip.
    Vec3 pin;      ///< The impulse that holds the anchors together.
    float strain;  ///< Smoothed over steps: the stretch that its load would cause without any boost.
};

/// What a joint gave its bodies in the last substep. AdvanceBodies repeats that, so only the change is applied.
struct alignas(16) JointImpulse {
    Vec3 force;  ///< On B.
    Vec3 torqueA, torqueB;
};

struct Joints {
    Count count;  ///< Zero in a step that does nothing.
    const Joint* byColour;
    const JointRow* rows;
    JointState* states;
    float* rowImpulses;
    u32* isBroken;
    JointImpulse* applied;  ///< By colour, and only during a step.
};

}  // namespace scree
