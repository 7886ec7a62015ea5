#pragma once

// The stages that find which of the bodies that ask for events are touching what.

#include "collision/part_sweep.h"
#include "collision/shape_cast.h"
#include "rigid/step/contacts/pairs.h"
#include "rigid/step/events/touches.h"
#include "rigid/step/solver/contact_sweeps.h"

namespace scree {

struct TouchStage {
    BodyArrays bodies;
    PairArrays pairs;
    Touches touches;

    [[nodiscard]] SCREE_HD bool isWatched(PairKey key) const {
        return bodies.shapeData[key.slotA()].hasEvents || bodies.shapeData[key.slotB()].hasEvents;
    }

    /// The first pair between two bodies' parts handles them all. If this is such a pair, and a body asks for events,
    /// the result is the end of that run. Otherwise it is `pair`.
    [[nodiscard]] SCREE_HD u32 endOfRun(u32 pair) const {
        const bool isFirst = pair == 0 || pairs.key[pair - 1].bits != pairs.key[pair].bits;
        return isFirst && isWatched(pairs.key[pair]) ? pairs.endOfRun(pair) : pair;
    }
};

/// For each pair. Two bodies begin to touch on an impulse or an overlap, and stop when they are a slop apart.
struct ListTouches : TouchStage {
    static constexpr const char* kName = "list touches";

    ContactSweep sweep;
    const Collider* colliders;

    SCREE_HD void operator()(u32 first) const {
        const u32 end = endOfRun(first);
        if (end == first) {
            return;
        }
        const u32 slotA = pairs.key[first].slotA();
        const u32 slotB = pairs.key[first].slotB();
        // After a bounce, the point stays with the body that has moved less.
        const bool isOnA =
            squared(sweep.bodies.displacement[slotA].linear) < squared(sweep.bodies.displacement[slotB].linear);
        const u32 bearer = isOnA ? slotA : slotB;
        const Sum sum = sumOver(first, end, isOnA);
        const bool inOrder = bodies.id[slotA].index < bodies.id[slotB].index;
        const ContactEvent touch{0,
                                 EventType::ContactBegan,
                                 bodies.id[inOrder ? slotA : slotB],
                                 bodies.id[inOrder ? slotB : slotA],
                                 toFloat3(bodies.centreOf(bearer, bodies.transform[bearer]) + sum.arm),
                                 toFloat3(select(inOrder, sum.normal, -sum.normal)),
                                 sum.impulse};
        const float slop = slopFor(min(colliders[slotA].margin(), colliders[slotB].margin()));
        if (sum.impulse > 0 || sum.gap < 0 || (sum.gap < slop && touches.wasThere(touch))) {
            touches.found.append(touch);
        }
    }

private:
    struct Sum {
        Vec3 arm{0}, normal{0};  ///< Weighted by impulse; without any, those of the nearest parts.
        float impulse = 0;
        float gap = kFar;
    };

    [[nodiscard]] SCREE_HD Sum sumOver(u32 first, u32 end, bool isOnA) const {
        Sum sum;
        Vec3 arms(0);
        Vec3 normals(0);
        for (u32 pair = first; pair < end; ++pair) {
            if (const u32 contact = pairs.contactOfPair[pair]; contact != kNone) {
                const PatchFrame frame(sweep.contacts.load(contact));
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
        }
        if (sum.impulse > 0) {
            sum.arm = arms / sum.impulse;
            sum.normal = directionOr(normals / sum.impulse, sum.normal);
        }
        return sum;
    }
};

/// For each pair of parts. A body that goes right through a trigger within the step is in it for that one step.
struct ListTriggered : TouchStage {
    static constexpr const char* kName = "list triggered";
    static constexpr u32 kMinBlocks = 2;

    const Displacement* displacement;

    SCREE_HD void operator()(u32 first) const {
        const PairKey key = pairs.key[first];
        const u32 end = key.isOfParts() ? endOfRun(first) : first;
        u32 listed = 0;  // A bit for each of the two whose trigger holds the other.
        SCREE_ROLLED
        for (u32 pair = first; pair < end; ++pair) {
            const PartIndices parts = pairs.parts[pair];
            const bool isA = bodies.shapeOf(key.slotA()).material(parts.a).isTrigger;
            const bool isB = bodies.shapeOf(key.slotB()).material(parts.b).isTrigger;
            const u32 side = isA ? 1 : 2;
            if ((isA || isB) && (listed & side) == 0 && list(key, parts, isA)) {
                listed |= side;
            }
        }
    }

private:
    /// Casts B backwards along its path in this step, and lists the touch if it meets A.
    [[nodiscard]] SCREE_HD bool list(PairKey key, PartIndices parts, bool isA) const {
        const Vec3 origin = bodies.centreOf(key.slotA(), bodies.transform[key.slotA()]);
        float bound = 0;
        float fromRotation = 0;  // How much of the path may be due to rotation, which the cast ignores.
        const auto place = [&](u32 slot, u32 index) {
            const BodyShape bodyShape = bodies.shapeOf(slot);
            const Part part = bodyShape.part(index);
            const Transform transform = bodies.transform[slot];
            bound += length(part.halfExtents());
            fromRotation += length(displacement[slot].angular) * (length(part.centre) + length(part.halfExtents()));
            return bodyShape.place(part, bodies.centreOf(slot, transform) - origin, toQuat(transform.rotation));
        };
        const Convex a = place(key.slotA(), parts.a);
        const Convex b = place(key.slotB(), parts.b);
        const Vec3 back = displacement[key.slotA()].linear - displacement[key.slotB()].linear;
        const PartCastHit hit =
            castAtPart(a, b, bound, directionOr(back, {0, 1, 0}), max(length(back) - fromRotation, 0.0F));
        const ContactEvent touch{0,
                                 EventType::TriggerEntered,
                                 bodies.id[isA ? key.slotA() : key.slotB()],
                                 bodies.id[isA ? key.slotB() : key.slotA()],
                                 toFloat3(origin + hit.point),
                                 toFloat3(select(isA, hit.normal, -hit.normal)),
                                 0};
        // One that has only just left is met on the way back too, but it was not outside at the start.
        const bool wasIn = touches.wasThere(touch);
        const bool isIn = hit.startsInside || (hit.distance == 0 ? wasIn : hit.distance < kFar && !wasIn);
        if (isIn) {
            touches.found.append(touch);
        }
        return isIn;
    }
};

}  // namespace scree
