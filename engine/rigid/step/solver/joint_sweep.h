#pragma once

// Joints that are not refined have a sweep of their own before each sweep of the contacts. They seldom change, so the
// host colours them.

#include "rigid/step/solver/joint.h"

namespace scree {

/// One substep's pass over the joints, by sequential impulses. Anchors that are held together are one 3x3 block, with
/// the softness s of a contact:
///
///   C = (xB + rB) - (xA + rA),   K = sum of (1/m - [r]x I^-1 [r]x),
///   L <- (L - K^-1 (J v + kPushRate C / h)) / (1 + s)
struct SolveJoints {
    static constexpr const char* kName = "solve joints";

    Joints joints;
    SolverBodies solver;
    const Collider* colliders;
    const PaddedVec3* remainder;
    const Node* nodes;
    const StepSettings* settings;
    bool isFirst, isLast;

    struct Work {
        JointFrames frames;
        WorldInverseMass a, b;
        u32 index;
        bool skipsA, skipsB;
    };

    [[nodiscard]] SCREE_HD u32 colour(u32 index) const { return joints.byColour[index].colour; }

    [[nodiscard]] SCREE_HD Work begin(u32 index) const {
        const Joint& joint = joints.byColour[index];
        const auto poseOf = [&](u32 slot) {
            const Displacement moved = solver.displacement[slot];
            return BodyPose{colliders[slot].position, moved.linear + remainder[slot].value,
                            compose(longTurnBy(moved.angular), colliders[slot].rotation)};
        };
        const auto massOf = [&](const JointEnd& end) {
            return end.isDynamic() ? solver.inverseMass[end.slot] : WorldInverseMass{};
        };
        return {JointFrames::of(joint, poseOf),
                massOf(joint.a),
                massOf(joint.b),
                index,
                sitsOut(joint.a),
                sitsOut(joint.b)};
    }

    SCREE_HD void finish(const Work& work, u32 lanes) const {
        const Joint& joint = joints.byColour[work.index];
        Twist a{};
        Twist b{};
        bool hasA = work.skipsA;
        bool hasB = work.skipsB;
        awaitTurn(lanes, *solver.stalls, [&] {
            hasA = hasA || readVelocity(joint.a, a);
            hasB = hasB || readVelocity(joint.b, b);
            return hasA && hasB;
        });
        if (!work.skipsA && !work.skipsB && joint.isDynamic()) {
            solve(joint, work, a, b);
        }
        writeVelocity(joint.a, work.skipsA, a);
        writeVelocity(joint.b, work.skipsB, b);
    }

private:
    /// All the joints of such a body leave it alone, so none waits for another.
    [[nodiscard]] SCREE_HD bool sitsOut(const JointEnd& end) const {
        return end.isDynamic() &&
               (nodes[end.slot].asleep != 0 || (solver.substepStart[end.slot].flags & SubstepStart::kHasRate) != 0);
    }

    SCREE_HD bool readVelocity(const JointEnd& end, Twist& twist) const {
        if (end.slot == kNone) {
            return true;
        }
        const Velocity seen{loadVersioned(solver.velocity[end.slot].linear),
                            loadVersioned(solver.velocity[end.slot].angular)};
        twist = twistOf(seen);
        return !end.isDynamic() || (seen.linear.version == end.turn && seen.angular.version == end.turn);
    }

    SCREE_HD void writeVelocity(const JointEnd& end, bool skips, const Twist& twist) const {
        if (end.isDynamic() && !skips) {
            storeVersioned(solver.velocity[end.slot].linear, twist.linear, end.nextTurn);
            storeVersioned(solver.velocity[end.slot].angular, twist.angular, end.nextTurn);
        }
    }

    SCREE_HD static void apply(const Work& work, const JointImpulse& impulse, float times, Twist& a, Twist& b,
                               JointImpulse& total) {
        impulse.apply(times, work.a, work.b, a, b);
        total = total.plus(impulse, times);
    }

    SCREE_HD static JointImpulse pinImpulse(const JointFrames& frames, Vec3 force) {
        return {force, cross(frames.armA, force), cross(frames.armB, force)};
    }

    SCREE_HD void solve(const Joint& joint, const Work& work, Twist& a, Twist& b) const {
        JointImpulse total{};
        if (!isFirst) {
            joints.applied[work.index].apply(-1, work.a, work.b, a, b);
        }
        if (joints.holds(joint)) {
            solveRows(joint, work, a, b, total);
        }
        joints.applied[work.index] = total;
    }

    SCREE_HD void solveRows(const Joint& joint, const Work& work, Twist& a, Twist& b, JointImpulse& total) const {
        JointState& state = joints.states[joint.entry];
        JointFrames frames = work.frames;
        frames.follow(state.turn);
        const float lastAngle = joints.angleOf(joint);
        const Vec3 lastPin = state.pin;
        apply(work, pinImpulse(frames, lastPin), 1, a, b, total);
        SCREE_ROLLED
        for (u32 i = joint.firstRow; i < joint.firstRow + joint.rowCount; ++i) {
            if (const float impulse = joints.rowImpulses[i]; impulse != 0) {
                apply(work, frames.read(joints.rows[i], lastAngle).jacobian, impulse, a, b, total);
            }
        }
        SCREE_ROLLED
        for (u32 i = joint.firstRow; i < joint.firstRow + joint.rowCount; ++i) {
            const JointRow row = joints.rows[i];
            const auto [value, jacobian] = frames.read(row, lastAngle);
            const float impulse = joints.rowImpulses[i];
            const float response = jacobian.responseOf(work.a, work.b);
            const RowLaw law = lawOf(row, value, response, impulse, settings->substep, rigidityInSweep(response));
            const float relaxed = response > 0 ? law.relax(jacobian.speedOf(a, b), response, impulse) : 0;
            apply(work, jacobian, relaxed - impulse, a, b, total);
            joints.rowImpulses[i] = relaxed;
        }
        if (joint.isPinned != 0) {
            const Vec3 speed = (b.linear - a.linear) + (cross(b.angular, frames.armB) - cross(a.angular, frames.armA));
            const Vec3 pull =
                limitLength(frames.gap * (tolerance::kPushRate * settings->substepRate), tolerance::kMaxJointSpeed);
            const Symmetric response = pointResponse(work.a.linear, work.a.angular, frames.armA) +
                                       pointResponse(work.b.linear, work.b.angular, frames.armB);
            const Vec3 pin = (lastPin - scree::solve(response, speed + pull)) * (1 / (1 + kJointSoftness));
            apply(work, pinImpulse(frames, pin - lastPin), 1, a, b, total);
            state.pin = pin;
        }
        if (const float overload = joints.noteLoad(joint, total, frames.armB, settings->substepRate, isLast);
            overload > 1) {
            apply(work, JointImpulse(total), 1 / overload - 1, a, b, total);
            joints.isBroken[joint.entry] = 1;
        }
    }
};

}  // namespace scree
