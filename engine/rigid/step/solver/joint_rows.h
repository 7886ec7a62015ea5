#pragma once

// One limit or drive of a joint: its value C, its Jacobian, and the impulse that it asks for.

#include "rigid/step/solver/solver_bodies.h"

namespace scree {

enum class RowKind : u32 {
    Offset,       ///< Along one axis.
    Distance,     ///< Over several.
    Twist,        ///< About one axis.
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
    u32 isDrive, byAcceleration;

    [[nodiscard]] SCREE_HD bool isAngular() const { return kind >= RowKind::Twist; }
};

struct RowValue {
    float value;
    Vec3 gradient;  ///< The Jacobian, in frame A: the value's derivative by B's translation or rotation.
};

/// `offset` and `turn` are frame B as seen from frame A.
SCREE_HD RowValue readRow(const JointRow& row, Vec3 offset, Quat turn) {
    constexpr float kTurn = 6.2831853F;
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
        case RowKind::Twist: {
            // Counted from the middle of the range, or from the target, so that the nearer way round is taken.
            const float middle = row.isDrive != 0 ? row.low : 0.5F * (max(row.low, -kTurn) + min(row.high, kTurn));
            const float angle = 2 * angleOf(part, turn.w);
            return {mad(-kTurn, floorf((angle - middle) / kTurn + 0.5F), angle),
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

/// A hard limit is the same stiff, overdamped spring as a contact.
inline constexpr float kJointSoftness = tolerance::kPushRate / tolerance::kStiffness;

/// The row's new impulse. `speed` is J v, and `response` is K = J M^-1 J^T: what a unit impulse adds to that speed.
///
/// A row is a spring k and a damper d, with the force -k C - d (J v - target speed), integrated by implicit Euler
/// (Catto, "Soft Constraints", 2011). With spring = k h^2 K and firmness = spring + d h K, that gives
///
///   impulse <- firmness / (1 + firmness) * ((target - J v) / K + impulse),   target = -(spring / firmness) C / h,
///
/// to which a drive adds its share of the target speed. The impulse is then clamped to one side for a limit, and to
/// maxForce h for a drive. A hard limit that is not reached yet has the target -C / h, as a speculative contact has.
SCREE_HD float relaxRow(const JointRow& row, float value, float speed, float response, float impulse, float h) {
    const bool isDrive = row.isDrive != 0;
    const bool isBelow = value - row.low < row.high - value;
    const float error = isDrive || isBelow ? value - row.low : value - row.high;
    const bool isSlack = !isDrive && row.low != row.high && (isBelow ? error > 0 : error < 0);

    // In effective masses and substeps, and capped at what a sweep can hold.
    const float scale = row.byAcceleration != 0 ? h : h * response;
    const float spring = min(row.stiffness * scale * h, tolerance::kStiffness);
    const bool isHard = !isDrive && spring == tolerance::kStiffness;
    const float firmness = isHard ? 1 / kJointSoftness : min(mad(row.damping, scale, spring), 1 / kJointSoftness);
    if (firmness <= 0 || (isSlack && !isHard)) {
        return 0;
    }
    const float pull = clamp(error / h * (spring / firmness), -tolerance::kMaxJointSpeed, tolerance::kMaxJointSpeed);
    const float driven = isDrive ? row.high * (1 - spring / firmness) : 0;
    const float target = isSlack ? -error / h : driven - pull;
    const float wanted = firmness / (1 + firmness) * ((target - speed) / response + impulse);
    if (isDrive) {
        return clamp(wanted, -row.maxForce * h, row.maxForce * h);
    }
    if (row.low == row.high) {
        return wanted;
    }
    return isBelow ? max(wanted, 0.0F) : min(wanted, 0.0F);
}

}  // namespace scree
