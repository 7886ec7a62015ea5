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

    /// The velocity of the first feature from the second. `bodyRate(proxy)` is that of a dynamic body.
    template <class BodyRate>
    [[nodiscard]] SCREE_HD static Vec3 rateOf(const Contact& contact, const PointMotion* rates,
                                              const BodyRate& bodyRate) {
        Vec3 rate = weighted(contact.key, contact.weights, [&](u32 point) { return rates[point].velocity; });
        if (contact.key.isWithBody() && contact.proxy != kNone) {
            const Twist body = bodyRate(contact.proxy);
            rate -= body.linear + cross(body.angular, contact.arm);
        }
        return rate;
    }

    [[nodiscard]] SCREE_HD Vec3 velocityOf(const Contact& contact) const {
        const Vec3 rate =
            rateOf(contact, stage_.all.motions, [&](u32 proxy) { return stage_.proxies[proxy].velocity; });
        return contact.key.isWithBody() ? rate - contact.surfaceVelocity : rate;
    }

    /// Measures a contact, and if it may close in this substep, applies its last impulse. In the first of a group's
    /// substeps it has just been made. Without `startsPoints`, only a body gets that impulse.
    SCREE_HD void begin(Contact& contact, bool isFirst, bool startsPoints) const {
        Vec3 impulse = contact.impulse * (isFirst ? substep_ : 1);
        const bool isLoaded = squared(impulse) > 0;
        const bool isEngaged =
            contact.key.isWithBody() ? followBody(contact, isFirst, isLoaded) : followFeatures(contact, isLoaded);
        contact.response = isEngaged ? 1 : 0;
        if (contact.key.kind != ContactKind::BodyAnchor) {
            impulse = withinCone(contact, select(isEngaged, impulse, Vec3(0)));
        }
        contact.impulse = impulse;
        if (!isEngaged) {
            return;
        }
        forPoints(contact, [&](u32 point, float weight) {
            const float gain = startsPoints ? weight * stage_.all.motions[point].inverseMass : 0;
            stage_.sums[point].add(impulse * gain, abs(weight));
        });
        if (Proxy* proxy = movedBy(contact)) {
            atomicIncrement(proxy->contacts);
            proxy->receive(-impulse, contact.arm, false);
        }
    }

    /// Finds the responses, with `inverseMassOf(point)` for its points' own.
    template <class InverseMassOf>
    SCREE_HD void weigh(Contact& contact, const InverseMassOf& inverseMassOf) const {
        float ofPoints = 0;
        forPoints(contact, [&](u32 point, float weight) {
            ofPoints = mad(abs(weight) * stage_.shares[point], inverseMassOf(point), ofPoints);
        });
        float normal = ofPoints;
        float tangent = ofPoints;
        if (const Proxy* proxy = movedBy(contact)) {
            const Symmetric turning = pointResponse(0, proxy->inverseInertia, contact.arm);
            const float all = traceOf(turning);
            const float along =
                contact.key.kind == ContactKind::BodyAnchor ? 0 : dot(contact.normal, turning * contact.normal);
            const auto share = static_cast<float>(proxy->share);
            normal = mad(share, proxy->inverseMass + along, ofPoints);
            tangent = mad(share, proxy->inverseMass + (all - along), ofPoints);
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

    SCREE_HD void relax(Contact& contact, u32 pass) const {
        const auto inverseMassOf = [&](u32 point) { return stage_.all.motions[point].inverseMass; };
        if (pass == 0 && contact.response != 0) {
            weigh(contact, inverseMassOf);
        }
        if (contact.response == 0) {
            return;
        }
        const Vec3 velocity = velocityOf(contact);
        const Vec3 impulse = withinCone(contact, wantedImpulse(contact, velocity, 1));
        const Vec3 change = impulse - contact.impulse;
        const Vec3 shift = pass + 1 == tuning::kContactPasses ? recoveryOf(contact, velocity) : Vec3(0);
        contact.impulse = impulse;
        SCREE_ROLLED
        for (u32 isShift = 0; isShift < 2; ++isShift) {
            if (const Vec3 push = select(isShift != 0, shift, change); squared(push) > 0) {
                PackedSum* sums = isShift != 0 ? stage_.shifts : stage_.sums;
                forPoints(contact,
                          [&](u32 point, float weight) { sums[point].add(push * (weight * inverseMassOf(point))); });
                if (Proxy* proxy = movedBy(contact)) {
                    proxy->receive(-push, contact.arm, isShift != 0);
                }
            }
        }
    }

    /// Calls `visit(point, weight)` for those whose weights count.
    template <class Visit>
    SCREE_HD static void forPoints(const Contact& contact, const Visit& visit) {
        SCREE_UNROLL
        for (u32 i = 0; i < 4; ++i) {
            if (contact.weights[i] != 0) {
                visit(contact.key.points[i], contact.weights[i]);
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

    [[nodiscard]] SCREE_HD bool mayClose(const Contact& contact, float opening) const {
        // The margin is for the whole of the world's substep.
        const float margin =
            mad(contact.margin, substep_ * stage_.settings().substepRate, tuning::kSlopShare * contact.reach);
        return mad(2 * substep_, min(opening, 0.0F), contact.gap) < margin;
    }

    /// The velocities are still those that moved it in the last substep.
    SCREE_HD bool followBody(Contact& contact, bool isFirst, bool isLoaded) const {
        const Vec3 velocity = velocityOf(contact);
        const float elapsed = isFirst ? 0 : substep_;
        if (contact.key.kind == ContactKind::BodyAnchor) {
            contact.normal = mad(velocity, elapsed, contact.normal);
            return true;
        }
        contact.gap = mad(dot(velocity, contact.normal), elapsed, contact.gap);
        return isLoaded || mayClose(contact, dot(velocity, contact.normal));
    }

    SCREE_HD bool followFeatures(Contact& contact, bool isLoaded) const {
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
        const Vec3 velocity = velocityOf(contact);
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
        const float most = (tuning::kRecoverySpeed + length(velocity)) * substep_;
        if (contact.key.kind == ContactKind::BodyAnchor) {
            const Vec3 step = contact.normal * -tuning::kRecoveryShare;
            // An anchor must keep up with a body that has been put elsewhere.
            const Vec3 taken = limitLength(step, mad(length(step), 10 * substep_, most));
            contact.normal += taken;
            return taken / (substep_ * contact.tangentResponse);
        }
        const float depth = mad(-tuning::kSlopShare, contact.reach, -contact.gap);
        const float taken = clamp(tuning::kRecoveryShare * depth, 0.0F, most);
        contact.gap += taken;
        return contact.normal * (taken / (substep_ * contact.response));
    }

    const SolverStage& stage_;
    float substep_;
};

}  // namespace scree::soft
