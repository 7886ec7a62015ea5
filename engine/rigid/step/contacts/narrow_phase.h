#pragma once

// The stages that make every pair's manifold at the step's start. Those between convex parts take two stages. Most
// such pairs do not touch, and a warp that mixed them with those that do would spend its time with most lanes idle.

#include "rigid/step/contacts/manifold_merging.h"
#include "rigid/step/refinement/contact_demands.h"

namespace scree {

struct ClearNodes {
    static constexpr const char* kName = "clear nodes";
    ConstraintGraph graph;
    Demand* demands;

    SCREE_HD void operator()(u32 slot) const {
        graph.clearNode(slot, 0);
        demands[slot] = {};
    }
};

struct NarrowPhase : ManifoldStage {
    const Collider* colliders;
    PairArrays oldPairs;
    MaterialTable materials;
    Demand* demands;
    const StepSettings* settings;

    template <class MakeSweptPair>
    SCREE_HD void collide(u32 pair, PairKey key, u32 oldContact, const MakeSweptPair& makeSweptPair) const {
        build(pair, key, motionOverStep(bodies, colliders, key, settings->timestep),
              {oldPairs.contact, oldPairs.impulses}, oldContact, *settings, makeSweptPair);
    }

    /// `margin` is that of the pair's thinner part.
    SCREE_HD void raiseDemands(u32 pair, PairKey key, float margin) const {
        if (graph.edges[pair].colour != kIdle) {
            const ContactDemands contact(bodies, key, prepared[pair], slopFor(margin), *settings);
            contact.raise(demands, motionOverStep(bodies, colliders, key, settings->timestep),
                          [&] { return materials.ofPair(bodies, pairs, pair, key).restitution; });
        }
    }
};

/// For each pair of primitives.
struct BuildManifolds : NarrowPhase {
    static constexpr const char* kName = "build manifolds";

    SCREE_HD void operator()(u32 pair) const {
        if (const PairKey key = pairs.key[pair]; !key.isOfParts()) {
            collide(pair, key, oldPairs.findContact(key, bodies.previousSlot),
                    [](const Collider& a, const Collider& b) { return PrimitiveSweep(a, b); });
            raiseDemands(pair, key, min(colliders[key.slotA()].margin(), colliders[key.slotB()].margin()));
        }
    }
};

/// What the first stage for parts leaves for the second.
struct alignas(16) PartHint {
    Vec3 normal;  ///< Where the search for the separation starts.
    u32 oldContact;
};

struct PartStage : NarrowPhase {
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
            const SweptPair<ConvexPair> swept = sweep.sweptPair(parts.a, parts.b, Vec3(0));
            const Separation apart = swept.roughSeparation();
            // In an overlap, a rough normal may be that of the wrong side.
            hint.normal = select(apart.distance > 0, apart.normal, Vec3(0));
            isNear = apart.distance <= swept.reachAlong(apart.normal);
        }
        leaveIdle(pair, key);
        graph.byColour[pair] = kNone;  // See ManifoldMerger.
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
        collide(pair, key, hints[pair].oldContact, [&](const Collider& a, const Collider& b) {
            return sweepOf(key, a, b).sweptPair(parts.a, parts.b, hints[pair].normal);
        });
    }
};

struct ChooseModels : PartStage {
    static constexpr const char* kName = "choose models";

    SCREE_HD void operator()(u32 i) const {
        if (hasRun(bodies, pairs.key[near[i]])) {
            ManifoldMerger(*this, near[i]).chooseModel([&](u32 slot) { return colliders[slot].rotation; });
        }
    }
};

struct MergeManifolds : PartStage {
    static constexpr const char* kName = "merge manifolds";

    SCREE_HD void operator()(u32 i) const {
        const auto findOldRun = [&] { return oldPairs.findRun(pairs.key[near[i]].before(bodies.previousSlot)); };
        ManifoldMerger(*this, near[i]).merge(oldPairs, findOldRun, settings->warmStartScale);
    }
};

struct RaisePartDemands : PartStage {
    static constexpr const char* kName = "raise part demands";

    SCREE_HD void operator()(u32 i) const { raiseDemands(near[i], pairs.key[near[i]], marginOfParts(near[i])); }
};

}  // namespace scree
