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
template <class ContactType>
struct PatchFrameOf {
    using Real = typename ContactType::Real;
    using Vector = Vec3Of<Real>;

    ContactType contact;
    TangentsOf<Real> tangents;

    PatchFrameOf() = default;
    SCREE_HD explicit PatchFrameOf(const ContactType& packed)
        : contact(packed), tangents(tangentsOf<Real>(packed.patch.normal)) {}

    [[nodiscard]] SCREE_HD Vector point(u32 i) const { return {1, contact.patch.u[i], contact.patch.v[i]}; }
    [[nodiscard]] SCREE_HD Real atPoint(u32 i, Vector field) const {
        return mad(field.y, contact.patch.u[i], mad(field.z, contact.patch.v[i], field.x));
    }

    /// The force and the two moments that the points' impulses add up to.
    [[nodiscard]] SCREE_HD Vector pressure(const PerPointOf<Real>& impulses) const {
        return mad(point(0), impulses[0],
                   mad(point(1), impulses[1], mad(point(2), impulses[2], point(3) * impulses[3])));
    }

    [[nodiscard]] SCREE_HD Vector opening(TwistOf<Real> a, TwistOf<Real> b) const {
        const TwistOf<Real> r = relative(a, b);
        return {dot(r.linear, contact.patch.normal), -dot(r.angular, tangents.v), dot(r.angular, tangents.u)};
    }

    [[nodiscard]] SCREE_HD Vector sliding(TwistOf<Real> a, TwistOf<Real> b) const {
        const TwistOf<Real> r = relative(a, b);
        return {dot(r.linear, tangents.u), dot(r.linear, tangents.v), dot(r.angular, contact.patch.normal)};
    }

    /// The points' separations after these displacements, taking the motion as linear.
    [[nodiscard]] SCREE_HD PerPointOf<Real> separations(TwistOf<Real> a, TwistOf<Real> b) const {
        const Vector opened = opening(a, b);
        PerPointOf<Real> gaps;
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            gaps[i] = contact.patch.separation[i] + atPoint(i, opened);
        }
        return gaps;
    }

    /// The opening that a unit of each part of the pressure causes.
    [[nodiscard]] SCREE_HD SymmetricOf<Real> openingResponse() const {
        const PatchOf<Real>& patch = contact.patch;
        const Vector leverA = cross(patch.armA, patch.normal);
        const Vector leverB = cross(patch.armB, patch.normal);
        const Vector turnA = contact.inverseInertiaA * leverA;
        const Vector turnB = contact.inverseInertiaB * leverB;
        const SymmetricOf<Real> both = contact.inverseInertiaA + contact.inverseInertiaB;
        const Vector aboutV = both * tangents.v;
        return {patch.inverseMassA + patch.inverseMassB + dot(leverA, turnA) + dot(leverB, turnB) -
                    lockedResponse(patch.normal, patch.normal),
                dot(tangents.v, aboutV),
                dot(tangents.u, both * tangents.u),
                -dot(tangents.v, turnA + turnB),
                dot(tangents.u, turnA + turnB),
                -dot(tangents.u, aboutV)};
    }

    /// The sliding that a unit of each part of the friction causes.
    [[nodiscard]] SCREE_HD SymmetricOf<Real> slidingResponse() const {
        const PatchOf<Real>& patch = contact.patch;
        const auto ofBody = [&](Vector arm, Real inverseMass, const SymmetricOf<Real>& inverseInertia) {
            const Vector leverU = cross(arm, tangents.u);
            const Vector leverV = cross(arm, tangents.v);
            const Vector turnU = inverseInertia * leverU;
            const Vector turnV = inverseInertia * leverV;
            return SymmetricOf<Real>{inverseMass + dot(leverU, turnU),
                                     inverseMass + dot(leverV, turnV),
                                     dot(patch.normal, inverseInertia * patch.normal),
                                     dot(leverU, turnV),
                                     dot(patch.normal, turnU),
                                     dot(patch.normal, turnV)};
        };
        SymmetricOf<Real> response = ofBody(patch.armA, patch.inverseMassA, contact.inverseInertiaA) +
                                     ofBody(patch.armB, patch.inverseMassB, contact.inverseInertiaB);
        if constexpr (ContactType::kMayHaveLocks) {
            if (contact.hasLocks()) {
                response.xx -= lockedResponse(tangents.u, tangents.u);
                response.yy -= lockedResponse(tangents.v, tangents.v);
                response.xy -= lockedResponse(tangents.u, tangents.v);
            }
        }
        return response;
    }

    SCREE_HD void applyPressure(Vector pressure, TwistOf<Real>& a, TwistOf<Real>& b) const {
        apply(contact.patch.normal * pressure.x, mad(tangents.u, pressure.z, tangents.v * -pressure.y), a, b);
    }

    SCREE_HD void applyFriction(Vector friction, TwistOf<Real>& a, TwistOf<Real>& b) const {
        apply(mad(tangents.u, friction.x, tangents.v * friction.y), contact.patch.normal * friction.z, a, b);
    }

    SCREE_HD void applyTorque(Vector torque, TwistOf<Real>& a, TwistOf<Real>& b) const {
        apply(Vector{0, 0, 0}, torque, a, b);
    }

private:
    /// The speed along `q` that a unit impulse along `p` would give but for the bodies' locks.
    [[nodiscard]] SCREE_HD Real lockedResponse([[maybe_unused]] Vector p, [[maybe_unused]] Vector q) const {
        if constexpr (ContactType::kMayHaveLocks) {
            if (contact.hasLocks()) {
                return mad(dot(p - contact.locksOfA().travel(p), q), contact.patch.inverseMassA,
                           dot(p - contact.locksOfB().travel(p), q) * contact.patch.inverseMassB) *
                       (1 - tolerance::kLockedTravelShare);
            }
        }
        return 0;
    }

    [[nodiscard]] SCREE_HD TwistOf<Real> relative(TwistOf<Real> a, TwistOf<Real> b) const {
        return {(b.linear - a.linear) + (cross(b.angular, contact.patch.armB) - cross(a.angular, contact.patch.armA)),
                b.angular - a.angular};
    }

    SCREE_HD void apply(Vector force, Vector moment, TwistOf<Real>& a, TwistOf<Real>& b) const {
        const PatchOf<Real>& patch = contact.patch;
        a.linear = mad(force, -patch.inverseMassA, a.linear);
        b.linear = mad(force, patch.inverseMassB, b.linear);
        if constexpr (ContactType::kMayHaveLocks) {
            if (contact.hasLocks()) {
                a.linear = contact.locksOfA().travel(a.linear);
                b.linear = contact.locksOfB().travel(b.linear);
            }
        }
        a.angular = a.angular - contact.inverseInertiaA * (cross(patch.armA, force) + moment);
        b.angular = b.angular + contact.inverseInertiaB * (cross(patch.armB, force) + moment);
    }
};
using PatchFrame = PatchFrameOf<Contact>;

}  // namespace scree
