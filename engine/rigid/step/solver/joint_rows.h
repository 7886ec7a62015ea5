#pragma once

// One limit or drive of a joint: its value C, its Jacobian, and the impulse that it asks for.

#include "rigid/step/solver/solver_bodies.h"

namespace scree {

enum class RowKind : u32 {
    Offset,       ///< Along one axis.
    Distance,     ///< Over several.
    Turn,         ///< About one axis.
    Swing,        ///< Of one axis.
    Angle,        ///< The whole turn.
    Misalignment  ///< Twice one component of the relative quaternion, which stays valid however far a hinge turns.
};

struct alignas(16) JointRow {
    Vec3 axis;  ///< In frame A. For a distance, 1 for each axis that counts.
    RowKind kind;
    float low, high;  ///< For a drive: its target position and velocity.
    float stiffness, damping;
    float maxForce;
    u32 isDrive : 1;
    u32 byAcceleration : 1;
    u32 isMotor : 1;      ///< A drive that holds its speed exactly, as far as its force allows.
    u32 countsTurns : 1;  ///< A twist about the axis whose whole turns the joint keeps count of.

    [[nodiscard]] SCREE_HD bool isAngular() const { return kind >= RowKind::Turn; }
};

struct RowValue {
    float value;
    Vec3 gradient;  ///< The Jacobian, in frame A: the value's derivative by B's translation or rotation.
};

/// The whole turns to add to an angle to bring it nearest to another.
SCREE_HD float turnsToward(float angle, float other) {
    return floorf((other - angle) / kFullTurn + 0.5F);
}

/// `offset` and `turn` are frame B as seen from frame A. `lastAngle` is the joint's own, with its whole turns.
SCREE_HD RowValue readRow(const JointRow& row, Vec3 offset, Quat turn, float lastAngle) {
    const Vec3 v{turn.x, turn.y, turn.z};
    const Vec3 partGradient = mad(row.axis, turn.w, cross(v, row.axis));
    const float part = dot(v, row.axis);
    switch (row.kind) {
        case RowKind::Offset:
            return {dot(offset, row.axis), row.axis};
        case RowKind::Distance:
            return {length(offset * row.axis), directionOr(offset * row.axis, directionOr(row.axis, Vec3(0)))};
        case RowKind::Misalignment:
            return {2 * part, partGradient};
        case RowKind::Turn: {
            // Without a count of turns, the nearer way round to the target or the range is taken.
            const float middle = row.high - row.low < kFullTurn ? 0.5F * (row.low + row.high) : 0;
            const float near = row.countsTurns != 0 ? lastAngle : (row.isDrive != 0 ? row.low : middle);
            const float angle = 2 * angleOf(part, turn.w);
            return {mad(kFullTurn, turnsToward(angle, near), angle),
                    mad(partGradient, turn.w, v * part) / max(mad(turn.w, turn.w, part * part), 0.05F)};
        }
        case RowKind::Swing: {
            const Vec3 swung = axesOf(turn).toWorld(row.axis);
            const Vec3 across = cross(row.axis, swung);
            return {angleOf(length(across), dot(row.axis, swung)), directionOr(across, tangentsOf(row.axis).u)};
        }
        default:
            return {2 * angleOf(length(v), abs(turn.w)), directionOr(v * signOf(turn.w), {1, 0, 0})};
    }
}

/// A row's impulse in a substep, as a function of its speed J v at the substep's end:
///
///   impulse = clamp(bias + weight (target - J v), low, high)
struct RowLaw {
    float weight, target, bias;
    float low, high;

    /// One step of projected Gauss-Seidel. `speed` includes the effect of `impulse`, and `response` is J M^-1 J^T.
    [[nodiscard]] SCREE_HD float relax(float speed, float response, float impulse) const {
        return clamp(mad(weight, mad(response, impulse, target - speed), bias) / mad(weight, response, 1), low, high);
    }
};

/// What a solver makes of a row that is to be rigid: the greatest weight that it can hold, and the share of an error
/// that it removes in a substep.
struct Rigidity {
    float weight, pushRate;

    /// The speed at which to close an error.
    [[nodiscard]] SCREE_HD float pull(float error, float h) const {
        return clamp(error / h * pushRate, -tolerance::kMaxJointSpeed, tolerance::kMaxJointSpeed);
    }
    [[nodiscard]] SCREE_HD RowLaw lock(float error, float h) const { return {weight, -pull(error, h), 0, -kFar, kFar}; }
};

/// In a sweep, a rigid row is the same stiff, overdamped spring as a contact.
inline constexpr float kJointSoftness = tolerance::kPushRate / tolerance::kStiffness;

SCREE_HD Rigidity rigidityInSweep(float response) {
    return {1 / (kJointSoftness * response), tolerance::kPushRate};
}

/// A soft row is a spring k and a damper d, with the force  -k C - d (J v - target speed)  (Catto, "Soft Constraints",
/// 2011). Implicit Euler would damp the spring, so it is explicit while the substep resolves it, and turns implicit as
/// k h^2 K nears 1. A rigid limit that is not reached yet has the target -C / h, as a speculative contact has.
SCREE_HD RowLaw lawOf(const JointRow& row, float value, float response, float impulse, float h, Rigidity rigid) {
    const bool isDrive = row.isDrive != 0;
    const bool isBelow = value - row.low < row.high - value;
    const bool isOneSided = !isDrive && row.low != row.high;
    const float error = isDrive || isBelow ? value - row.low : value - row.high;
    const bool isSlack = isOneSided && (isBelow ? error > 0 : error < 0);
    const float low = isOneSided && !isBelow ? -kFar : (isOneSided ? 0 : -row.maxForce * h);
    const float high = isOneSided && isBelow ? kFar : (isOneSided ? 0 : row.maxForce * h);
    if (row.isMotor != 0) {
        return {rigid.weight, row.high, impulse, low, high};  // With its last impulse for a bias, it does not creep.
    }
    const float scale = row.byAcceleration != 0 ? h / response : h;
    const float spring = row.stiffness * h * scale;
    const float targetSpeed = isDrive ? row.high : 0;
    const float damper = min(row.damping * scale, rigid.weight);
    if (spring >= rigid.weight * rigid.pushRate) {
        const float pull = isSlack ? error / h : rigid.pull(error, h);
        return {rigid.weight, mad(targetSpeed, damper / rigid.weight, -pull), 0, low, high};
    }
    if (isSlack) {
        return {0, 0, 0, 0, 0};
    }
    const float weight = mad(spring, min(spring * response, 1.0F), damper);
    return {weight, 0, mad(damper, targetSpeed, -spring * error / h), low, high};
}

}  // namespace scree
