#pragma once

// What a contact demands of its bodies' rates.

#include "rigid/step/contacts/manifolds.h"
#include "rigid/step/contacts/materials.h"
#include "rigid/step/refinement/demand.h"

namespace scree {

/// The closing speed below which a contact does not bounce. `half` is the thinner body's half thickness.
SCREE_HD float bounceSpeedFor(float half, Vec3 normal, const StepSettings& settings) {
    const float gravity = max(abs(dot(settings.gravity, normal)), tolerance::kLeastBounceGravity);
    // A resting contact closes by up to a substep's gravity, whatever the user has asked for.
    const float least = 2 * gravity * settings.substep;
    return max(
        settings.bounceSpeed >= 0 ? settings.bounceSpeed : sqrt(2 * tolerance::kBounceDropShare * half * gravity),
        least);
}

/// The half thickness of the thinner of a pair's dynamic bodies.
SCREE_HD float thinnerDynamicOf(const BodyArrays& bodies, PairKey key) {
    const auto halfOf = [&](u32 slot) {
        const BodyShapeData& data = bodies.shapeData[slot];
        return data.motion == Motion::Dynamic ? smallest(data.core) + data.radius : kFar;
    };
    return min(halfOf(key.slotA()), halfOf(key.slotB()));
}

/// How far a load makes a contact give at the world's substep, over how far it may.
SCREE_HD float sagOf(float impulse, float inverseMasses, float half, const StepSettings& settings) {
    return impulse * inverseMasses * settings.substep /
           (tolerance::kStiffness * min(tolerance::kSagShare * half, tolerance::kMaxSag));
}

class ContactDemands {
public:
    SCREE_HD ContactDemands(const BodyArrays& bodies, PairKey key, const PreparedContact& contact, float slop,
                            const StepSettings& settings)
        : bodies_(bodies),
          key_(key),
          patch_(contact.patch),
          settings_(settings),
          load_(totalOf(contact.impulses.normal)),
          gap_(leastOf(contact.patch.separation)),
          slop_(slop),
          inverseA_(bodies.inverseMass[key.slotA()].linear),
          inverseB_(bodies.inverseMass[key.slotB()].linear),
          half_(thinnerDynamicOf(bodies, key)) {
        // The box around a body in parts says nothing of how thin those are.
        const auto isInParts = [&](u32 slot, float inverse) { return inverse > 0 && bodies.shapeData[slot].inParts; };
        if (isInParts(key.slotA(), inverseA_) || isInParts(key.slotB(), inverseB_)) {
            half_ = min(half_, slop / (tolerance::kSlopShare * tolerance::kMarginShare));
        }
    }

    /// `restitution()` is asked only for an impact.
    template <class Restitution>
    SCREE_HD void raise(Demand* demands, const PairMotion& motion, const Restitution& restitution) const {
        Demand& a = demands[key_.slotA()];
        Demand& b = demands[key_.slotB()];
        // Less than a few weights is of no account, and most contacts are spared the atomic.
        const float weights = 2 * length(settings_.gravity) * settings_.substep;
        a.load.raise(load_ * inverseA_ > weights ? load_ * inverseA_ : 0);
        b.load.raise(load_ * inverseB_ > weights ? load_ * inverseB_ : 0);

        const Vec3 relative = motion.a.travel - motion.b.travel;
        const float closing = dot(relative, patch_.normal);
        const float turnA = turnOfSurface(motion.a, motion.turnA);
        const float turnB = turnOfSurface(motion.b, motion.turnB);
        const float leverA = leverOf(motion.a, patch_.armA, motion.b);
        const float leverB = leverOf(motion.b, patch_.armB, motion.a);
        const float swept = closing + mad(turnA, leverA, turnB * leverB);
        const float gravity = inverseA_ > 0 && inverseB_ > 0 ? 0 : abs(dot(settings_.gravity, patch_.normal));
        if (gap_ > swept + mad(0.5F * gravity, square(settings_.timestep), slop_)) {
            return;
        }
        raiseSag(inverseA_ > inverseB_ ? a : b);

        // The rest of the step after an impact is spent turning.
        const float blow = 1.5F * max(closing - max(gap_, 0.0F), 0.0F);
        const float spunA = turnA + (inverseA_ > 0 ? blow / motion.a.size() : 0);
        const float spunB = turnB + (inverseB_ > 0 ? blow / motion.b.size() : 0);
        const float error = 0.5F * mad(leverA, square(spunA), leverB * square(spunB));
        const bool isLargerA = motion.a.size() > motion.b.size();
        const float largerTurn = isLargerA ? turnA : turnB;
        const float carried = largerTurn * mad(0.5F * largerTurn, isLargerA ? leverA : leverB, length(relative));
        const float allowed = tolerance::kRotationErrorShare * half_;
        if (max(motion.a.size(), motion.b.size()) >
                square(tolerance::kCarrierSizeRatio) * min(motion.a.size(), motion.b.size()) ||
            inverseA_ == 0 || inverseB_ == 0) {
            raiseAboveOne(((isLargerA && inverseB_ > 0) || inverseA_ == 0 ? b : a).manifolds, carried / allowed);
        }
        raiseAboveOne(a.manifolds, swingOfLink(key_.slotA(), -dot(patch_.armA, patch_.normal)));
        raiseAboveOne(b.manifolds, swingOfLink(key_.slotB(), dot(patch_.armB, patch_.normal)));
        const bool isThinnerA =
            inverseA_ > 0 && (inverseB_ == 0 || motion.a.halfThickness() < motion.b.halfThickness());
        const float struck =
            inverseA_ > 0 && inverseB_ > 0 ? square(min(blow / half_, tolerance::kMostTravelManifolds)) : 0;
        raiseAboveOne((isThinnerA ? a : b).rotation, max((error + carried) / allowed, struck));
        raiseAboveOne(a.rotation, gyroscopic(key_.slotA(), motion.turnA));
        raiseAboveOne(b.rotation, gyroscopic(key_.slotB(), motion.turnB));

        const float impactSquared = mad(2 * gravity, max(gap_, 0.0F), square(max(swept, 0.0F) / settings_.timestep));
        if (impactSquared > square(bounceSpeedFor(thinnerDynamicOf(bodies_, key_), patch_.normal, settings_)) &&
            restitution() > 0) {
            const float manifolds =
                clamp(swept / (tolerance::kBounceTravelShare * half_), 1.0F, tolerance::kMostBounceManifolds);
            a.manifolds.raise(inverseA_ > 0 ? square(manifolds) : 0);
            b.manifolds.raise(inverseB_ > 0 ? square(manifolds) : 0);
        }
    }

private:
    SCREE_HD static void raiseAboveOne(AtomicMaximum& demand, float value) { demand.raise(value > 1 ? value : 0); }

    /// Turning about its own axis leaves a round body's surface where it is.
    SCREE_HD static float turnOfSurface(const Collider& body, Vec3 turn) {
        const bool isRound = body.shape() >= ShapeType::Capsule && body.shape() <= ShapeType::TaperedCapsule;
        return length(isRound ? perpendicular(turn, axesOf(body.rotation).y) : turn);
    }

    /// The farthest from its centre that a turning body can come to touch the other.
    SCREE_HD static float leverOf(const Collider& body, Vec3 arm, const Collider& other) {
        return min(body.shape() == ShapeType::Plane ? kFar : length(body.core), length(arm) + other.size());
    }

    [[nodiscard]] SCREE_HD float gyroscopic(u32 slot, Vec3 turn) const {
        const Vec3 inverseInertia = bodies_.inverseMass[slot].angular;
        return smallest(inverseInertia) == largest(inverseInertia) ? 0
                                                                   : squared(turn) / square(tolerance::kManifoldTurn);
    }

    /// A body that is pulled, as a link is, swings back like a pendulum. `arm` is how far along the force the contact
    /// lies.
    [[nodiscard]] SCREE_HD float swingOfLink(u32 slot, float arm) const {
        if (!(arm > 0 && load_ > 0)) {
            return 0;
        }
        const float stiffness = 2 * load_ * settings_.substepRate * arm;
        return stiffness * smallest(bodies_.inverseMass[slot].angular) *
               square(settings_.timestep / tolerance::kLinkSwing);
    }

    /// A light body's contacts are only as stiff as its own mass allows.
    SCREE_HD void raiseSag(Demand& lighter) const {
        const float light = max(inverseA_, inverseB_);
        const float heavy = min(inverseA_, inverseB_);
        if (heavy > 0 && light > tolerance::kSagMassRatio * heavy) {
            // The heavy one's weight counts before it has settled, or it would first sink and then bounce.
            const float weight =
                heavy > tolerance::kImmovable
                    ? dot(settings_.gravity, patch_.normal) * signOf(inverseB_ - inverseA_) * settings_.substep / heavy
                    : 0;
            raiseAboveOne(lighter.sag, sagOf(max(load_, weight), light, half_, settings_));
        }
    }

    const BodyArrays& bodies_;
    PairKey key_;
    const Patch& patch_;
    const StepSettings& settings_;
    float load_, gap_, slop_;
    float inverseA_, inverseB_;
    float half_;
};

}  // namespace scree
