#pragma once

#include "rigid/step/solver/patch_frame.h"

namespace scree {

/// Keeps each point of a patch from closing faster than its target, by projected Gauss-Seidel on the accumulated
/// impulses (Catto, "Iterative Dynamics with Temporal Coherence", 2005). With p_i = (1, u_i, v_i) and the response K:
///
///   impulse_i <- max(impulse_i + (target_i - p_i . opening) / (p_i . K p_i), 0)
class PointRows {
public:
    PointRows() = default;
    SCREE_HD explicit PointRows(const PatchFrame& frame) : response_(frame.openingResponse()) {
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            mass_[i] = 1 / frame.atPoint(i, response_ * frame.point(i));
        }
    }

    [[nodiscard]] SCREE_HD const Symmetric& response() const { return response_; }

    /// One pass. Updates the opening and the impulses.
    SCREE_HD void relax(const PatchFrame& frame, const PerPoint& targets, Vec3& opening, PerPoint& impulses) const {
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            if (i > 0 && frame.contact.patch.separation[i] == kFar) {
                continue;
            }
            const float impulse = max(mad(targets[i] - frame.atPoint(i, opening), mass_[i], impulses[i]), 0.0F);
            opening = mad(response_ * frame.point(i), impulse - impulses[i], opening);
            impulses[i] = impulse;
        }
    }

private:
    Symmetric response_;
    PerPoint mass_{};
};

/// Coulomb friction at a patch's centre. Sliding and twisting draw on one ellipsoidal limit, as they do on a real
/// patch, where a spinning body slides more easily (the limit surface of Goyal, Ruina and Papadopoulos, 1991):
///
///   f_u^2 + f_v^2 + (twist / radius)^2 <= (friction * normal impulse)^2
///
/// It first tries the impulse that would stop all sliding. If that is outside the limit, it steps against the slip and
/// projects onto the limit.
class FrictionRows {
public:
    FrictionRows() = default;
    SCREE_HD FrictionRows(const PatchFrame& frame, const PerPoint& loads) : response_(frame.slidingResponse()) {
        const Patch& patch = frame.contact.patch;
        float load = 1e-30F;
        float spread = 0;
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            load += loads[i];
            spread = mad(loads[i], mad(patch.u[i], patch.u[i], patch.v[i] * patch.v[i]), spread);
        }
        const float armSquared = min(patch.inverseMassA > 0 ? squared(patch.armA) : kFar,
                                     patch.inverseMassB > 0 ? squared(patch.armB) : kFar);
        constexpr float kAreaShare = tolerance::kTwistRadiusShare * tolerance::kTwistRadiusShare;
        constexpr float kPointShare = tolerance::kPointRadiusShare * tolerance::kPointRadiusShare;
        radius_ = sqrt(max(spread / load * kAreaShare, mad(armSquared, kPointShare, 1e-16F)));
        perRadius_ = 1 / radius_;

        const Symmetric& k = response_;
        const float coupling = (abs(k.xz) + abs(k.yz)) * radius_;
        slipMass_ = 1 / (max(max(k.xx, k.yy) + abs(k.xy), k.zz * radius_ * radius_) + coupling);
        const float uu = k.xx * slipMass_;
        const float vv = k.yy * slipMass_;
        const float uv = k.xy * slipMass_;
        const float scale = slipMass_ / max(mad(uu, vv, -(uv * uv)), 1e-6F);
        stickMass_ = {vv * scale, uu * scale, -uv * scale};
        twistMass_ = 1 / k.zz;
    }

    /// The new friction: along u and v, and the twist.
    [[nodiscard]] SCREE_HD Vec3 relax(Vec3 friction, Vec3 sliding, float limit) const {
        const float du = -mad(stickMass_.x, sliding.x, stickMass_.z * sliding.y);
        const float dv = -mad(stickMass_.y, sliding.y, stickMass_.z * sliding.x);
        const float spin = mad(response_.xz, du, mad(response_.yz, dv, sliding.z));
        // The twist as a force at the patch's radius, which makes the limit a ball.
        const float rim = clamp(friction.z * perRadius_, -limit, limit);
        Vec3 held{friction.x + du, friction.y + dv, mad(spin, -twistMass_, friction.z) * perRadius_};
        if (!(squared(held) <= limit * limit)) {
            // One mass for all directions, so that the force settles opposite to the slip.
            held = mad(Vec3{sliding.x, sliding.y, sliding.z * radius_}, -slipMass_, Vec3{friction.x, friction.y, rim});
            const float size = length(held);
            // A NaN stops here, as it does in PointRows, and so never reaches a neighbour.
            held = select(size < kFar, held * (size > limit ? limit / size : 1), Vec3(0));
        }
        return {held.x, held.y, held.z * radius_};
    }

private:
    Symmetric response_;
    Vec3 stickMass_{};  ///< The inverse of the 2x2 response: uu, vv, uv.
    float slipMass_;
    float twistMass_;
    float radius_, perRadius_;
};

}  // namespace scree
