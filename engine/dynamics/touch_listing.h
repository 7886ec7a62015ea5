#pragma once

// The stages that find which of the bodies that ask for events are touching what.

#include "collision/pairs.h"
#include "collision/parts.h"
#include "collision/shape_cast.h"
#include "dynamics/contact_sweeps.h"
#include "dynamics/touches.h"

namespace scree {

struct TouchStage {
    BodyArrays bodies;
    Pairs pairs;
    Touches touches;

    [[nodiscard]] SCREE_HD bool isWatched(PairKey key) const {
        return bodies.surface[key.slotA()].hasEvents || bodies.surface[key.slotB()].hasEvents;
    }

    /// The pairs between two bodies' parts lie together, and the first one's thread sees to them all. For that one,
    /// if it is watched, this is the end of the run. For any other it is the pair itself.
    [[nodiscard]] SCREE_HD u32 endOfRun(u32 pair) const {
        const PairKey key = pairs.keys[pair];
        const bool leads = isWatched(key) && (pair == 0 || pairs.keys[pair - 1].bits != key.bits);
        u32 end = pair;
        while (leads && end < pairs.count().get() && pairs.keys[end].bits == key.bits) {
            ++end;
        }
        return end;
    }
};

/// For each unsorted pair, before the point of no return.
struct CountWatched : TouchStage {
    static constexpr const char* kName = "count watched";

    SCREE_HD void operator()(u32 i) const {
        if (isWatched(pairs.unsortedParts.items == nullptr ? pairs.unsorted[i] : pairs.unsortedParts[i].key)) {
            tally(*touches.watchedPairs);
        }
    }
};

/// For each pair. Two bodies begin to touch when they push or overlap, and go on until a slop parts them.
struct ListTouches : TouchStage {
    static constexpr const char* kName = "list touches";

    ContactSweep sweep;
    const Collider* colliders;

    SCREE_HD void operator()(u32 first) const {
        const u32 end = endOfRun(first);
        if (end == first) {
            return;
        }
        const u32 slotA = pairs.keys[first].slotA();
        const u32 slotB = pairs.keys[first].slotB();
        const Sum sum = sumOver(first, end);
        const bool inOrder = bodies.id[slotA].index < bodies.id[slotB].index;
        const ContactEvent touch{0,
                                 EventType::ContactBegan,
                                 bodies.id[inOrder ? slotA : slotB],
                                 bodies.id[inOrder ? slotB : slotA],
                                 toFloat3(bodies.centreOf(slotB, bodies.transform[slotB]) + sum.arm),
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

    [[nodiscard]] SCREE_HD Sum sumOver(u32 first, u32 end) const {
        Sum sum;
        Vec3 arms(0);
        Vec3 normals(0);
        for (u32 pair = first; pair < end; ++pair) {
            if (const u32 place = sweep.contacts.placeOfPair[pair]; place != kNone) {
                const PatchFrame frame(sweep.contacts.packed.load(place));
                const Patch& patch = frame.contact.patch;
                const PerPoint gaps = sweep.separations(frame);
                const float gap = min(min(gaps[0], gaps[1]), min(gaps[2], gaps[3]));
                const float impulse = max(sweep.contacts.stepImpulse[place], 0.0F);
                arms = mad(patch.armB, impulse, arms);
                normals = mad(patch.normal, impulse, normals);
                sum = {select(gap < sum.gap, patch.armB, sum.arm), select(gap < sum.gap, patch.normal, sum.normal),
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
        const PairKey key = pairs.keys[first];
        const u32 end = key.isOfParts() ? endOfRun(first) : first;
        u32 listed = 0;  // A bit for each of the two whose trigger holds the other.
        SCREE_ROLLED
        for (u32 pair = first; pair < end; ++pair) {
            const PartIndices parts = pairs.sortedParts[pair].parts;
            const bool isA = Figure(bodies, key.slotA()).skin(parts.a).isTrigger;
            const bool isB = Figure(bodies, key.slotB()).skin(parts.b).isTrigger;
            const u32 side = isA ? 1 : 2;
            if ((isA || isB) && (listed & side) == 0 && list(key, parts, isA)) {
                listed |= side;
            }
        }
    }

private:
    /// Casts B back along the way that it came.
    [[nodiscard]] SCREE_HD bool list(PairKey key, PartIndices parts, bool isA) const {
        const Vec3 origin = bodies.centreOf(key.slotA(), bodies.transform[key.slotA()]);
        float bound = 0;
        float swing = 0;  // So much of the way back may be due to turning, which the cast leaves out.
        const auto place = [&](u32 slot, u32 index) {
            const Figure figure(bodies, slot);
            const Part part = figure.part(index);
            const Transform transform = bodies.transform[slot];
            bound += length(part.halfExtents());
            swing += length(displacement[slot].angular) * (length(part.centre) + length(part.halfExtents()));
            return figure.place(part, bodies.centreOf(slot, transform) - origin, toQuat(transform.rotation));
        };
        const Convex a = place(key.slotA(), parts.a);
        const Convex b = place(key.slotB(), parts.b);
        const Vec3 back = displacement[key.slotA()].linear - displacement[key.slotB()].linear;
        const CastStop stop = castAtPart(a, b, bound, directionOr(back, {0, 1, 0}), max(length(back) - swing, 0.0F));
        const ContactEvent touch{0,
                                 EventType::TriggerEntered,
                                 bodies.id[isA ? key.slotA() : key.slotB()],
                                 bodies.id[isA ? key.slotB() : key.slotA()],
                                 toFloat3(origin + stop.point),
                                 toFloat3(select(isA, stop.normal, -stop.normal)),
                                 0};
        // One that has only just left is met on the way back too, but it was not outside at the start.
        const bool wasIn = touches.wasThere(touch);
        const bool isIn = stop.startsInside || (stop.distance == 0 ? wasIn : stop.distance < kFar && !wasIn);
        if (isIn) {
            touches.found.append(touch);
        }
        return isIn;
    }
};

}  // namespace scree
