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
    static constexpr u32 kMinBlocks = 2;

    Joints joints;
    SolverBodies solver;
    const Collider* colliders;
    const PaddedVec3* remainder;
    const Node* nodes;
    const StepSettings* settings;
    bool isFirst, isLast;

    struct Row {
        JointImpulse jacobian;
        RowLaw law;
        float response, impulse;
    };

    /// All that needs no velocity. Later colours wait for whatever `finish` has left to work out.
    struct Work {
        static constexpr u32 kRows = 3;  ///< Enough for a hinge with a limit.

        JointFrames frames;
        WorldInverseMass a, b;
        u32 index;
        bool skipsA, skipsB;
        bool holds;
        float lastAngle;
        JointImpulse warmStart;
        JointImpulse change;  ///< From what TakeSubsteps has repeated to the warm start.
        std::array<Row, kRows> firstRows;
        Vec3 lastPin, pull;
        Symmetric pinResponse;
    };

    [[nodiscard]] SCREE_HD u32 phase(u32 index) const { return joints.byEntry[index].colour; }

    [[nodiscard]] SCREE_HD Work begin(u32 index) const {
        const Joint joint = loadWide(joints.byEntry[index]);
        const auto poseOf = [&](u32 slot) {
            const Collider start = loadWide(colliders[slot]);
            const Twist moved = solver.displacementOf(slot);
            return BodyPose{start.position, moved.linear + loadWide(remainder[slot]).value,
                            compose(longTurnBy(moved.angular), start.rotation)};
        };
        const auto massOf = [&](const JointEnd& end) {
            return end.isDynamic() ? loadWide(solver.inverseMass[end.slot]) : WorldInverseMass{};
        };
        Work work{JointFrames::of(joint, poseOf),
                  massOf(joint.a),
                  massOf(joint.b),
                  index,
                  sitsOut(joint.a),
                  sitsOut(joint.b),
                  joints.holds(joint)};
        if (isSolved(joint, work)) {
            if (work.holds) {
                prepare(joint, work);
            }
            work.change = isFirst ? work.warmStart : work.warmStart.plus(joints.applied[index], -1);
        }
        return work;
    }

    SCREE_HD void finish(const Work& work, bool isDue) const {
        const Joint& joint = joints.byEntry[work.index];
        Twist a{};
        Twist b{};
        bool hasA = work.skipsA || !isDue;
        bool hasB = work.skipsB || !isDue;
        awaitTurn(*solver.stalls, [&] {
            hasA = hasA || readVelocity(joint.a, a);
            hasB = hasB || readVelocity(joint.b, b);
            return hasA && hasB;
        });
        if (!isDue) {
            return;
        }
        if (isSolved(joint, work)) {
            JointImpulse total = work.warmStart;
            work.change.apply(1, work.a, work.b, a, b);
            if (work.holds) {
                solve(joint, work, a, b, total);
            }
            joints.applied[work.index] = total;
        }
        writeVelocity(joint.a, work.skipsA, a);
        writeVelocity(joint.b, work.skipsB, b);
    }

private:
    SCREE_HD static bool isSolved(const Joint& joint, const Work& work) {
        return !work.skipsA && !work.skipsB && joint.isDynamic();
    }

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
            storeVersioned(solver.velocity[end.slot], twist.linear, twist.angular, end.nextTurn);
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

    [[nodiscard]] SCREE_HD Row rowAt(u32 i, const Work& work) const {
        const JointRow row = joints.rows[i];
        const auto [value, jacobian] = work.frames.read(row, work.lastAngle);
        const float impulse = joints.rowImpulses[i];
        const float response = jacobian.responseOf(work.a, work.b);
        return {jacobian, lawOf(row, value, response, impulse, settings->substep, rigidityInSweep(response)), response,
                impulse};
    }

    SCREE_HD void prepare(const Joint& joint, Work& work) const {
        JointState state = loadWide(joints.states[joint.entry]);
        JointFrames& frames = work.frames;
        frames.follow(state.turn);
        work.lastAngle = joints.angleOf(joint);
        work.lastPin = state.pin;
        work.warmStart = pinImpulse(frames, state.pin);
        SCREE_ROLLED
        for (u32 i = joint.firstRow + joint.rowCount; i > joint.firstRow; --i) {
            const Row row = rowAt(i - 1, work);
            work.firstRows = {row, work.firstRows[0], work.firstRows[1]};
            work.warmStart = work.warmStart.plus(row.jacobian, row.impulse);
        }
        work.pull = limitLength(frames.gap * (tolerance::kPushRate * settings->substepRate), tolerance::kMaxJointSpeed);
        work.pinResponse = pointResponse(work.a.linear, work.a.angular, frames.armA) +
                           pointResponse(work.b.linear, work.b.angular, frames.armB);
    }

    SCREE_HD void solve(const Joint& joint, const Work& work, Twist& a, Twist& b, JointImpulse& total) const {
        const JointFrames& frames = work.frames;
        const Range rows{joint.firstRow, joint.firstRow + joint.rowCount};
        const u32 entry = joint.entry;
        const bool isPinned = joint.isPinned != 0;
        const bool needsLoad = isLast || min(joint.breakForce, joint.breakTorque) < kFar;
        const auto relax = [&](u32 i, const Row& row) {
            const float relaxed =
                row.response > 0 ? row.law.relax(row.jacobian.speedOf(a, b), row.response, row.impulse) : 0;
            apply(work, row.jacobian, relaxed - row.impulse, a, b, total);
            joints.rowImpulses[i] = relaxed;
        };
        SCREE_UNROLL
        for (u32 i = 0; i < Work::kRows; ++i) {
            if (i < rows.size()) {
                relax(rows.begin + i, work.firstRows[i]);
            }
        }
        SCREE_ROLLED
        for (u32 i = rows.begin + Work::kRows; i < rows.end; ++i) {
            relax(i, rowAt(i, work));
        }
        if (isPinned) {
            const Vec3 speed = (b.linear - a.linear) + (cross(b.angular, frames.armB) - cross(a.angular, frames.armA));
            const Vec3 pin =
                (work.lastPin - scree::solve(work.pinResponse, speed + work.pull)) * (1 / (1 + kJointSoftness));
            apply(work, pinImpulse(frames, pin - work.lastPin), 1, a, b, total);
            joints.states[entry].pin = pin;
        }
        joints.states[entry].turn = frames.turn;
        if (const float overload =
                needsLoad ? joints.noteLoad(joint, total, frames.armB, settings->substepRate, isLast) : 0;
            overload > 1) {
            apply(work, JointImpulse(total), 1 / overload - 1, a, b, total);
            joints.isBroken[entry] = 1;
        }
    }
};

}  // namespace scree
