#pragma once

#include "rigid/step/solver/solver_bodies.h"

namespace scree {

/// The Jacobian of a contact patch. With n, u and v for the normal and the tangents, and r for the arms, the relative
/// velocity at the patch's centre is  dv = (vB + wB x rB) - (vA + wA x rA),  and the relative spin  dw = wB - wA.
/// The six rows come in two groups of three:
///
///   opening = (dv.n, -dw.v, dw.u): the normal velocity at the centre, and its slopes along u and v. Point i opens at
///             (1, u_i, v_i) . opening, so all four points are solved in these three numbers before a body is touched.
///   sliding = (dv.u, dv.v, dw.n): the slip along the tangents, and the twist about the normal.
///
/// A group's response is its 3x3 block of J M^-1 J^T, the inverse of its effective mass.
struct PatchFrame {
    Contact contact;
    Tangents tangents;

    PatchFrame() = default;
    SCREE_HD explicit PatchFrame(const Contact& packed) : contact(packed), tangents(tangentsOf(packed.patch.normal)) {}

    [[nodiscard]] SCREE_HD Vec3 point(u32 i) const { return {1, contact.patch.u[i], contact.patch.v[i]}; }
    [[nodiscard]] SCREE_HD float atPoint(u32 i, Vec3 field) const {
        return mad(field.y, contact.patch.u[i], mad(field.z, contact.patch.v[i], field.x));
    }

    /// The force and the two moments that the points' impulses add up to.
    [[nodiscard]] SCREE_HD Vec3 pressure(const PerPoint& impulses) const {
        return mad(point(0), impulses[0],
                   mad(point(1), impulses[1], mad(point(2), impulses[2], point(3) * impulses[3])));
    }

    [[nodiscard]] SCREE_HD Vec3 opening(Twist a, Twist b) const {
        const Twist r = relative(a, b);
        return {dot(r.linear, contact.patch.normal), -dot(r.angular, tangents.v), dot(r.angular, tangents.u)};
    }

    [[nodiscard]] SCREE_HD Vec3 sliding(Twist a, Twist b) const {
        const Twist r = relative(a, b);
        return {dot(r.linear, tangents.u), dot(r.linear, tangents.v), dot(r.angular, contact.patch.normal)};
    }

    /// The opening that a unit of each part of the pressure causes.
    [[nodiscard]] SCREE_HD Symmetric openingResponse() const {
        const Patch& patch = contact.patch;
        const Vec3 leverA = cross(patch.armA, patch.normal);
        const Vec3 leverB = cross(patch.armB, patch.normal);
        const Vec3 turnA = contact.inverseInertiaA * leverA;
        const Vec3 turnB = contact.inverseInertiaB * leverB;
        const Symmetric both = contact.inverseInertiaA + contact.inverseInertiaB;
        const Vec3 aboutV = both * tangents.v;
        return {patch.inverseMassA + patch.inverseMassB + dot(leverA, turnA) + dot(leverB, turnB) -
                    lockedResponse(patch.normal, patch.normal),
                dot(tangents.v, aboutV),
                dot(tangents.u, both * tangents.u),
                -dot(tangents.v, turnA + turnB),
                dot(tangents.u, turnA + turnB),
                -dot(tangents.u, aboutV)};
    }

    /// The sliding that a unit of each part of the friction causes.
    [[nodiscard]] SCREE_HD Symmetric slidingResponse() const {
        const Patch& patch = contact.patch;
        const auto ofBody = [&](Vec3 arm, float inverseMass, const Symmetric& inverseInertia) {
            const Vec3 leverU = cross(arm, tangents.u);
            const Vec3 leverV = cross(arm, tangents.v);
            const Vec3 turnU = inverseInertia * leverU;
            const Vec3 turnV = inverseInertia * leverV;
            return Symmetric{inverseMass + dot(leverU, turnU),
                             inverseMass + dot(leverV, turnV),
                             dot(patch.normal, inverseInertia * patch.normal),
                             dot(leverU, turnV),
                             dot(patch.normal, turnU),
                             dot(patch.normal, turnV)};
        };
        Symmetric response = ofBody(patch.armA, patch.inverseMassA, contact.inverseInertiaA) +
                             ofBody(patch.armB, patch.inverseMassB, contact.inverseInertiaB);
        if (contact.hasLocks()) {
            response.xx -= lockedResponse(tangents.u, tangents.u);
            response.yy -= lockedResponse(tangents.v, tangents.v);
            response.xy -= lockedResponse(tangents.u, tangents.v);
        }
        return response;
    }

    SCREE_HD void applyPressure(Vec3 pressure, Twist& a, Twist& b) const {
        apply(contact.patch.normal * pressure.x, mad(tangents.u, pressure.z, tangents.v * -pressure.y), a, b);
    }

    SCREE_HD void applyFriction(Vec3 friction, Twist& a, Twist& b) const {
        apply(mad(tangents.u, friction.x, tangents.v * friction.y), contact.patch.normal * friction.z, a, b);
    }

    SCREE_HD void applyTorque(Vec3 torque, Twist& a, Twist& b) const { apply(Vec3(0), torque, a, b); }

private:
    /// The speed along `q` that a unit impulse along `p` would give but for the bodies' locks.
    [[nodiscard]] SCREE_HD float lockedResponse(Vec3 p, Vec3 q) const {
        if (!contact.hasLocks()) {
            return 0;
        }
        return mad(dot(p - contact.locksOfA().travel(p), q), contact.patch.inverseMassA,
                   dot(p - contact.locksOfB().travel(p), q) * contact.patch.inverseMassB) *
               (1 - tolerance::kLockedTravelShare);
    }

    [[nodiscard]] SCREE_HD Twist relative(Twist a, Twist b) const {
        return {(b.linear - a.linear) + (cross(b.angular, contact.patch.armB) - cross(a.angular, contact.patch.armA)),
                b.angular - a.angular};
    }

    SCREE_HD void apply(Vec3 force, Vec3 moment, Twist& a, Twist& b) const {
        const Patch& patch = contact.patch;
        a.linear = mad(force, -patch.inverseMassA, a.linear);
        b.linear = mad(force, patch.inverseMassB, b.linear);
        if (contact.hasLocks()) {
            a.linear = contact.locksOfA().travel(a.linear);
            b.linear = contact.locksOfB().travel(b.linear);
        }
        a.angular -= contact.inverseInertiaA * (cross(patch.armA, force) + moment);
        b.angular += contact.inverseInertiaB * (cross(patch.armB, force) + moment);
    }
};

}  // namespace scree
