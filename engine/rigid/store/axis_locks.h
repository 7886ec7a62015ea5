#pragma once

#include "collision/tolerances.h"
#include "exec/math.h"

namespace scree {

/// The world's axes along which a body cannot move, in the three low bits, and those about which it cannot turn.
struct AxisLocks {
    static constexpr u32 kBits = 6;
    u32 bits = 0;

    [[nodiscard]] SCREE_HD bool any() const { return bits != 0; }
    [[nodiscard]] SCREE_HD bool locksTurning() const { return bits >> 3U != 0; }
    /// A linear or an angular quantity without its locked parts.
    [[nodiscard]] SCREE_HD Vec3 travel(Vec3 v) const { return without(bits, v); }
    [[nodiscard]] SCREE_HD Vec3 turn(Vec3 v) const { return without(bits >> 3U, v); }

    /// The inverse inertia of a body whose locks bear whatever torque they must.
    [[nodiscard]] SCREE_HD Symmetric restrain(const Symmetric& free) const {
        if (!locksTurning()) {
            return free;
        }
        Symmetric m = free;
        SCREE_UNROLL
        for (u32 axis = 0; axis < 3; ++axis) {
            const Vec3 c = m * bitsOf(1U << axis);
            const float pivot = dot(c, bitsOf(1U << axis));
            const Vec3 s = select((bits >> (3 + axis) & 1U) != 0 && pivot > 0, c / -pivot, Vec3(0));
            m = m + Symmetric{c.x * s.x, c.y * s.y, c.z * s.z, c.x * s.y, c.x * s.z, c.y * s.z};
        }
        const Vec3 is = turn(Vec3(1));
        const Vec3 diagonal =
            max(Vec3{m.xx, m.yy, m.zz} * is, Vec3{free.xx, free.yy, free.zz} * tolerance::kLockedTurnShare);
        return {diagonal.x, diagonal.y, diagonal.z, m.xy * is.x * is.y, m.xz * is.x * is.z, m.yz * is.y * is.z};
    }

private:
    SCREE_HD static Vec3 without(u32 axes, Vec3 v) {
        return {(axes & 1U) != 0 ? 0 : v.x, (axes & 2U) != 0 ? 0 : v.y, (axes & 4U) != 0 ? 0 : v.z};
    }
};

}  // namespace scree
