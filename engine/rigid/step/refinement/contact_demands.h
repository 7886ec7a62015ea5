#pragma once

// What a contact demands of its bodies' rates.

#include "rigid/step/contacts/manifolds.h"
#include "rigid/step/contacts/materials.h"
#include "rigid/step/refinement/mass_scaling.h"

namespace scree {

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
          impulse_(totalOf(contact.impulses.normal)),
          load_((contact.impulses.flags & Impulses::kAnyImpact) != 0 ? 0 : impulse_),
          gap_(leastOf(contact.patch.separation)),
          slop_(slop),
          inverseA_(bodies.inverseMass[key.slotA()].linear),
          inverseB_(bodies.inverseMass[key.slotB()].linear),
          halfOfBodies_(thinnerDynamicOf(bodies, key)),
          half_(halfOfBodies_),
          isInCrowd_(max<u32>(bodies.rateMemory[key.slotA()].contacts, bodies.rateMemory[key.slotB()].contacts) >
                     tolerance::kCrowdContacts),
          hasRestingBody_((bodies.rateMemory[key.slotA()].stepsAtRest | bodies.rateMemory[key.slotB()].stepsAtRest) !=
                          0) {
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
        raiseLoad(a, load_ * inverseA_);
        raiseLoad(b, load_ * inverseB_);

        const Turning turningA = turningOf(motion.a, motion.turnA, patch_.armA, motion.b);
        const Turning turningB = turningOf(motion.b, motion.turnB, patch_.armB, motion.a);
        const float turning = mad(turningA.angle, turningA.lever, turningB.angle * turningB.lever);
        const float swept = dot(motion.a.travel - motion.b.travel, patch_.normal) + turning;
        if (hasRestingBody_) {
            reportSupport(a, b, motion, turning);
        }
        const float gravity = areBothDynamic() ? 0 : abs(dot(settings_.gravity, patch_.normal));
        if (gap_ > swept + mad(0.5F * gravity, square(settings_.timestep), slop_)) {
            return;
        }
        raiseSag(inverseA_ > inverseB_ ? a : b, select(inverseA_ > inverseB_, motion.b.travel, motion.a.travel));
        raisePileUp(a, b, motion);
        raiseRotation(a, b, motion, turningA, turningB);
        raiseSwing(a, key_.slotA(), -dot(patch_.armA, patch_.normal));
        raiseSwing(b, key_.slotB(), dot(patch_.armB, patch_.normal));
        raiseRolling(a, motion.a, motion.turnA, inverseA_);
        raiseRolling(b, motion.b, motion.turnB, inverseB_);

        const float impactSquared = mad(2 * gravity, max(gap_, 0.0F), square(max(swept, 0.0F) / settings_.timestep));
        if (impactSquared > square(bounceSpeedFor(halfOfBodies_, patch_.normal, settings_)) &&
            restitution() >= (isInCrowd_ ? tolerance::kRefinedCrowdRestitution : tolerance::kRefinedRestitution)) {
            const float manifolds =
                clamp(swept / (tolerance::kBounceTravelShare * half_), 1.0F, tolerance::kMostBounceManifolds);
            const auto raiseAt = [&](Demand& demand, float inverseMass) {
                if (inverseMass > 0) {
                    demand.manifolds.raise(square(manifolds));
                    demand.set(Demand::kBounces);
                }
            };
            raiseAt(a, inverseA_);
            raiseAt(b, inverseB_);
        }
    }

private:
    struct Turning {
        float angle;  ///< By which its surface turns in the step.
        float lever;  ///< The farthest from its centre that it can come to touch the other body.
    };

    SCREE_HD static void raiseAboveOne(AtomicMaximum& demand, float value) { demand.raise(value > 1 ? value : 0); }

    SCREE_HD void raiseLoad(Demand& demand, float speed) const {
        // Less than a few weights is of no account, and many contacts are spared the atomics.
        if (speed > 2 * length(settings_.gravity) * settings_.substep) {
            demand.load.raise(speed);
            demand.flatLoad.raise(touchingPoints() >= 3 ? speed : 0);
        }
    }

    [[nodiscard]] SCREE_HD u32 touchingPoints() const {
        u32 touching = 0;
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            touching += patch_.separation[i] < mad(tolerance::kNearlyAsDeepShare, slop_, gap_) ? 1 : 0;
        }
        return touching;
    }

    [[nodiscard]] SCREE_HD bool areBothDynamic() const { return inverseA_ > 0 && inverseB_ > 0; }

    /// Of the dynamic ones.
    [[nodiscard]] SCREE_HD bool isThinnerA(const PairMotion& motion) const {
        return inverseA_ > 0 && (inverseB_ == 0 || motion.a.halfThickness() < motion.b.halfThickness());
    }

    /// Turning about its own axis leaves a round body's surface where it is.
    SCREE_HD static Turning turningOf(const Collider& body, Vec3 turn, Vec3 arm, const Collider& other) {
        const bool isRound = body.shape() >= ShapeType::Capsule && body.shape() <= ShapeType::TaperedCapsule;
        return {length(isRound ? perpendicular(turn, axesOf(body.rotation).y) : turn),
                min(body.shape() == ShapeType::Plane ? kFar : length(body.core), length(arm) + other.size())};
    }

    SCREE_HD void raiseRotation(Demand& a, Demand& b, const PairMotion& motion, Turning turningA,
                                Turning turningB) const {
        const Vec3 relative = motion.a.travel - motion.b.travel;
        const float allowed = tolerance::kRotationErrorShare * half_;
        const bool isLargerA = motion.a.size() > motion.b.size();
        const Turning larger = isLargerA ? turningA : turningB;
        const float carried = larger.angle * mad(0.5F * larger.angle, larger.lever, length(relative)) / allowed;
        if ((isLargerA ? inverseA_ : inverseB_) == 0 ||
            max(motion.a.size(), motion.b.size()) >
                tolerance::kVesselSizeRatio * min(motion.a.size(), motion.b.size())) {
            raiseAboveOne(((isLargerA && inverseB_ > 0) || inverseA_ == 0 ? b : a).manifolds, carried);
        }

        // The rest of the step after an impact is spent turning.
        const float blow = 1.5F * max(dot(relative, patch_.normal) - max(gap_, 0.0F), 0.0F);
        const auto errorOf = [&](const Collider& body, Turning turning, float inverseMass) {
            return 0.5F * turning.lever * square(turning.angle + (inverseMass > 0 ? blow / body.size() : 0));
        };
        const float error =
            (errorOf(motion.a, turningA, inverseA_) + errorOf(motion.b, turningB, inverseB_)) / allowed + carried;
        const float struck = areBothDynamic() ? square(min(blow / half_, tolerance::kMostTravelManifolds)) : 0;
        const bool isA = isThinnerA(motion);
        raiseOwnRotation(a, key_.slotA(), motion.a, motion.turnA, isA ? max(error, struck) : 0, motion.b);
        raiseOwnRotation(b, key_.slotB(), motion.b, motion.turnB, isA ? 0 : max(error, struck), motion.a);
    }

    /// Adds the gyroscopic torque to a dynamic body's error, and lets it off what its shape and surroundings allow.
    SCREE_HD void raiseOwnRotation(Demand& demand, u32 slot, const Collider& body, Vec3 turn, float error,
                                   const Collider& other) const {
        const Vec3 inverseInertia = loadWide(bodies_.inverseMass[slot]).angular;
        const float perTurn =
            smallest(inverseInertia) == largest(inverseInertia) ? 0 : 1 / square(tolerance::kManifoldTurn);
        const float gyroscopic = squared(turn) * perTurn;
        if (!(max(error, gyroscopic) > 1)) {
            return;
        }
        const bool isStout = body.size() <= tolerance::kStoutRatio * half_;
        const bool isDamped = bodies_.hasExtras(slot) && bodies_.extras[slot].angularDamping > 0;
        if (!isInCrowd_ && !(isDamped && isStout)) {
            // A top must precess rightly, however stout it is.
            const float asTop = square(dot(turn, patch_.normal)) * perTurn;
            error = max(error, gyroscopic);
            raiseAboveOne(demand.manifolds, isStout ? max(error / tolerance::kStoutTolerance, asTop) : error);
        } else if (body.size() > tolerance::kSlenderRatio * half_) {
            raiseAboveOne(demand.manifolds, max(error, gyroscopic) / tolerance::kCrowdTolerance);
        } else if (!areBothDynamic()) {
            const float behind = other.shape() <= ShapeType::Capsule ? other.halfThickness() : 0;
            raiseAboveOne(demand.manifolds, error / tolerance::kCrowdTolerance * (half_ / (half_ + behind)));
        }
    }

    /// `turning` is how far the two surfaces turn in the step.
    SCREE_HD void reportSupport(Demand& a, Demand& b, const PairMotion& motion, float turning) const {
        const Vec3 slip =
            (motion.a.travel + cross(motion.turnA, patch_.armA)) - (motion.b.travel + cross(motion.turnB, patch_.armB));
        const bool isOnBelt = bodies_.shapeData[key_.slotA()].isConveyor || bodies_.shapeData[key_.slotB()].isConveyor;
        const float moved = isOnBelt ? kFar : length(motion.a.travel) + length(motion.b.travel) + turning;
        const auto reportTo = [&](Demand& demand, u32 slot, const Collider& body, float own, float other) {
            if (own > 0) {
                const Support support{other > 0 ? own / other : 0, isInCrowd_, touchingPoints() >= 3,
                                      moved / settings_.timestep, length(slip) / settings_.timestep};
                support.report(demand, body.halfThickness(), bodies_.rateMemory[slot], settings_);
            }
        };
        reportTo(a, key_.slotA(), motion.a, inverseA_, inverseB_);
        reportTo(b, key_.slotB(), motion.b, inverseB_, inverseA_);
    }

    SCREE_HD void raisePileUp(Demand& a, Demand& b, const PairMotion& motion) const {
        const float closing = dot(motion.a.travel - motion.b.travel, patch_.normal);
        const float allowed = tolerance::kPileUpShare * halfOfBodies_ * static_cast<float>(settings_.substeps);
        if (closing > allowed) {
            (isThinnerA(motion) ? a : b).pileUp.raise(square(closing / allowed));
        }
    }

    /// A body that is pulled, as a link is, swings back like a pendulum. `arm` is how far along the force the contact
    /// lies.
    SCREE_HD void raiseSwing(Demand& demand, u32 slot, float arm) const {
        const float stiffness = 2 * impulse_ * settings_.substepRate * arm;
        if (!(stiffness > 0)) {
            return;
        }
        const float swing = stiffness * smallest(loadWide(bodies_.inverseMass[slot]).angular) *
                            square(settings_.timestep / tolerance::kLinkSwing);
        if (swing > 1) {
            demand.manifolds.raise(load_ > 0 ? swing : min(swing, square(tolerance::kMostTravelManifolds)));
            demand.set(Demand::kPulled);
        }
    }

    /// A tapered body rolls about its line of contact, which swings round as it does. A line that has swung by a small
    /// angle keeps the cosine of it as a share of the speed, so the loss falls with the number of manifolds.
    SCREE_HD void raiseRolling(Demand& demand, const Collider& body, Vec3 turn, float inverseMass) const {
        const bool isTapered = body.shape() == ShapeType::Cone || body.shape() == ShapeType::TaperedCapsule;
        if (!isTapered || inverseMass == 0 || isInCrowd_ || touchingPoints() < 2) {
            return;
        }
        const Vec3 axis = axesOf(body.rotation).y;
        const Vec3 line = perpendicular(axis, patch_.normal);
        const float swing = dot(turn, line) * dot(axis, patch_.normal) / max(squared(line), 1e-2F);
        const float manifolds = square(swing) / (2 * tolerance::kRollingLoss * settings_.timestep);
        raiseAboveOne(demand.manifolds, square(min(manifolds, tolerance::kMostRollingManifolds)));
    }

    /// A light body's contacts are only as stiff as its own mass allows. In a heap any body may bear hundreds of
    /// weights, so there only the heavy one's own counts.
    SCREE_HD void raiseSag(Demand& lighter, Vec3 heavyTravel) const {
        const float light = max(inverseA_, inverseB_);
        const float heavy = min(inverseA_, inverseB_);
        if (heavy > 0 && light > tolerance::kSagMassRatio * heavy) {
            // The heavy one's weight counts before it has settled, or it would first sink and then bounce. One that
            // lies still in a crowd is borne by others.
            const bool isBorne =
                isInCrowd_ && length(heavyTravel) < restingSpeedFor(halfOfBodies_, settings_) * settings_.timestep;
            const float weight = heavy > tolerance::kImmovable ? settings_.substep / heavy : 0;
            const float resting =
                isBorne ? 0 : weight * dot(settings_.gravity, patch_.normal) * signOf(inverseB_ - inverseA_);
            const float load = isInCrowd_ ? max(min(load_, weight * length(settings_.gravity)), resting)
                                          : tolerance::kSagMargin * max(load_, resting);
            const float sag = sagOf(load, light, half_, settings_);
            raiseAboveOne(lighter.sag, sag > 1 && load_ == 0 && !isInCrowd_ ? tolerance::kSagMargin * sag : sag);
        }
    }

    const BodyArrays& bodies_;
    PairKey key_;
    const Patch& patch_;
    const StepSettings& settings_;
    float impulse_;
    float load_;  ///< The same, but zero for an impact, which does not last.
    float gap_, slop_;
    float inverseA_, inverseB_;
    float halfOfBodies_;  ///< The thinner dynamic body's half thickness.
    float half_;          ///< The same, or that of a thinner part.
    bool isInCrowd_, hasRestingBody_;
};

}  // namespace scree
