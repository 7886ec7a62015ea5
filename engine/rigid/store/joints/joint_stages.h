#pragma once

// The stages by which the host changes and reads joints between steps.

#include "rigid/step/joint_states.h"
#include "rigid/step/refinement/joint_graph.h"
#include "scree/joint.h"

namespace scree {

/// The members of a Joint that follow from the values in its rows, and that no other joint depends on.
struct RowSummary {
    u32 isMotor = 0;
    float middleAngle = kFar, ropeLength = kFar, springRate = 0;

    SCREE_HD void applyTo(Joint& joint) const {
        joint.isMotor = isMotor & 1U;
        joint.middleAngle = middleAngle;
        joint.ropeLength = ropeLength;
        joint.springRate = springRate;
    }
};

/// For each joint whose rows get new values.
struct RewriteRows {
    static constexpr const char* kName = "rewrite rows";

    struct Rewrite {
        u32 entry;
        u32 firstNewRow;
        RowSummary summary;
    };

    Joint* joints;
    JointRow* rows;
    const Rewrite* rewrites;
    const JointRow* newRows;

    SCREE_HD void operator()(u32 i) const {
        const Rewrite rewrite = rewrites[i];
        Joint& joint = joints[rewrite.entry];
        rewrite.summary.applyTo(joint);
        for (u32 row = 0; row < joint.rowCount; ++row) {
            rows[joint.firstRow + row] = newRows[rewrite.firstNewRow + row];
        }
    }
};

/// For each joint of a body that has moved to another slot.
struct FollowSlots {
    static constexpr const char* kName = "follow slots";

    struct Slots {
        u32 entry, a, b;
    };

    Joint* joints;
    JointNode* nodes;
    const Slots* moved;

    SCREE_HD void operator()(u32 i) const {
        Joint& joint = joints[moved[i].entry];
        joint.a.slot = moved[i].a;
        joint.b.slot = moved[i].b;
        joint.forOwnNodes([&](const JointEnd& end) { nodes[end.node].slot = end.slot; });
    }
};

/// For each joint: its colour if steps must run over it, and otherwise `unused`.
struct KeyJoints {
    static constexpr const char* kName = "key joints";
    BodyArrays bodies;
    const Joint* joints;
    u32 unused;
    u32* keys;
    u64* activeCount;

    SCREE_HD void operator()(u32 entry) const {
        const u32 a = joints[entry].a.slot;
        const u32 b = joints[entry].b.slot;
        const auto isFixed = [&](u32 slot) { return slot == kNone || bodies.shapeData[slot].motion == Motion::Static; };
        const auto isActive = [&](u32 slot) { return !isFixed(slot) && !bodies.isDormant(slot); };
        const bool runs = isActive(a) || isActive(b) || (isFixed(a) && isFixed(b));
        keys[entry] = runs ? min(joints[entry].colour, unused) : unused;
        if (keys[entry] != unused) {
            tally(*activeCount);
        }
    }
};

/// For each joint that is asked for. It measures the bodies as they are, so it needs no step to have been taken.
struct ReadJoints {
    static constexpr const char* kName = "read joints";

    struct Request {
        JointId id;
        u32 entry;
        u32 travelAxis;
    };

    Joints joints;
    BodyArrays bodies;
    const Request* requests;
    JointReading* readings;

    SCREE_HD void operator()(u32 i) const {
        const Request request = requests[i];
        const Joint& joint = joints.byEntry[request.entry];
        const JointFrames frames = framesAtRest(joint, bodies);
        const Twist a = velocityOf(joint.a);
        const Twist b = velocityOf(joint.b);
        const Joints::CountedAngle counted = joints.countedAngleOf(joint, frames.turn);
        const JointFrames::Row turn = frames.read({bitsOf(1U << joint.countedAxis), RowKind::Turn}, 0);
        const JointFrames::Row slide = frames.read({bitsOf(1U << request.travelAxis), RowKind::Offset}, 0);
        readings[i] = {.id = request.id,
                       .angle = mad(kFullTurn, static_cast<float>(counted.turns), counted.angle),
                       .angularSpeed = turn.jacobian.speedOf(a, b),
                       .travel = slide.value,
                       .linearSpeed = slide.jacobian.speedOf(a, b),
                       .distance = length(frames.gap),
                       .force = toFloat3(joints.states[joint.entry].force),
                       .torque = toFloat3(joints.states[joint.entry].torque),
                       .broken = !joints.holds(joint)};
    }

private:
    [[nodiscard]] SCREE_HD Twist velocityOf(const JointEnd& end) const {
        return end.slot == kNone ? Twist{} : twistOf(bodies.velocity[end.slot]);
    }
};

}  // namespace scree
