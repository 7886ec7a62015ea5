#pragma once

#include "rigid/step/solver/contact_rows.h"

namespace scree {

/// A contact's rows in one substep, or those of several side by side. There is one pass in each of many substeps
/// (Macklin et al., "Small Steps in Physics Simulation", 2019), and each point is a soft constraint (Catto, "Soft
/// Constraints", 2011): a stiff, overdamped spring, solved implicitly. With C for the separation, h for the substep, K
/// for the response and s = kPushRate / kStiffness, the impulses L satisfy
///
///   J v + b + s K L >= 0,   L >= 0,   and one of the two is zero,
///
/// where b = kPushRate C / h in overlap. Across a gap b = C / h, which lets the bodies just touch: a speculative
/// contact. The compliance is a multiple of the patch's own response, so it has the same frequency in every way it can
/// rock. The code divides the first line by 1 + s, which is the `rigidity`.
template <class ContactType>
struct SoftContact {
    using Real = typename ContactType::Real;
    using Vector = Vec3Of<Real>;
    using Points = PerPointOf<Real>;

    static constexpr float kRigidity = 1 / (1 + tolerance::kPushRate / tolerance::kStiffness);
    static constexpr float kSplitRigidity = 1 / (1 + tolerance::kPushRate / tolerance::kSplitStiffness);

    PatchFrameOf<ContactType> frame;
    PointRowsOf<ContactType> points;
    FrictionRowsOf<ContactType> friction;
    Points targets{};
    Real rigidity{};

    SoftContact() = default;
    /// `loads` are the points' impulses in the last substep.
    SCREE_HD SoftContact(const PatchFrameOf<ContactType>& patch, const Points& loads)
        : frame(patch), points(patch), friction(patch, loads) {}

    /// Sets the rest, which depends on how far the bodies have moved.
    SCREE_HD void aim(const Points& loads, const Points& gaps, Real ownRigidity, float substepRate) {
        rigidity = ownRigidity;
        const Vector yielding = yieldingUnder(frame.pressure(loads));
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            const Real toTouch = -gaps[i] * substepRate;
            targets[i] =
                select(gaps[i] > 0, toTouch, toTouch * tolerance::kPushRate) * rigidity - frame.atPoint(i, yielding);
        }
    }

    /// The closing speed that the spring's compliance allows under a load.
    [[nodiscard]] SCREE_HD Vector yieldingUnder(const Vector& pressure) const {
        return points.response() * pressure * (1 - rigidity);
    }

    /// The targets, with a limit that falls as the bodies part.
    [[nodiscard]] SCREE_HD Points targetsAt(const TwistOf<Real>& a, const TwistOf<Real>& b, float speedScale) const {
        const PatchOf<Real>& patch = frame.contact.patch;
        const Real separating = select(patch.inverseMassA > 0 && patch.inverseMassB > 0,
                                       max(max(dot(b.linear, patch.normal), -dot(a.linear, patch.normal)), 0.0F), 0.0F);
        const Real limit =
            max(mad(separating, -tolerance::kMaxPushSpeed / tolerance::kSeparatingSpeed, tolerance::kMaxPushSpeed),
                tolerance::kLeastPushSpeed) *
            speedScale;
        return {min(targets[0], limit), min(targets[1], limit), min(targets[2], limit), min(targets[3], limit)};
    }

    /// Solves the points, and returns their new pressure. The bodies have had `applied` of it, and `yielded` is for
    /// what earlier rounds have added.
    SCREE_HD Vector press(const Points& speeds, const Vector& applied, const Vector& yielded, Points& loads,
                          TwistOf<Real>& a, TwistOf<Real>& b) const {
        Vector opening = mad(frame.opening(a, b), rigidity, yielded);
        SCREE_UNROLL
        for (u32 pass = 0; pass < tolerance::kPointPasses; ++pass) {
            points.relax(frame, speeds, opening, loads);
        }
        const Vector pressure = frame.pressure(loads);
        frame.applyPressure(pressure - applied, a, b);
        return pressure;
    }

    /// The same for friction.
    SCREE_HD Vector rub(const Vector& applied, const Vector& conveyor, const Points& loads, TwistOf<Real>& a,
                        TwistOf<Real>& b) const {
        const Vector impulse =
            friction.relax(applied, frame.sliding(a, b) + conveyor, frame.contact.patch.friction * totalOf(loads));
        frame.applyFriction(impulse - applied, a, b);
        return impulse;
    }

    // For a plain contact, these two are all of SolveContacts.

    SCREE_HD void aimPlainly(const Points& loads, const TwistOf<Real>& movedA, const TwistOf<Real>& movedB,
                             float substepRate) {
        aim(loads, frame.separations(movedA, movedB), kRigidity, substepRate);
    }
    /// Returns the new friction.
    SCREE_HD Vector solvePlainly(Points& loads, const Vector& lastFriction, TwistOf<Real>& a, TwistOf<Real>& b) const {
        const Vector none{0, 0, 0};
        press(targetsAt(a, b, 1), frame.pressure(loads), none, loads, a, b);
        return rub(lastFriction, none, loads, a, b);
    }
};

}  // namespace scree
