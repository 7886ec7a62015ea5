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
    u32 node;      ///< Its body's JointNode, if that is dynamic.

    [[nodiscard]] SCREE_HD bool isDynamic() const { return turn != kNone; }
};

/// What the joints of one mechanism share. That is all the dynamic bodies that joints and couplings link.
struct Mechanism {
    float mass, inertia;  ///< Of the whole, roughly.
    float heaviest;       ///< The mass that a joint in the sweep may come to bear.
    u32 firstNode;
    u32 isDirect : 1;     ///< When it is refined, it is solved exactly. One with very many loops stays in a sweep.
    u32 needsDirect : 1;  ///< A sweep would get it wrong, so it is always refined.
    u32 isLimp : 1;       ///< See tolerance::kLimpBodies.
};

struct alignas(16) Joint {
    JointEnd a, b;
    u32 colour;  ///< kNone once it has been removed. It then has no bodies, and counts as broken.
    u32 entry;   ///< Its row in the joints' arrays, which are in the order of the ids.
    u32 firstRow, rowCount;
    u32 firstEquation;
    u32 isPinned : 1;  ///< The anchors are held together, which takes three equations but no rows.
    u32 isMotor : 1;
    u32 countedAxis : 2;  ///< Its angle and whole turns are about this axis.
    float middleAngle;    ///< Of its range, if that is less than a turn. Otherwise kFar.
    float breakForce, breakTorque;
    float span;         ///< The length against which its stretch is judged.
    float ropeLength;   ///< Of its shortest limit on distance, or kFar.
    float springRate;   ///< The square of its fastest spring's frequency, in radians a second.
    float linkDamping;  ///< Above zero in a long chain: see tolerance::kLinkDamping. It takes two equations.
    Mechanism mechanism;

    [[nodiscard]] SCREE_HD bool isDynamic() const { return a.isDynamic() || b.isDynamic(); }
    [[nodiscard]] SCREE_HD u32 dynamicSlot() const { return a.isDynamic() ? a.slot : b.slot; }
    [[nodiscard]] SCREE_HD u32 rigidEquationCount() const { return rowCount + (isPinned != 0 ? 3 : 0); }
    [[nodiscard]] SCREE_HD u32 equationCount() const { return rigidEquationCount() + (linkDamping > 0 ? 2 : 0); }

    /// Calls `visit(slot)` for the ends that are not the world.
    template <class Visit>
    SCREE_HD void forBodies(const Visit& visit) const {
        SCREE_ROLLED
        for (u32 end = 0; end < 2; ++end) {
            if (const u32 slot = (end == 0 ? a : b).slot; slot != kNone) {
                visit(slot);
            }
        }
    }

    /// Calls `visit(end)` for the ends at which this is the body's first joint, so that each JointNode is met once.
    template <class Visit>
    SCREE_HD void forOwnNodes(const Visit& visit) const {
        if (a.turn == 0) {
            visit(a);
        }
        if (b.turn == 0) {
            visit(b);
        }
    }
};

/// Keeps the free axis of joint B at `ratio` times that of joint A, plus `offset`.
struct Coupling {
    u32 jointA, jointB;  ///< Entries.
    JointRow rowA, rowB;
    float ratio, offset;
    u32 firstEquation;  ///< It has two, one for each joint's bodies.
};

/// A joint's persistent state, besides its rows' impulses and its whole turns.
struct alignas(16) JointState {
    Quat turn{1, 0, 0,
              0};        ///< The last relative rotation. Its sign is kept continuous, or the rows' impulses would flip.
    Vec3 pin{0};         ///< The impulse that holds the anchors together.
    float strain = 0;    ///< Smoothed over steps: the stretch that its load would cause in the sweep.
    Vec3 force{0};       ///< On B at the last step's end, in the world.
    float angle = kFar;  ///< From -pi to pi, or kFar before its first step.
    Vec3 torque{0};      ///< Likewise, about B's anchor.
    float unused = 0;
};

/// An impulse between a joint's bodies, or the Jacobian of a row, which is its impulse at unit strength.
struct alignas(16) JointImpulse {
    Vec3 force;  ///< On B.
    Vec3 torqueA, torqueB;

    [[nodiscard]] SCREE_HD JointImpulse plus(const JointImpulse& other, float times) const {
        return {mad(other.force, times, force), mad(other.torqueA, times, torqueA), mad(other.torqueB, times, torqueB)};
    }
    [[nodiscard]] SCREE_HD float speedOf(Twist a, Twist b) const {
        return dot(force, b.linear - a.linear) + dot(torqueB, b.angular) - dot(torqueA, a.angular);
    }
    [[nodiscard]] SCREE_HD float responseOf(const WorldInverseMass& a, const WorldInverseMass& b) const {
        return squared(force) * (a.linear + b.linear) + dot(torqueA, a.angular * torqueA) +
               dot(torqueB, b.angular * torqueB);
    }
    SCREE_HD void apply(float times, const WorldInverseMass& massA, const WorldInverseMass& massB, Twist& a,
                        Twist& b) const {
        a = {mad(force, -times * massA.linear, a.linear), mad(massA.angular * torqueA, -times, a.angular)};
        b = {mad(force, times * massB.linear, b.linear), mad(massB.angular * torqueB, times, b.angular)};
    }
};

/// Where a body is. Its centre of mass is at the sum of the two vectors, which stays exact far from the origin.
struct BodyPose {
    Vec3 start{0}, offset{0};
    Quat rotation{1, 0, 0, 0};
};

/// A joint's two frames in the world. A row's Jacobian is (-a, -rA x a, a, rB x a) if it acts along the axis a, with rA
/// reaching to B's anchor, and (0, -a, 0, a) if it acts about it.
struct JointFrames {
    Vec3 armA, armB;
    Quat frameA, turn;
    Vec3 gap;  ///< From anchor A to anchor B.

    /// `poseOf(slot)` gives a BodyPose.
    template <class PoseOf>
    SCREE_HD static JointFrames of(const Joint& joint, const PoseOf& poseOf) {
        const BodyPose a = joint.a.slot == kNone ? BodyPose{joint.a.anchor} : poseOf(joint.a.slot);
        const BodyPose b = joint.b.slot == kNone ? BodyPose{joint.b.anchor} : poseOf(joint.b.slot);
        const Vec3 armA = select(joint.a.slot == kNone, Vec3(0), axesOf(a.rotation).toWorld(joint.a.anchor));
        const Vec3 armB = select(joint.b.slot == kNone, Vec3(0), axesOf(b.rotation).toWorld(joint.b.anchor));
        const Quat frameA = compose(a.rotation, joint.a.frame);
        return {armA, armB, frameA, compose(inverse(frameA), compose(b.rotation, joint.b.frame)),
                (b.start - a.start) + ((armB + b.offset) - (armA + a.offset))};
    }

    /// Gives `turn` the sign of the last one, and replaces that.
    SCREE_HD void follow(Quat& lastTurn) {
        turn *= signOf(glm::dot(turn, lastTurn));
        lastTurn = turn;
    }

    [[nodiscard]] SCREE_HD JointImpulse along(Vec3 axis) const {
        return {axis, cross(armA + gap, axis), cross(armB, axis)};
    }

    struct Row {
        float value;
        JointImpulse jacobian;
    };

    [[nodiscard]] SCREE_HD Row read(const JointRow& row, float lastAngle) const {
        const Axes axes = axesOf(frameA);
        const RowValue reading = readRow(row, axes.toLocal(gap), turn, lastAngle);
        const Vec3 axis = axes.toWorld(reading.gradient);
        const JointImpulse linear = along(axis);
        const bool isAngular = row.isAngular();
        return {reading.value,
                {select(isAngular, Vec3(0), axis), select(isAngular, axis, linear.torqueA),
                 select(isAngular, axis, linear.torqueB)}};
    }
};

struct Joints {
    Count count;  ///< Zero in a step that does nothing.
    const Joint* byEntry;
    const JointRow* rows;
    JointState* states;
    float* rowImpulses;  ///< Like JointState::pin, these are for one of the world's substeps.
    u32* isBroken;
    i32* turns;
    /// Only during a step: what the sweep gave in the last substep. TakeSubsteps repeats that, so only
    /// the change is applied.
    JointImpulse* applied;

    [[nodiscard]] SCREE_HD bool holds(const Joint& joint) const { return isBroken[joint.entry] == 0; }

    /// Of one of its dynamic bodies.
    [[nodiscard]] SCREE_HD u32 slotOf(const Coupling& coupling) const {
        return byEntry[byEntry[coupling.jointA].isDynamic() ? coupling.jointA : coupling.jointB].dynamicSlot();
    }

    struct CountedAngle {
        float angle;
        i32 turns;

        [[nodiscard]] SCREE_HD float whole() const { return mad(kFullTurn, static_cast<float>(turns), angle); }
    };

    [[nodiscard]] SCREE_HD float angleOf(const Joint& joint) const {
        return CountedAngle{states[joint.entry].angle, turns[joint.entry]}.whole();
    }

    /// The joint must have turned less than half a turn since `countTurns`.
    [[nodiscard]] SCREE_HD CountedAngle countedAngleOf(const Joint& joint, Quat turn) const {
        const float part = dot({turn.x, turn.y, turn.z}, bitsOf(1U << joint.countedAxis));
        const float angle = 2 * scree::angleOf(part * signOf(turn.w), abs(turn.w));
        const float last = states[joint.entry].angle;
        const auto turnsTo = [&](float other) {
            return static_cast<i32>(clamp(turnsToward(angle, other), -1e9F, 1e9F));
        };
        if (joint.middleAngle < kFar) {
            return {angle, turnsTo(joint.middleAngle)};
        }
        const u32 added = last < kFar ? static_cast<u32>(turnsTo(last)) : 0;
        return {angle, static_cast<i32>(static_cast<u32>(turns[joint.entry]) + added)};
    }

    /// Brings the joint's angle up to date.
    SCREE_HD void countTurns(const Joint& joint, Quat turn) const { keepAngle(joint, countedAngleOf(joint, turn)); }
    SCREE_HD void keepAngle(const Joint& joint, CountedAngle counted) const {
        states[joint.entry].angle = counted.angle;
        turns[joint.entry] = counted.turns;
    }

    /// Notes the load of a substep's whole impulse, and returns its share of the load that breaks the joint.
    [[nodiscard]] SCREE_HD float noteLoad(const Joint& joint, const JointImpulse& total, Vec3 armB, float substepRate,
                                          bool keepsIt) const {
        const Vec3 force = total.force * substepRate;
        const Vec3 torque = (total.torqueB - cross(armB, total.force)) * substepRate;
        const float share = max(length(force) / joint.breakForce, length(torque) / joint.breakTorque);
        if (keepsIt || share > 1) {  // The event of a break reports it.
            states[joint.entry].force = force;
            states[joint.entry].torque = torque;
        }
        return share;
    }
};

}  // namespace scree
