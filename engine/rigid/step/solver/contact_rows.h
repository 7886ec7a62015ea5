#pragma once

#include "exec/reciprocals.h"
#include "rigid/step/solver/patch_frame.h"

namespace scree {

/// Keeps each point of a patch from closing faster than its target, by projected Gauss-Seidel on the accumulated
/// impulses (Catto, "Iterative Dynamics with Temporal Coherence", 2005). With p_i = (1, u_i, v_i) and the response K:
///
///   impulse_i <- max(impulse_i + (target_i - p_i . opening) / (p_i . K p_i), 0)
template <class ContactType>
class PointRowsOf {
public:
    using Real = typename ContactType::Real;
    using Vector = Vec3Of<Real>;

    PointRowsOf() = default;
    SCREE_HD explicit PointRowsOf(const PatchFrameOf<ContactType>& frame) : response_(frame.openingResponse()) {
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            mass_[i] = frame.atPoint(i, response_ * frame.point(i));
        }
        invertEach(mass_);
    }

    [[nodiscard]] SCREE_HD const SymmetricOf<Real>& response() const { return response_; }

    /// One pass. Updates the opening and the impulses.
    SCREE_HD void relax(const PatchFrameOf<ContactType>& frame, const PerPointOf<Real>& targets, Vector& opening,
                        PerPointOf<Real>& impulses) const {
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            // An unused point is so far away that it changes nothing. On the GPU a branch would cost more than it
            // saves.
            if (i > 0 && !isOnGpu() && !inAnyLane(frame.contact.patch.separation[i] != kFar)) {
                continue;
            }
            const Real impulse = max(mad(targets[i] - frame.atPoint(i, opening), mass_[i], impulses[i]), 0.0F);
            opening = mad(response_ * frame.point(i), impulse - impulses[i], opening);
            impulses[i] = impulse;
        }
    }

    /// Up to `most` passes, of which those beyond the usual ones are made only while they still change the impulses.
    SCREE_HD void converge(const PatchFrameOf<ContactType>& frame, const PerPoint& targets, Vec3 opening,
                           PerPoint& impulses, u32 most) const {
        SCREE_ROLLED
        for (u32 pass = 1;; ++pass) {
            const PerPoint before = impulses;
            relax(frame, targets, opening, impulses);
            const auto changeAt = [&](u32 i) { return abs(impulses[i] - before[i]); };
            if (pass == most || (pass >= tolerance::kPointPasses &&
                                 totalOf(PerPoint{changeAt(0), changeAt(1), changeAt(2), changeAt(3)}) <=
                                     tolerance::kBouncePrecision * totalOf(impulses))) {
                return;
            }
        }
    }

private:
    SymmetricOf<Real> response_;
    PerPointOf<Real> mass_{};
};
using PointRows = PointRowsOf<Contact>;

/// Coulomb friction at a patch's centre. Sliding and twisting draw on one ellipsoidal limit, as they do on a real
/// patch, where a spinning body slides more easily (the limit surface of Goyal, Ruina and Papadopoulos, 1991):
///
///   f_u^2 + f_v^2 + (twist / radius)^2 <= (friction * normal impulse)^2
///
/// It first tries the impulse that would stop all sliding. If that is outside the limit, it steps against the slip and
/// projects onto the limit.
template <class ContactType>
class FrictionRowsOf {
public:
    using Real = typename ContactType::Real;
    using Vector = Vec3Of<Real>;

    FrictionRowsOf() = default;
    SCREE_HD FrictionRowsOf(const PatchFrameOf<ContactType>& frame, const PerPointOf<Real>& loads)
        : response_(frame.slidingResponse()) {
        const PatchOf<Real>& patch = frame.contact.patch;
        Real load = 1e-30F;
        Real spread = 0;
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            load = load + loads[i];
            spread = mad(loads[i], mad(patch.u[i], patch.u[i], patch.v[i] * patch.v[i]), spread);
        }
        const Real armSquared = min(select(patch.inverseMassA > 0, squared(patch.armA), kFar),
                                    select(patch.inverseMassB > 0, squared(patch.armB), kFar));
        constexpr float kAreaShare = tolerance::kTwistRadiusShare * tolerance::kTwistRadiusShare;
        constexpr float kPointShare = tolerance::kPointRadiusShare * tolerance::kPointRadiusShare;
        radius_ = sqrt(max(spread / load * kAreaShare, mad(armSquared, kPointShare, 1e-16F)));
        const SymmetricOf<Real>& k = response_;
        const Real coupling = (abs(k.xz) + abs(k.yz)) * radius_;
        std::array<Real, 3> inverses{radius_, max(max(k.xx, k.yy) + abs(k.xy), k.zz * radius_ * radius_) + coupling,
                                     k.zz};
        invertEach(inverses);
        perRadius_ = inverses[0];
        slipMass_ = inverses[1];
        twistMass_ = inverses[2];
        const Real uu = k.xx * slipMass_;
        const Real vv = k.yy * slipMass_;
        const Real uv = k.xy * slipMass_;
        const Real scale = slipMass_ / max(mad(uu, vv, -(uv * uv)), 1e-6F);
        stickMass_ = {vv * scale, uu * scale, -uv * scale};
    }

    /// The new friction: along u and v, and the twist.
    [[nodiscard]] SCREE_HD Vector relax(Vector friction, Vector sliding, Real limit) const {
        const Real du = -mad(stickMass_.x, sliding.x, stickMass_.z * sliding.y);
        const Real dv = -mad(stickMass_.y, sliding.y, stickMass_.z * sliding.x);
        const Real spin = mad(response_.xz, du, mad(response_.yz, dv, sliding.z));
        // The twist as a force at the patch's radius, which makes the limit a ball.
        const Real rim = clamp(friction.z * perRadius_, -limit, limit);
        Vector held{friction.x + du, friction.y + dv, mad(spin, -twistMass_, friction.z) * perRadius_};
        if (const auto slips = !(squared(held) <= limit * limit); inAnyLane(slips)) {
            // One mass for all directions, so that the force settles opposite to the slip.
            const Vector tried =
                mad(Vector{sliding.x, sliding.y, sliding.z * radius_}, -slipMass_, Vector{friction.x, friction.y, rim});
            const Real size = sqrt(squared(tried));
            // A NaN stops here, as it does in PointRows, and so never reaches a neighbour.
            held = select(slips, select(size < kFar, tried * select(size > limit, limit / size, 1.0F), Vector{0, 0, 0}),
                          held);
        }
        return {held.x, held.y, held.z * radius_};
    }

private:
    SymmetricOf<Real> response_;
    Vector stickMass_{};  ///< The inverse of the 2x2 response: uu, vv, uv.
    Real slipMass_;
    Real twistMass_;
    Real radius_, perRadius_;
};
using FrictionRows = FrictionRowsOf<Contact>;

}  // namespace scree
