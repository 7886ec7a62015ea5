#pragma once

// Contacts as impulses on velocities, within Coulomb's cone (Bridson, Fedkiw and Anderson, "Robust Treatment of
// Collisions, Contact and Friction for Cloth Animation", 2002). All are solved at once, each with a share of its
// points' masses (Tonge, Benevolenski and Voroshilov, "Mass Splitting for Jitter-Free Parallel Rigid Body Simulation",
// 2012), and start from the last substep's impulses.
//
// Overlap is taken out by moving the points, and never through those impulses. Between a heavy body and light points
// they converge slowly, and would turn it into a growing oscillation.

#include "deformable/step/contacts/proximity.h"

namespace scree::soft {

struct SolverStage : StepStage {
    Members members;
    Contact* contacts;
    CachedContact* cache;
    const Vector* external;
    PackedSum* sums;    ///< By point: changes of velocity, and the weights of its contacts.
    PackedSum* shifts;  ///< Likewise, the speeds with which it is moved out of overlap.
    float* shares;      ///< By point: the sum of those weights, by which its mass is divided.
    u32 done;
};

class ContactSolver {
public:
    SCREE_HD ContactSolver(const SolverStage& stage, float substep) : stage_(stage), substep_(substep) {}

    using Motions = std::array<PointMotion, 4>;

    /// The velocity of the first feature from the second. `bodyRate(proxy)` is that of a dynamic body.
    template <class BodyRate>
    [[nodiscard]] SCREE_HD static Vec3 rateOf(const Contact& contact, const Motions& rates, const BodyRate& bodyRate) {
        Vec3 rate = weighted(contact.weights, rates, &PointMotion::velocity);
        if (contact.key.isWithBody() && contact.proxy != kNone) {
            const Twist body = bodyRate(contact.proxy);
            rate -= body.linear + cross(body.angular, contact.arm);
        }
        return rate;
    }

    [[nodiscard]] SCREE_HD Vec3 velocityOf(const Contact& contact, const Motions& motions) const {
        const Vec3 rate = rateOf(contact, motions, [&](u32 proxy) { return stage_.proxies[proxy].velocity; });
        return contact.key.isWithBody() ? rate - contact.surfaceVelocity : rate;
    }

    /// Measures a contact, and if it may close in this substep, applies its last impulse. In the first of a group's
    /// substeps it has just been made. Without `startsPoints`, only a body gets that impulse.
    SCREE_HD void begin(Contact& stored, bool isFirst, bool startsPoints) const {
        Contact contact = loadWide(stored);
        const Motions motions = contact.key.gather(stage_.all.motions);
        Vec3 impulse = contact.impulse * (isFirst ? substep_ : 1);
        const bool isLoaded = squared(impulse) > 0;
        const bool isEngaged = contact.key.isWithBody() ? followBody(contact, motions, isFirst, isLoaded)
                                                        : followFeatures(contact, motions, isLoaded);
        contact.response = isEngaged ? 1 : 0;
        if (contact.key.kind != ContactKind::BodyAnchor) {
            const float opening = dot(velocityOf(contact, motions), contact.normal);
            const float share =
                startsPoints && movedBy(contact) != nullptr ? shareToRepeat(contact.opening, opening) : 1;
            impulse = withinCone(contact, impulse * (isEngaged ? share : 0));
            contact.opening = opening;
        }
        contact.impulse = impulse;
        storeWide<offsetof(Contact, weights), offsetof(Contact, arm)>(stored, contact);
        if (!isEngaged) {
            return;
        }
        forPoints(contact, [&](u32 i, float weight) {
            const float gain = startsPoints ? weight * motions[i].inverseMass : 0;
            stage_.sums[contact.key.points[i]].add(impulse * gain,
                                                   startsPoints && contact.isWithWall() ? 0 : abs(weight));
        });
        if (Proxy* proxy = movedBy(contact)) {
            atomicIncrement(proxy->contacts);
            proxy->receive(-impulse, contact.arm, false);
        }
    }

    /// Finds the responses, with `inverseMassOf(i)` for those of its points.
    template <class InverseMassOf>
    SCREE_HD void weigh(Contact& contact, const InverseMassOf& inverseMassOf) const {
        const std::array<float, 4> shares = contact.key.gather(stage_.shares);
        float normal = 0;
        SCREE_UNROLL
        for (u32 i = 0; i < 4; ++i) {
            normal = mad(abs(contact.weights[i]) * shares[i], inverseMassOf(i), normal);
        }
        float tangent = normal;
        if (const Proxy* proxy = movedBy(contact)) {
            const Symmetric turning = pointResponse(0, proxy->inverseInertia, contact.arm);
            const float all = traceOf(turning);
            const float ofNormal =
                contact.key.kind == ContactKind::BodyAnchor ? 0 : dot(contact.normal, turning * contact.normal);
            const auto share = static_cast<float>(proxy->share);
            normal = mad(share, proxy->inverseMass + ofNormal, normal);
            tangent = mad(share, proxy->inverseMass + (all - ofNormal), tangent);
        }
        contact.response = normal > kLeastResponse ? normal : 0;
        contact.tangentResponse = tangent;
    }

    /// The impulse that would stop the approach and the sliding, before it is kept within the cone. A `gain` above 1
    /// makes it a penalty that is stiffer than the masses.
    [[nodiscard]] SCREE_HD Vec3 wantedImpulse(const Contact& contact, Vec3 velocity, float gain) const {
        if (contact.key.kind == ContactKind::BodyAnchor) {
            return mad(velocity, -gain / contact.tangentResponse, contact.impulse);
        }
        const float opening = dot(velocity, contact.normal);
        const float excess = opening + max(contact.gap, 0.0F) / substep_;
        return mad(mad(contact.normal, -opening, velocity), -gain / contact.tangentResponse,
                   mad(contact.normal, -gain * excess / contact.response, contact.impulse));
    }

    [[nodiscard]] SCREE_HD static Vec3 withinCone(const Contact& contact, Vec3 impulse) {
        if (contact.key.kind == ContactKind::BodyAnchor) {
            return impulse;
        }
        const float load = max(dot(impulse, contact.normal), 0.0F);
        return mad(contact.normal, load, limitLength(perpendicular(impulse, contact.normal), contact.friction * load));
    }

    /// Returns whether the passes before this one have left it on its way deep into overlap.
    SCREE_HD bool relax(Contact& stored, u32 pass) const {
        Contact contact = loadWide(stored);
        if (contact.response == 0 || contact.isWithWall()) {
            return false;
        }
        const Motions motions = contact.key.gather(stage_.all.motions);
        if (pass == 0) {
            weigh(contact, [&](u32 i) { return motions[i].inverseMass; });
        }
        const Vec3 velocity = velocityOf(contact, motions);
        const float approach = -dot(velocity, contact.normal) * substep_;
        const bool isBreached = contact.response != 0 && contact.key.kind != ContactKind::BodyAnchor &&
                                min(approach - contact.gap, 2 * approach) > tuning::kBreachShare * contact.reach;
        if (contact.response != 0) {
            const Vec3 impulse = withinCone(contact, wantedImpulse(contact, velocity, 1));
            push(contact, motions, impulse - contact.impulse, false);
            contact.impulse = impulse;
            if (pass + 1 == tuning::kContactPasses) {
                push(contact, motions, recoveryOf(contact, velocity), true);
            }
        }
        storeWide<offsetof(Contact, normal), offsetof(Contact, arm)>(stored, contact);
        return isBreached;
    }

    /// The metres of its overlap that are taken out in this substep.
    [[nodiscard]] SCREE_HD float recoveredBy(const Contact& contact, Vec3 velocity) const {
        const float depth = mad(-tuning::kSlopShare, contact.reach, -contact.gap);
        return clamp(tuning::kRecoveryShare * depth, 0.0F, mostRecovery(velocity));
    }

    /// Calls `visit(i, weight)` for those of its points whose weights count.
    template <class Visit>
    SCREE_HD static void forPoints(const Contact& contact, const Visit& visit) {
        SCREE_UNROLL
        for (u32 i = 0; i < 4; ++i) {
            if (contact.weights[i] != 0) {
                visit(i, contact.weights[i]);
            }
        }
    }

    /// Null unless it is with a body that is awake.
    [[nodiscard]] SCREE_HD Proxy* movedBy(const Contact& contact) const {
        const bool moves =
            contact.key.isWithBody() && contact.proxy != kNone && stage_.proxies[contact.proxy].inverseMass > 0;
        return moves ? stage_.proxies + contact.proxy : nullptr;
    }

private:
    static constexpr float kLeastResponse = 1e-20F;

    [[nodiscard]] SCREE_HD float mostRecovery(Vec3 velocity) const {
        return (tuning::kRecoverySpeed + length(velocity)) * substep_;
    }

    SCREE_HD void push(const Contact& contact, const Motions& motions, Vec3 impulse, bool isShift) const {
        if (squared(impulse) > 0) {
            PackedSum* sums = isShift ? stage_.shifts : stage_.sums;
            forPoints(contact, [&](u32 i, float weight) {
                sums[contact.key.points[i]].add(impulse * (weight * motions[i].inverseMass));
            });
            if (Proxy* proxy = movedBy(contact)) {
                proxy->receive(-impulse, contact.arm, isShift);
            }
        }
    }

    /// The passes take a load off as slowly as they put it on, and meanwhile it would throw a heavy body back. So an
    /// impulse that has changed the opening speed from `before` to `now` is repeated only as far as stops the approach.
    [[nodiscard]] SCREE_HD static float shareToRepeat(float before, float now) {
        const float gain = max(now - before, 0.0F);
        return now + gain <= tuning::kPartingSpeed ? 1 : (now < 0 ? -now / gain : 0);
    }

    [[nodiscard]] SCREE_HD bool mayClose(const Contact& contact, float opening) const {
        // The margin is for the whole of the world's substep.
        const float margin =
            mad(contact.margin, substep_ * stage_.settings().substepRate, tuning::kSlopShare * contact.reach);
        return mad(2 * substep_, min(opening, 0.0F), contact.gap) < margin;
    }

    /// The velocities are still those that moved it in the last substep.
    SCREE_HD bool followBody(Contact& contact, const Motions& motions, bool isFirst, bool isLoaded) const {
        const Vec3 velocity = velocityOf(contact, motions);
        const float elapsed = isFirst ? 0 : substep_;
        if (contact.key.kind == ContactKind::BodyAnchor) {
            contact.normal = mad(velocity, elapsed, contact.normal);
            return true;
        }
        contact.gap = mad(dot(velocity, contact.normal), elapsed, contact.gap);
        return isLoaded || mayClose(contact, dot(velocity, contact.normal));
    }

    SCREE_HD bool followFeatures(Contact& contact, const Motions& motions, bool isLoaded) const {
        Proximity nearest(FeaturePair::of(contact.key, stage_.all.positions), contact.normal);
        nearest.keepSide(contact.normal, contact.depth);
        contact.weights = nearest.weights;
        contact.normal = nearest.normal;
        contact.gap = nearest.distance - contact.reach;
        if (nearest.distance == kFar || (!nearest.isInterior && contact.key.kind == ContactKind::EdgeEdge)) {
            return false;
        }
        if (isLoaded) {
            return true;
        }
        const Vec3 velocity = velocityOf(contact, motions);
        if (!mayClose(contact, dot(velocity, contact.normal))) {
            return false;
        }
        // At a rim the normal leans, and would stop what is only sliding past.
        const Vec3 path = perpendicular(velocity, directionOr(nearest.tangent, Vec3(0))) * substep_;
        const Vec3 apart = contact.normal * nearest.distance;
        return nearest.isInterior ||
               length(mad(path, nearestShare(-apart, path), apart)) < (1 - 2 * tuning::kSlopShare) * contact.reach;
    }

    /// The impulse whose velocity, held for one substep, takes out some of the overlap.
    SCREE_HD Vec3 recoveryOf(Contact& contact, Vec3 velocity) const {
        if (contact.key.kind == ContactKind::BodyAnchor) {
            const Vec3 step = contact.normal * -tuning::kRecoveryShare;
            // An anchor must keep up with a body that has been put elsewhere.
            const Vec3 taken = limitLength(step, mad(length(step), 10 * substep_, mostRecovery(velocity)));
            contact.normal += taken;
            return taken / (substep_ * contact.tangentResponse);
        }
        const float taken = recoveredBy(contact, velocity);
        contact.gap += taken;
        return contact.normal * (taken / (substep_ * contact.response));
    }

    const SolverStage& stage_;
    float substep_;
};

}  // namespace scree::soft
