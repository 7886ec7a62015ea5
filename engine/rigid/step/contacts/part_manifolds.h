#pragma once

// Manifolds between convex parts, in two stages. Most pairs do not touch, and a warp that mixed them with those that
// do would spend its time with most lanes idle.

#include "collision/part_sweep.h"
#include "rigid/step/contacts/manifolds.h"

namespace scree {

/// What the first stage leaves for the second.
struct alignas(16) PartHint {
    Vec3 normal;  ///< Where the search for the separation starts.
    u32 oldContact;
};

struct PartStage : ManifoldStage {
    List<u32> near;   ///< The pairs that need a manifold.
    PartHint* hints;  ///< By pair.

    [[nodiscard]] SCREE_HD PartSweep sweepOf(PairKey key, const Collider& a, const Collider& b) const {
        return {bodies.shapeOf(key.slotA()), bodies.shapeOf(key.slotB()), a, b};
    }
};

/// For each pair of parts: lists it if it was in contact or could come to be, and otherwise leaves it idle.
struct FindNearParts : PartStage {
    static constexpr const char* kName = "find near parts";

    SCREE_HD void operator()(u32 pair) const {
        const PairKey key = pairs.key[pair];
        if (!key.isOfParts()) {
            return;
        }
        const PartIndices parts = pairs.parts[pair];
        const PartSweep sweep = sweepOf(key, colliders[key.slotA()], colliders[key.slotB()]);
        PartHint hint{Vec3(0), oldPairs.findContact<true>(key, bodies.previousSlot, parts)};
        bool isNear = hint.oldContact != kNone;
        if (isNear) {
            hint.normal = oldPairs.contact.load(hint.oldContact).normal;
        } else if (!sweep.isTrigger(parts.a, parts.b)) {
            SweptPair<ConvexPair> swept = sweep.sweptPair(parts.a, parts.b, Vec3(0));
            const Separation apart = swept.separation(swept.outOfReach());
            hint.normal = apart.normal;
            isNear = apart.distance <= swept.reachAlong(apart.normal);
        }
        graph.edges[pair] = {key.slotA(), key.slotB(), kIdle, 0, 0, 0};
        if (isNear) {
            hints[pair] = hint;
            near.append(pair);
        }
    }
};

struct BuildPartManifolds : PartStage {
    static constexpr const char* kName = "build part manifolds";
    static constexpr u32 kMinBlocks = 2;

    SCREE_HD void operator()(u32 i) const {
        const u32 pair = near[i];
        const PairKey key = pairs.key[pair];
        const PartIndices parts = pairs.parts[pair];
        build(pair, key, hints[pair].oldContact, [&](const Collider& a, const Collider& b) {
            return sweepOf(key, a, b).sweptPair(parts.a, parts.b, hints[pair].normal);
        });
    }
};

}  // namespace scree
