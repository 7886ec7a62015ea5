#pragma once

// Manifolds between convex parts, in two stages. Most pairs do not touch, and a warp that mixed them with those that
// do would spend its time with most lanes idle.

#include "collision/parts.h"
#include "dynamics/manifolds.h"

namespace scree {

/// What the first stage leaves for the second.
struct alignas(16) Lead {
    Vec3 normal;
    u32 oldPlace;
};

struct PartStage : ManifoldStage {
    List<u32> near;  ///< The pairs that are worth a manifold.
    Lead* leads;     ///< By pair.

    [[nodiscard]] SCREE_HD PartMeeting meetingOf(PairKey key, const Collider& a, const Collider& b) const {
        return {{bodies, key.slotA()}, {bodies, key.slotB()}, a, b};
    }
};

/// For each pair of parts: lists it if it was in contact or could come to be, and otherwise leaves it idle.
struct SiftParts : PartStage {
    static constexpr const char* kName = "sift parts";

    SCREE_HD void operator()(u32 pair) const {
        const auto [key, parts] = pairs.sortedParts[pair];
        if (!key.isOfParts()) {
            return;
        }
        const PartMeeting meeting = meetingOf(key, colliders[key.slotA()], colliders[key.slotB()]);
        Lead lead{Vec3(0), oldPlaceOf(pairs.findPrevious<true>(key, bodies.previousSlot, parts))};
        bool isNear = lead.oldPlace != kNone;
        if (isNear) {
            lead.normal = contacts.packed.load(lead.oldPlace).patch.normal;
        } else if (!meeting.isTrigger(parts.a, parts.b)) {
            Meeting<ConvexCouple> encounter = meeting.encounter(parts.a, parts.b, Vec3(0));
            const Separation apart = encounter.separation(encounter.outOfReach());
            lead.normal = apart.normal;
            isNear = apart.distance <= encounter.reachAlong(apart.normal);
        }
        graph.edges[pair] = {key.slotA(), key.slotB(), kIdle, 0, 0, 0};
        if (isNear) {
            leads[pair] = lead;
            near.append(pair);
        }
    }
};

struct BuildPartManifolds : PartStage {
    static constexpr const char* kName = "build part manifolds";
    static constexpr u32 kMinBlocks = 2;

    SCREE_HD void operator()(u32 i) const {
        const u32 pair = near[i];
        const PartPair found = pairs.sortedParts[pair];
        build(pair, found.key, leads[pair].oldPlace, [&](const Collider& a, const Collider& b) {
            return meetingOf(found.key, a, b).encounter(found.parts.a, found.parts.b, leads[pair].normal);
        });
    }
};

}  // namespace scree
