#pragma once

// The stages that carry the joints' state into a step and out of it.

#include "rigid/step/refinement/joint_demands.h"

namespace scree {

SCREE_HD JointFrames framesAtRest(const Joint& joint, const BodyArrays& bodies) {
    return JointFrames::of(joint, [&](u32 slot) {
        const Transform transform = bodies.transform[slot];
        return BodyPose{bodies.centreOf(slot, transform), Vec3(0), toQuat(transform.rotation)};
    });
}

/// For each joint: copies its state to where the solvers will update it, and tells its bodies what it needs.
struct BeginJoints {
    static constexpr const char* kName = "begin joints";

    Joints joints, next;
    BodyArrays bodies;
    const Node* nodes;
    Demand* demands;
    const StepSettings* settings;

    SCREE_HD void operator()(u32 index) const {
        const Joint& joint = joints.byEntry[index];
        JointState state = joints.states[joint.entry];
        state.pin *= settings->warmStartScale;
        if (joints.holds(joint) && joint.isDynamic() && nodes[joint.dynamicSlot()].asleep == 0) {
            state.strain = JointDemands(joint, bodies, *settings).raise(demands, state);
        }
        next.states[joint.entry] = state;
        next.isBroken[joint.entry] = joints.isBroken[joint.entry];
        next.turns[joint.entry] = joints.turns[joint.entry];
        next.countTurns(joint, framesAtRest(joint, bodies).turn);
        for (u32 row = joint.firstRow; row < joint.firstRow + joint.rowCount; ++row) {
            next.rowImpulses[row] = joints.rowImpulses[row] * settings->warmStartScale;
        }
    }
};

/// For each joint, once the bodies have moved.
struct FinishJoints {
    static constexpr const char* kName = "finish joints";

    Joints joints;
    BodyArrays bodies;

    SCREE_HD void operator()(u32 index) const {
        const Joint& joint = joints.byEntry[index];
        joints.countTurns(joint, framesAtRest(joint, bodies).turn);
        if (!joints.holds(joint)) {
            joints.states[joint.entry].force = joints.states[joint.entry].torque = Vec3(0);
        }
    }
};

}  // namespace scree
