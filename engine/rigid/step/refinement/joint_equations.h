#pragma once

// A group's joints and couplings as equations on its bodies' velocities, made afresh in each substep.

#include "exec/crew.h"
#include "rigid/step/refinement/refined_bodies.h"

namespace scree {

/// The stages that write a group's equations and read their impulses. Each is for one joint or coupling.
class GroupEquations {
public:
    SCREE_HD GroupEquations(const RefinementData& data, const RefinedJointData& jointData, const Group& group,
                            u32 substep)
        : data_(data), jointData_(jointData), joints_(jointData.joints), group_(group), bodies_(data, group, substep) {}

    /// The rows come first, then the three of a pin, and then the two of a link's damping.
    SCREE_HD void writeJoint(const Joint& joint, Crew crew) const {
        Equation* equations = jointData_.equations + joint.firstEquation;
        if (!isActive(joint)) {
            for (u32 i = crew.rank; i < joint.equationCount(); i += crew.size) {
                equations[i] = {.isHeld = 1};
            }
            return;
        }
        JointState& state = joints_.states[joint.entry];
        Placed placed = place(joint);
        Quat turn = state.turn;
        placed.frames.follow(turn);
        const Joints::CountedAngle counted = joints_.countedAngleOf(joint, turn);
        SCREE_ROLLED
        for (u32 i = crew.rank; i < joint.rigidEquationCount(); i += crew.size) {
            equations[i] = rigidEquation(joint, placed, i, counted.whole());
        }
        crew.meet();
        if (crew.rank == 0) {
            state.turn = turn;
            joints_.keepAngle(joint, counted);
            writeLoadTerms(joint, placed);
        }
    }

    /// Once the contacts have been solved.
    SCREE_HD void writeSpeeds(const Joint& joint, Crew crew) const {
        SCREE_ROLLED
        for (u32 i = crew.rank; i < joint.equationCount(); i += crew.size) {
            Equation& equation = jointData_.equations[joint.firstEquation + i];
            equation.speed = speedOf(joint, equation);
            equation.updateShares();
        }
    }

    /// After its joints, which count their turns. Its two equations share one speed and one law.
    SCREE_HD void writeCoupling(const Coupling& coupling) const {
        Equation* equations = jointData_.equations + coupling.firstEquation;
        double error = -double{coupling.offset};
        double speed = 0;
        float softness = 0;
        bool holds = data_.nodes[joints_.slotOf(coupling)].asleep == 0;
        SCREE_ROLLED
        for (u32 side = 0; side < 2; ++side) {
            const Joint& joint = joints_.byEntry[side == 0 ? coupling.jointA : coupling.jointB];
            const JointRow& row = side == 0 ? coupling.rowA : coupling.rowB;
            const float scale = side == 0 ? -coupling.ratio : 1;
            const Placed placed = place(joint);
            const JointFrames::Row read = placed.frames.read(row, joints_.states[joint.entry].angle);
            const double turns = row.isAngular() ? joints_.turns[joint.entry] : 0;
            equations[side] = equationOf(placed, row, read, scale);
            error = fma(fma(turns, 6.283185307179586, double{read.value}), double{scale}, error);
            speed += speedOf(joint, equations[side]);
            softness += joint.isDynamic() ? square(scale) / rigidityOf(joint, row).weight : 0;
            holds = holds && joints_.holds(joint);
        }
        for (u32 side = 0; side < 2; ++side) {
            equations[side].law = Rigidity{1 / max(softness, 1e-30F), tolerance::kDirectPushRate}.lock(
                static_cast<float>(error), group_.settings.substep);
            equations[side].speed = speed;
            equations[side].isHeld = holds ? 0 : 1;
            equations[side].updateShares();
        }
    }

    /// One pass of projected Gauss-Seidel, for a joint whose mechanism is not direct.
    SCREE_HD void relax(const Joint& joint) const {
        if (!isActive(joint)) {
            return;
        }
        const WorldInverseMass massA = massOf(joint.a);
        const WorldInverseMass massB = massOf(joint.b);
        Twist a = solvedVelocityOf(joint.a);
        Twist b = solvedVelocityOf(joint.b);
        SCREE_ROLLED
        for (u32 i = 0; i < joint.equationCount(); ++i) {
            Equation& equation = jointData_.equations[joint.firstEquation + i];
            const JointImpulse jacobian = equation.jacobian();
            const float impulse =
                equation.law.relax(jacobian.speedOf(a, b) + equation.curvature, equation.response, equation.impulse);
            jacobian.apply(impulse - equation.impulse, massA, massB, a, b);
            equation.impulse = impulse;
        }
        if (const float overload = overloadOf(joint, false); overload > 1) {
            totalOf(joint).apply(1 / overload - 1, massA, massB, a, b);
            joints_.isBroken[joint.entry] = 1;
        }
        if (joint.a.isDynamic()) {
            data_.solver.setVelocity(joint.a.slot, a);
        }
        if (joint.b.isDynamic()) {
            data_.solver.setVelocity(joint.b.slot, b);
        }
    }

    /// See Joints::noteLoad.
    [[nodiscard]] SCREE_HD float overloadOf(const Joint& joint, bool keepsLoad) const {
        if (!isActive(joint) || !(keepsLoad || min(joint.breakForce, joint.breakTorque) < kFar)) {
            return 0;
        }
        const Vec3 armB =
            joint.b.slot == kNone ? Vec3(0) : axesOf(bodies_.poseOf(joint.b.slot).rotation).toWorld(joint.b.anchor);
        return joints_.noteLoad(joint, totalOf(joint), armB, group_.settings.substepRate, keepsLoad);
    }

    /// Keeps the impulses for the next substep.
    SCREE_HD void keep(const Joint& joint, Crew crew, bool isLast) const {
        if (!isActive(joint)) {
            return;
        }
        const Equation* equations = jointData_.equations + joint.firstEquation;
        SCREE_ROLLED
        for (u32 i = crew.rank; i < joint.rowCount; i += crew.size) {
            joints_.rowImpulses[joint.firstRow + i] = equations[i].impulse * group_.divisions();
        }
        if (crew.rank > 0) {
            return;
        }
        Vec3 pin(0);
        SCREE_ROLLED
        for (u32 i = joint.rowCount; i < joint.rigidEquationCount(); ++i) {
            pin = mad(equations[i].jacobian().force, equations[i].impulse * group_.divisions(), pin);
        }
        joints_.states[joint.entry].pin = pin;
        if (isLast) {
            static_cast<void>(overloadOf(joint, true));
        }
    }

private:
    struct Placed {
        JointFrames frames;
        WorldInverseMass massA, massB;
        Vec3 slip;                               ///< The velocity of B's anchor, as A sees it.
        Vec3 linearCurvature, angularCurvature;  ///< See Equation::curvature.
    };

    [[nodiscard]] SCREE_HD bool isActive(const Joint& joint) const {
        return joints_.holds(joint) && data_.nodes[joint.dynamicSlot()].asleep == 0;
    }
    [[nodiscard]] SCREE_HD WorldInverseMass massOf(const JointEnd& end) const {
        return end.isDynamic() ? bodies_.inverseMassOf(end.slot) : WorldInverseMass{};
    }
    [[nodiscard]] SCREE_HD Twist solvedVelocityOf(const JointEnd& end) const {
        return end.slot == kNone ? Twist{} : twistOf(data_.solver.velocity[end.slot]);
    }

    SCREE_HD static Rigidity rigidityOf(const Joint& joint, const JointRow& row) {
        return {tolerance::kDirectFirmness * (row.isAngular() ? joint.mechanism.inertia : joint.mechanism.mass),
                tolerance::kDirectPushRate};
    }

    /// A velocity that only matched the rows' speeds would leave along a tangent and be pulled back, which loses
    /// energy. With the second-order term of the motion, the rows hold at the substep's end, as in SHAKE, and none is
    /// lost.
    [[nodiscard]] SCREE_HD Placed place(const Joint& joint) const {
        const JointFrames frames = JointFrames::of(joint, [&](u32 slot) { return bodies_.poseOf(slot); });
        const Twist a = joint.a.slot == kNone ? Twist{} : bodies_.velocityOf(joint.a.slot);
        const Twist b = joint.b.slot == kNone ? Twist{} : bodies_.velocityOf(joint.b.slot);
        const float h = group_.settings.substep;
        const Vec3 reach = frames.armA + frames.gap;
        const Vec3 bendB = bendOf(b.angular, frames.armB, h);
        const Vec3 passing = (b.linear - a.linear) + cross(b.angular, frames.armB);
        const Vec3 shift = (passing + bendB) * h;
        return {frames,
                massOf(joint.a),
                massOf(joint.b),
                passing - cross(a.angular, reach),
                bendB + bendOf(-a.angular, reach + shift, h) - cross(a.angular, shift),
                cross(b.angular, a.angular) * (0.5F * h)};
    }

    /// The mean velocity of the end of an arm that turns for the time h, less its velocity at the start.
    SCREE_HD static Vec3 bendOf(Vec3 spin, Vec3 arm, float h) {
        const float s = min(squared(spin) * h * h, 4.0F);
        const Vec3 tangent = cross(spin, arm);
        return mad(cross(spin, tangent), h * mad(s, mad(s, 1.0F / 720, -1.0F / 24), 0.5F),
                   tangent * (s * mad(s, 1.0F / 120, -1.0F / 6)));
    }

    /// The arm of a body that is not dynamic counts as zero.
    SCREE_HD static std::array<Vec3, 2> loadedArmsOf(const Joint& joint, const JointFrames& frames) {
        return {select(joint.a.isDynamic(), frames.armA, Vec3(0)), select(joint.b.isDynamic(), frames.armB, Vec3(0))};
    }

    /// The three of a pin, and the two of a link's damping after them. A sweep converges faster along the longer arm
    /// and across it than along the world's axes.
    SCREE_HD static Vec3 axisOf(const Joint& joint, const JointFrames& frames, u32 index) {
        const auto [armA, armB] = loadedArmsOf(joint, frames);
        const Vec3 first = directionOr(select(squared(armA) > squared(armB), armA, armB), {1, 0, 0});
        const u32 extra = index - joint.rowCount;
        return select(extra == 0, first, select(extra % 2 == 1, tangentsOf(first).u, tangentsOf(first).v));
    }

    [[nodiscard]] SCREE_HD Equation rigidEquation(const Joint& joint, const Placed& placed, u32 index,
                                                  float angle) const {
        JointRow row{Vec3(0), RowKind::Offset, 0, 0, kFar, 0, kFar};
        JointFrames::Row read{};
        float last = 0;
        if (index < joint.rowCount) {
            row = joints_.rows[joint.firstRow + index];
            read = placed.frames.read(row, angle);
            last = joints_.rowImpulses[joint.firstRow + index];
        } else {
            row.axis = axisOf(joint, placed.frames, index);
            read = {dot(placed.frames.gap, row.axis), placed.frames.along(row.axis)};
            last = dot(joints_.states[joint.entry].pin, row.axis);
        }
        return startedEquation(joint, placed, row, read, last * (1 / group_.divisions()));
    }

    /// What depends on the force of the rigid equations: a link's damping, and the tension in the arms.
    SCREE_HD void writeLoadTerms(const Joint& joint, const Placed& placed) const {
        Equation* equations = jointData_.equations + joint.firstEquation;
        Vec3 force(0);
        for (u32 i = 0; i < joint.rigidEquationCount(); ++i) {
            force = mad(equations[i].jacobian().force, equations[i].impulse, force);
        }
        const float h = group_.settings.substep;
        const auto [armA, armB] = loadedArmsOf(joint, placed.frames);
        SCREE_ROLLED
        for (u32 i = joint.rigidEquationCount(); i < joint.equationCount(); ++i) {
            const Vec3 axis = axisOf(joint, placed.frames, i);
            const JointFrames::Row read{0, {Vec3(0), axis, axis}};
            const float stiffness = length(force) / h * min(length(armA), length(armB));
            const float damping =
                joint.linkDamping * sqrt(stiffness / read.jacobian.responseOf(placed.massA, placed.massB));
            equations[i] = startedEquation(joint, placed, {axis, RowKind::Turn, 0, 0, 0, damping, kFar}, read, 0);
        }
        const auto tensionOf = [&](Vec3 arm) {
            return directionOr(arm, Vec3(0)) * sqrt(0.5F * h * length(force) * length(arm));
        };
        if (joint.equationCount() > 0) {
            equations[joint.equationCount() - 1].tension = {tensionOf(armA), tensionOf(armB)};
        }
    }

    /// With its law, and starting from the `last` impulse.
    [[nodiscard]] SCREE_HD Equation startedEquation(const Joint& joint, const Placed& placed, const JointRow& row,
                                                    const JointFrames::Row& read, float last) const {
        Equation equation = equationOf(placed, row, read, 1);
        if (equation.response > 0) {
            const Rigidity rigid =
                joint.mechanism.isDirect != 0 ? rigidityOf(joint, row) : rigidityInSweep(equation.response);
            equation.law = lawOf(row, read.value, equation.response, last, group_.settings.substep, rigid);
        }
        equation.impulse = clamp(last, equation.law.low, equation.law.high);
        equation.isHeld = equation.impulse == equation.law.low || equation.impulse == equation.law.high ? 1 : 0;
        return equation;
    }

    /// Without its law, impulse and speed.
    [[nodiscard]] SCREE_HD Equation equationOf(const Placed& placed, const JointRow& row, const JointFrames::Row& read,
                                               float scale) const {
        const JointImpulse j = JointImpulse{}.plus(read.jacobian, scale);
        Equation equation{.terms = {{{-j.force.x, -j.force.y, -j.force.z, -j.torqueA.x, -j.torqueA.y, -j.torqueA.z},
                                     {j.force.x, j.force.y, j.force.z, j.torqueB.x, j.torqueB.y, j.torqueB.z}}},
                          .tension = {Vec3(0), Vec3(0)},
                          .response = j.responseOf(placed.massA, placed.massB),
                          .curvature = row.isAngular() ? dot(j.torqueB, placed.angularCurvature)
                                                       : dot(j.force, placed.linearCurvature)};
        if (row.kind == RowKind::Distance) {
            const Vec3 circling = axesOf(placed.frames.frameA).toLocal(perpendicular(placed.slip, j.force)) * row.axis;
            const float half = 0.5F * group_.settings.substep;
            equation.curvature += half * squared(circling) / max(read.value, mad(half, length(circling), 1e-20F));
        }
        return equation;
    }

    /// See Equation::speed.
    [[nodiscard]] SCREE_HD double speedOf(const Joint& joint, const Equation& equation) const {
        const auto speedOn = [](const Six<float>& term, Twist twist) {
            const Six<float> v{twist.linear.x,  twist.linear.y,  twist.linear.z,
                               twist.angular.x, twist.angular.y, twist.angular.z};
            double sum = 0;
            SCREE_UNROLL
            for (u32 i = 0; i < 6; ++i) {
                sum = fma(double{term[i]}, double{v[i]}, sum);
            }
            return sum;
        };
        return speedOn(equation.terms[0], solvedVelocityOf(joint.a)) +
               speedOn(equation.terms[1], solvedVelocityOf(joint.b)) + equation.curvature;
    }

    [[nodiscard]] SCREE_HD JointImpulse totalOf(const Joint& joint) const {
        JointImpulse total{};
        SCREE_ROLLED
        for (u32 i = 0; i < joint.equationCount(); ++i) {
            const Equation& equation = jointData_.equations[joint.firstEquation + i];
            total = total.plus(equation.jacobian(), equation.impulse);
        }
        return total;
    }

    const RefinementData& data_;
    const RefinedJointData& jointData_;
    const Joints& joints_;
    const Group& group_;
    GroupBodies bodies_;
};

}  // namespace scree
