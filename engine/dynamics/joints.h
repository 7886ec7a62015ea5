#pragma once

// Joints have a sweep of their own before each sweep of the contacts. They seldom change, so the host colours them.

#include "dynamics/joint_rows.h"
#include "dynamics/sleep.h"

namespace scree {

struct alignas(16) JointEnd {
    Quat frame;
    Vec3 anchor;   ///< From the centre of mass, along the body's axes; or in the world.
    u32 slot;      ///< kNone for the world.
    u32 turn;      ///< The joints of lower colour at this body; kNone if the body cannot be pushed.
    u32 nextTurn;  ///< Zero after the body's last joint, which is the turn that its first contact waits for.
};

struct alignas(16) Joint {
    JointEnd a, b;
    u32 colour;
    u32 entry;  ///< Its place among the states, which are in the order of the ids.
    u32 firstRow, rowCount;
    u32 isPinned : 1;  ///< The anchors are held together. Those three rows are solved at once.
    u32 isMotor : 1;
    float breakForce, breakTorque;
    float span;      ///< The length against which its stretch is judged.
    float heaviest;  ///< The greatest mass among all the bodies that joints link it to.
};

/// What lasts of a joint from step to step, beside its rows' impulses.
struct alignas(16) JointState {
    Quat turn;  ///< The last one seen. Its sign is kept up, or the rows' impulses would flip with it.
    Vec3 pin;
    float strain;  ///< Smoothed over steps: the stretch that its load would cause without any boost.
};

/// What a joint gave its bodies in the last substep. AdvanceBodies repeats that, so only the change is applied.
struct alignas(16) JointPush {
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
    JointPush* pushes;
};

/// For each joint, after BeginBodies.
struct MarkJointed {
    static constexpr const char* kName = "mark jointed";

    Joints joints;
    SubstepStart* substepStart;

    SCREE_HD void operator()(u32 index) const {
        const Joint& joint = joints.byColour[index];
        const auto mark = [&](const JointEnd& end) {
            if (end.turn != kNone && joints.isBroken[joint.entry] == 0) {
                sharedStore(substepStart[end.slot].isJointed, 1U);
            }
        };
        mark(joint.a);
        mark(joint.b);
    }
};

struct SolveJoints {
    static constexpr const char* kName = "solve joints";

    Joints joints;
    SolverBodies solver;
    const Collider* colliders;
    const PaddedVec3* remainder;
    const Node* nodes;
    const StepSettings* settings;
    u32* neededBoost;
    bool isFirst, isLast;

    struct Side {
        Vec3 arm;
        float inverseMass;
        Symmetric inverseInertia;
    };

    struct Work {
        Side a, b;
        Quat frameA, turn;
        Vec3 gap;  ///< From anchor A to anchor B.
        u32 index;
    };

    [[nodiscard]] SCREE_HD u32 colour(u32 index) const { return joints.byColour[index].colour; }

    [[nodiscard]] SCREE_HD Work begin(u32 index) const {
        const Placed a = place(joints.byColour[index].a);
        const Placed b = place(joints.byColour[index].b);
        const Quat turn = compose(inverse(a.frame), b.frame);
        return {a.side, b.side, a.frame, turn, (b.start - a.start) + (b.offset - a.offset), index};
    }

    SCREE_HD void finish(const Work& work, u32 lanes) const {
        const Joint& joint = joints.byColour[work.index];
        // All the joints of a sleeping body sit out together, so none waits for another.
        const bool sitsOut = isAsleep(joint.a) || isAsleep(joint.b);
        Twist a{};
        Twist b{};
        bool hasA = sitsOut;
        bool hasB = sitsOut;
        do {
            hasA = hasA || look(joint.a, a);
            hasB = hasB || look(joint.b, b);
        } while (mustWait(hasA && hasB, lanes));
        if (!sitsOut) {
            solve(joint, work, a, b);
            passOn(joint.a, a);
            passOn(joint.b, b);
        }
    }

private:
    struct Placed {
        Side side;
        Quat frame;
        Vec3 start, offset;  ///< The anchor is at their sum.
    };

    [[nodiscard]] SCREE_HD Placed place(const JointEnd& end) const {
        if (end.slot == kNone) {
            return {{Vec3(0), 0, {}}, end.frame, end.anchor, Vec3(0)};
        }
        const Displacement moved = solver.displacement[end.slot];
        const WorldInverseMass mass = solver.inverseMass[end.slot];
        const Quat rotation = compose(turnBy(moved.angular), colliders[end.slot].rotation);
        const Vec3 arm = axesOf(rotation).toWorld(end.anchor);
        return {{arm, mass.linear, mass.angular},
                compose(rotation, end.frame),
                colliders[end.slot].position,
                arm + (moved.linear + remainder[end.slot].value)};
    }

    [[nodiscard]] SCREE_HD bool isAsleep(const JointEnd& end) const {
        return end.turn != kNone && nodes[end.slot].asleep != 0;
    }

    SCREE_HD bool look(const JointEnd& end, Twist& twist) const {
        if (end.slot == kNone) {
            return true;
        }
        const Velocity seen{peek(solver.velocity[end.slot].linear), peek(solver.velocity[end.slot].angular)};
        twist = {seen.linear.value, seen.angular.value};
        return end.turn == kNone || (seen.linear.turn == end.turn && seen.angular.turn == end.turn);
    }

    SCREE_HD void passOn(const JointEnd& end, const Twist& twist) const {
        if (end.turn != kNone) {
            pass(solver.velocity[end.slot].linear, twist.linear, end.nextTurn);
            pass(solver.velocity[end.slot].angular, twist.angular, end.nextTurn);
        }
    }

    SCREE_HD static void apply(const Work& work, const JointPush& push, float times, Twist& a, Twist& b,
                               JointPush& total) {
        a.linear = mad(push.force, -times * work.a.inverseMass, a.linear);
        b.linear = mad(push.force, times * work.b.inverseMass, b.linear);
        a.angular = mad(work.a.inverseInertia * push.torqueA, -times, a.angular);
        b.angular = mad(work.b.inverseInertia * push.torqueB, times, b.angular);
        total = {mad(push.force, times, total.force), mad(push.torqueA, times, total.torqueA),
                 mad(push.torqueB, times, total.torqueB)};
    }

    SCREE_HD static JointPush pinPush(const Work& work, Vec3 force) {
        return {force, cross(work.a.arm, force), cross(work.b.arm, force)};
    }

    /// Calls `visit(row, value, unitPush, impulse)` for each row.
    template <class Visit>
    SCREE_HD void forRows(const Joint& joint, const Work& work, Quat turn, const Visit& visit) const {
        const Axes axes = axesOf(work.frameA);
        SCREE_ROLLED
        for (u32 i = joint.firstRow; i < joint.firstRow + joint.rowCount; ++i) {
            const JointRow row = joints.rows[i];
            const Reading reading = readRow(row, axes.toLocal(work.gap), turn);
            const Vec3 along = axes.toWorld(reading.gradient);
            const bool isAngular = row.isAngular();
            visit(row, reading.value,
                  JointPush{select(isAngular, Vec3(0), along),
                            select(isAngular, along, cross(work.a.arm + work.gap, along)),
                            select(isAngular, along, cross(work.b.arm, along))},
                  joints.rowImpulses[i]);
        }
    }

    SCREE_HD void solve(const Joint& joint, const Work& work, Twist& a, Twist& b) const {
        JointPush total{};
        if (!isFirst) {
            total = joints.pushes[work.index];
            apply(work, JointPush(total), -1, a, b, total);
        }
        if (joints.isBroken[joint.entry] == 0) {
            hold(joint, work, a, b, total);
        }
        joints.pushes[work.index] = total;
    }

    SCREE_HD void hold(const Joint& joint, const Work& work, Twist& a, Twist& b, JointPush& total) const {
        const float h = settings->substep;
        const float carried = isFirst ? settings->warmStartScale : 1;
        JointState state = joints.states[joint.entry];
        state.turn = work.turn * signOf(glm::dot(work.turn, state.turn));
        state.pin *= carried;
        apply(work, pinPush(work, state.pin), 1, a, b, total);
        forRows(joint, work, state.turn, [&](const JointRow&, float, const JointPush& unit, float& impulse) {
            impulse *= carried;
            apply(work, unit, impulse, a, b, total);
        });
        forRows(joint, work, state.turn, [&](const JointRow& row, float value, const JointPush& unit, float& impulse) {
            const float speed =
                dot(unit.force, b.linear - a.linear) + dot(unit.torqueB, b.angular) - dot(unit.torqueA, a.angular);
            const float response = squared(unit.force) * (work.a.inverseMass + work.b.inverseMass) +
                                   dot(unit.torqueA, work.a.inverseInertia * unit.torqueA) +
                                   dot(unit.torqueB, work.b.inverseInertia * unit.torqueB);
            const float relaxed = response > 0 ? relaxRow(row, value, speed, response, impulse, h) : 0;
            apply(work, unit, relaxed - impulse, a, b, total);
            impulse = relaxed;
        });
        if (joint.isPinned != 0) {
            const Vec3 speed = (b.linear - a.linear) + (cross(b.angular, work.b.arm) - cross(a.angular, work.a.arm));
            Vec3 pull = work.gap * (tolerance::kPushRate * settings->substepRate);
            pull *= min(tolerance::kMaxJointSpeed / length(pull), 1.0F);
            const Symmetric response = pointResponse(work.a.inverseMass, work.a.inverseInertia, work.a.arm) +
                                       pointResponse(work.b.inverseMass, work.b.inverseInertia, work.b.arm);
            const Vec3 pin = (state.pin - scree::solve(response, speed + pull)) * (1 / (1 + kJointSoftness));
            apply(work, pinPush(work, pin - state.pin), 1, a, b, total);
            state.pin = pin;
        }
        const float force = length(total.force) * settings->substepRate;
        const float torque = length(total.torqueB - cross(work.b.arm, total.force)) * settings->substepRate;
        if (const float overload = max(force / joint.breakForce, torque / joint.breakTorque); overload > 1) {
            apply(work, JointPush(total), 1 / overload - 1, a, b, total);
            joints.isBroken[joint.entry] = 1;
        }
        if (isLast) {
            state.strain = askForBoost(joint, work, force, state.strain);
        }
        joints.states[joint.entry] = state;
    }

    /// A joint is only as stiff as its lighter body allows, so a lasting heavy load needs shorter substeps.
    [[nodiscard]] SCREE_HD float askForBoost(const Joint& joint, const Work& work, float force, float strain) const {
        const float perNewton = (work.a.inverseMass + work.b.inverseMass) * settings->plainSubstep *
                                settings->plainSubstep / (tolerance::kStiffness * joint.span * tolerance::kJointStrain);
        strain = mad(min(force * perNewton, 6.0F) - strain, tolerance::kStrainSmoothing, strain);
        // A weight counts before it has come to hang, and twice, as a sudden load does.
        askForSubsteps(*neededBoost, max(strain, 2 * joint.heaviest * length(settings->gravity) * perNewton));
        return strain;
    }
};

/// For each joint: as JoinIslands does for a contact.
struct JoinJointed : SleepStage {
    static constexpr const char* kName = "join jointed";

    Joints joints;

    SCREE_HD void operator()(u32 index) const {
        const Joint& joint = joints.byColour[index];
        const bool holds = joints.isBroken[joint.entry] == 0;
        const bool movesA = joint.a.turn != kNone;
        const u32 moved = movesA ? joint.a.slot : joint.b.slot;
        const u32 other = movesA ? joint.b.slot : joint.a.slot;
        if (movesA && joint.b.turn != kNone) {
            islands.join(moved, other);
        } else if (holds) {
            sharedStore(islands.links[moved].supported, 1U);
            if (other != kNone && isStirring(bodies.velocity[other])) {
                sharedStore(islands.links[moved].disturbed, 1U);
            }
        }
        if (holds && joint.isMotor != 0) {
            sharedStore(islands.links[moved].disturbed, 1U);
        }
    }
};

}  // namespace scree
