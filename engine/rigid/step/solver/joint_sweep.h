#pragma once

// Joints have a sweep of their own before each sweep of the contacts. They seldom change, so the host colours them.

#include "rigid/step/solver/joint.h"

namespace scree {

/// For each joint, after BeginBodies: copies its state to where the sweeps will update it, and marks its bodies.
struct BeginJoints {
    static constexpr const char* kName = "begin joints";

    Joints joints, next;
    SubstepStart* substepStart;

    SCREE_HD void operator()(u32 index) const {
        const Joint& joint = joints.byColour[index];
        next.states[joint.entry] = joints.states[joint.entry];
        next.isBroken[joint.entry] = joints.isBroken[joint.entry];
        for (u32 row = joint.firstRow; row < joint.firstRow + joint.rowCount; ++row) {
            next.rowImpulses[row] = joints.rowImpulses[row];
        }
        const auto mark = [&](const JointEnd& end) {
            if (end.turn != kNone && joints.isBroken[joint.entry] == 0) {
                relaxedStore(substepStart[end.slot].isJointed, 1U);
            }
        };
        mark(joint.a);
        mark(joint.b);
    }
};

/// One substep's pass over the joints, by sequential impulses. A row's Jacobian is (-a, -rA x a, a, rB x a) if it acts
/// along the axis a, with rA reaching to B's anchor, and (0, -a, 0, a) if it acts about it; joint_rows.h has the rest.
/// Anchors that are held together are one 3x3 block, with the softness s of a contact:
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
        awaitTurn(lanes, *solver.stalls, [&] {
            hasA = hasA || readVelocity(joint.a, a);
            hasB = hasB || readVelocity(joint.b, b);
            return hasA && hasB;
        });
        if (!sitsOut) {
            solve(joint, work, a, b);
            writeVelocity(joint.a, a);
            writeVelocity(joint.b, b);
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

    SCREE_HD bool readVelocity(const JointEnd& end, Twist& twist) const {
        if (end.slot == kNone) {
            return true;
        }
        const Velocity seen{loadVersioned(solver.velocity[end.slot].linear),
                            loadVersioned(solver.velocity[end.slot].angular)};
        twist = {seen.linear.value, seen.angular.value};
        return end.turn == kNone || (seen.linear.version == end.turn && seen.angular.version == end.turn);
    }

    SCREE_HD void writeVelocity(const JointEnd& end, const Twist& twist) const {
        if (end.turn != kNone) {
            storeVersioned(solver.velocity[end.slot].linear, twist.linear, end.nextTurn);
            storeVersioned(solver.velocity[end.slot].angular, twist.angular, end.nextTurn);
        }
    }

    SCREE_HD static void apply(const Work& work, const JointImpulse& impulse, float times, Twist& a, Twist& b,
                               JointImpulse& total) {
        a.linear = mad(impulse.force, -times * work.a.inverseMass, a.linear);
        b.linear = mad(impulse.force, times * work.b.inverseMass, b.linear);
        a.angular = mad(work.a.inverseInertia * impulse.torqueA, -times, a.angular);
        b.angular = mad(work.b.inverseInertia * impulse.torqueB, times, b.angular);
        total = {mad(impulse.force, times, total.force), mad(impulse.torqueA, times, total.torqueA),
                 mad(impulse.torqueB, times, total.torqueB)};
    }

    SCREE_HD static JointImpulse pinImpulse(const Work& work, Vec3 force) {
        return {force, cross(work.a.arm, force), cross(work.b.arm, force)};
    }

    /// Calls `visit(row, value, jacobian, impulse)` for each row.
    template <class Visit>
    SCREE_HD void forRows(const Joint& joint, const Work& work, Quat turn, const Visit& visit) const {
        const Axes axes = axesOf(work.frameA);
        SCREE_ROLLED
        for (u32 i = joint.firstRow; i < joint.firstRow + joint.rowCount; ++i) {
            const JointRow row = joints.rows[i];
            const RowValue reading = readRow(row, axes.toLocal(work.gap), turn);
            const Vec3 along = axes.toWorld(reading.gradient);
            const bool isAngular = row.isAngular();
            visit(row, reading.value,
                  JointImpulse{select(isAngular, Vec3(0), along),
                               select(isAngular, along, cross(work.a.arm + work.gap, along)),
                               select(isAngular, along, cross(work.b.arm, along))},
                  joints.rowImpulses[i]);
        }
    }

    SCREE_HD void solve(const Joint& joint, const Work& work, Twist& a, Twist& b) const {
        JointImpulse total{};
        if (!isFirst) {
            total = joints.applied[work.index];
            apply(work, JointImpulse(total), -1, a, b, total);
        }
        if (joints.isBroken[joint.entry] == 0) {
            solveRows(joint, work, a, b, total);
        }
        joints.applied[work.index] = total;
    }

    SCREE_HD void solveRows(const Joint& joint, const Work& work, Twist& a, Twist& b, JointImpulse& total) const {
        const float h = settings->substep;
        const float carried = isFirst ? settings->warmStartScale : 1;
        JointState state = joints.states[joint.entry];
        state.turn = work.turn * signOf(glm::dot(work.turn, state.turn));
        state.pin *= carried;
        apply(work, pinImpulse(work, state.pin), 1, a, b, total);
        forRows(joint, work, state.turn, [&](const JointRow&, float, const JointImpulse& unit, float& impulse) {
            impulse *= carried;
            apply(work, unit, impulse, a, b, total);
        });
        forRows(
            joint, work, state.turn, [&](const JointRow& row, float value, const JointImpulse& unit, float& impulse) {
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
            apply(work, pinImpulse(work, pin - state.pin), 1, a, b, total);
            state.pin = pin;
        }
        const float force = length(total.force) * settings->substepRate;
        const float torque = length(total.torqueB - cross(work.b.arm, total.force)) * settings->substepRate;
        if (const float overload = max(force / joint.breakForce, torque / joint.breakTorque); overload > 1) {
            apply(work, JointImpulse(total), 1 / overload - 1, a, b, total);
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
        // The heaviest weight counts before it hangs on the joint, and counts twice, as a sudden load does.
        askForSubsteps(*solver.neededBoost, max(strain, 2 * joint.heaviest * length(settings->gravity) * perNewton));
        return strain;
    }
};

}  // namespace scree
