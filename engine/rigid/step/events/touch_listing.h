#pragma once

#include "rigid/step/contacts/materials.h"
#include "rigid/step/events/touches.h"
#include "rigid/step/solver/contact_sweeps.h"

namespace scree {

/// For each pair, of which the first between two bodies handles them all. Two bodies begin to touch on an impulse or an
/// overlap, and stop when they are a slop apart. An impact is the impulse of those of their contacts that were struck.
struct ListTouches {
    static constexpr const char* kName = "list touches";
    static constexpr u32 kMinBlocks = 2;

    BodyArrays bodies;  ///< At the step's end.
    const Velocity* startVelocity;
    PairArrays pairs;
    Touches touches;
    List<ContactEvent> events;
    ContactSweep sweep;
    const Collider* colliders;

    SCREE_HD void operator()(u32 first) const {
        const PairKey key = pairs.key[first];
        const u32 a = key.slotA();
        const u32 b = key.slotB();
        if ((first > 0 && pairs.key[first - 1].bits == key.bits) ||
            !(bodies.shapeData[a].hasEvents || bodies.shapeData[b].hasEvents)) {
            return;
        }
        const Sum all = sumOver<false>(first);
        const ContactEvent touch = eventOf(EventType::ContactBegan, key, all);
        const float slop = slopFor(min(colliders[a].margin(), colliders[b].margin()));
        if (all.impulse > 0 || all.gap < 0 || (all.gap < slop && touches.wasThere(touch))) {
            touches.found.append(touch);
        }
        const auto thresholdOf = [&](u32 slot) {
            return bodies.hasExtras(slot) ? bodies.extras[slot].impactThreshold : kFar;
        };
        if (const float threshold = min(thresholdOf(a), thresholdOf(b)); all.impulse >= threshold) {
            if (const Sum struck = sumOver<true>(first); struck.impulse > 0 && struck.impulse >= threshold) {
                events.append(eventOf(EventType::Impact, key, struck));
            }
        }
    }

private:
    struct Sum {
        Vec3 arm{0}, normal{0};  ///< Weighted by impulse; without any, those of the nearest parts.
        float impulse = 0;
        float gap = kFar;
    };

    /// After a bounce, the point stays with the body that has moved less.
    [[nodiscard]] SCREE_HD bool isPointOnA(PairKey key) const {
        const Displacement* moved = sweep.bodies.displacement;
        return squared(moved[key.slotA()].linear.value) < squared(moved[key.slotB()].linear.value);
    }

    [[nodiscard]] SCREE_HD ContactEvent eventOf(EventType type, PairKey key, const Sum& sum) const {
        const u32 bearer = isPointOnA(key) ? key.slotA() : key.slotB();
        const bool inOrder = bodies.id[key.slotA()].index < bodies.id[key.slotB()].index;
        return {0,
                type,
                bodies.id[inOrder ? key.slotA() : key.slotB()],
                bodies.id[inOrder ? key.slotB() : key.slotA()],
                toFloat3(bodies.centreOf(bearer, bodies.transform[bearer]) + sum.arm),
                toFloat3(select(inOrder, sum.normal, -sum.normal)),
                sum.impulse};
    }

    /// Whether a point that bore load was closing fast or crossed a gap, or all of those have sprung apart.
    [[nodiscard]] SCREE_HD bool wasStruck(const PatchFrame& frame, PairKey key, u32 contact) const {
        const u32 loaded = sweep.contacts.impulses.load(contact).flags % (1U << kMaxPoints);
        const Vec3 before = frame.opening(twistOf(startVelocity[key.slotA()]), twistOf(startVelocity[key.slotB()]));
        const Vec3 after = frame.opening(twistOf(bodies.velocity[key.slotA()]), twistOf(bodies.velocity[key.slotB()]));
        float closing = 0;
        float parting = kFar;
        float gap = kFar;
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            if (frame.contact.patch.separation[i] < kFar && (loaded == 0 || (loaded >> i & 1U) != 0)) {
                closing = max(-frame.atPoint(i, before), closing);
                parting = min(frame.atPoint(i, after), parting);
                gap = min(frame.contact.patch.separation[i], gap);
            }
        }
        StepSettings natural = *sweep.settings;
        natural.bounceSpeed = -1;
        return max(max(closing, parting), gap / natural.timestep) >
               tolerance::kLeastImpactShare *
                   bounceSpeedFor(thinnerDynamicOf(bodies, key), frame.contact.patch.normal, natural);
    }

    template <bool kOnlyStruck>
    [[nodiscard]] SCREE_HD Sum sumOver(u32 first) const {
        const PairKey key = pairs.key[first];
        const bool isOnA = isPointOnA(key);
        Sum sum;
        Vec3 arms(0);
        Vec3 normals(0);
        for (u32 pair = first, end = pairs.endOfRun(first); pair < end; ++pair) {
            const u32 contact = pairs.contactOfPair[pair];
            if (contact == kNone) {
                continue;
            }
            const PatchFrame frame(sweep.contacts.load(contact));
            if (kOnlyStruck && !wasStruck(frame, key, contact)) {
                continue;
            }
            const Patch& patch = frame.contact.patch;
            const bool isUpToDate = (frame.contact.flags & Contact::kRefined) != 0;
            const float gap = leastOf(isUpToDate ? patch.separation : sweep.separations(frame));
            const float impulse = max(sweep.contacts.stepImpulse[contact], 0.0F);
            const Vec3 arm = select(isOnA, patch.armA, patch.armB);
            arms = mad(arm, impulse, arms);
            normals = mad(patch.normal, impulse, normals);
            sum = {select(gap < sum.gap, arm, sum.arm), select(gap < sum.gap, patch.normal, sum.normal),
                   sum.impulse + impulse, min(gap, sum.gap)};
        }
        if (sum.impulse > 0) {
            sum.arm = arms / sum.impulse;
            sum.normal = directionOr(normals / sum.impulse, sum.normal);
        }
        return sum;
    }
};

}  // namespace scree
