#pragma once

// Finds the pairs in a world that has more than primitives: parts, filters or joints.

#include "collision/part_sweep.h"
#include "rigid/step/contacts/pairs.h"

namespace scree {

/// Two bodies that a joint keeps from colliding.
struct JointedPair {
    u64 slots;  ///< The lower slot is in the high bits.
    u32 joint;

    SCREE_HD static u64 slotsOf(u32 a, u32 b) { return u64{min(a, b)} << 32U | max(a, b); }
};

struct JointedPairs {
    const JointedPair* sorted;
    u32 count;
    const u32* jointIsBroken;

    [[nodiscard]] SCREE_HD bool covers(u32 a, u32 b) const {
        const u64 wanted = JointedPair::slotsOf(a, b);
        u32 i = count == 0 ? 0 : binarySearch(count, [&](u32 at) { return sorted[at].slots <= wanted; }) + 1;
        for (; i > 0 && sorted[i - 1].slots == wanted; --i) {
            if (jointIsBroken[sorted[i - 1].joint] == 0) {
                return true;
            }
        }
        return false;
    }
};

/// The key of two bodies. Only body A may have planes or triangles, so of a pair in parts a dynamic body comes second.
SCREE_HD PairKey keyOf(const BodyArrays& bodies, const Collider* colliders, u32 first, u32 second) {
    const bool inParts = bodies.shapeData[first].inParts || bodies.shapeData[second].inParts;
    const auto rankOf = [&](u32 slot) {
        return colliders[slot].order | (inParts && bodies.inverseMass[slot].linear > 0 ? 1U << 31U : 0);
    };
    const u32 slotA = rankOf(first) < rankOf(second) ? first : second;
    const u32 slotB = slotA == first ? second : first;
    return inParts ? PairKey::ofParts(slotA, slotB) : PairKey::of(slotA, slotB);
}

/// Replaces PrunePairs in such a world. One thread lists all the parts of two bodies, in rising order, and the sort is
/// stable: so the pairs end up ordered by their parts too, though the sort never sees those.
struct PruneParts {
    static constexpr const char* kName = "prune parts";
    static constexpr u32 kMinBlocks = 2;

    BodyArrays bodies;
    const Collider* colliders;
    List<Candidate> candidates;
    List<PartPair> unsorted;
    JointedPairs jointedPairs;

    SCREE_HD void operator()(u32 i) const {
        const auto [first, second] = candidates[i];
        if (jointedPairs.covers(first, second) || !isWanted(bodies.shapeData[first], bodies.shapeData[second])) {
            return;
        }
        const PairKey key = keyOf(bodies, colliders, first, second);
        const u32 slotA = key.slotA();
        const u32 slotB = key.slotB();
        const PartSweep partSweep{bodies.shapeOf(slotA), bodies.shapeOf(slotB), colliders[slotA], colliders[slotB]};
        if (key.isOfParts()) {
            partSweep.visitNear([&](u32 partA, u32 partB) {
                if (partSweep.couldTouch(partA, partB)) {
                    unsorted.append({key, {partA, partB}});
                }
            });
            return;
        }
        const SurfaceMaterial materialA = partSweep.shapeA.material(0);
        const SurfaceMaterial materialB = partSweep.shapeB.material(0);
        if (materialA.accepts(materialB) && materialB.accepts(materialA) &&
            PrimitiveSweep(partSweep.a, partSweep.b).couldTouch()) {
            unsorted.append({key, {0, 0}});
        }
    }

private:
    /// If neither is dynamic, one is a trigger. It pairs with a kinematic body only if one asks for events.
    SCREE_HD static bool isWanted(const BodyShapeData& a, const BodyShapeData& b) {
        const Motion most = max(a.motion, b.motion);
        return most == Motion::Dynamic || (most == Motion::Kinematic && (a.hasEvents || b.hasEvents));
    }
};

struct PartsBySlots : SlotOrder {
    static constexpr const char* kName = "sort parts";
    using Item = PartPair;

    const PartPair* unsorted;

    [[nodiscard]] SCREE_HD Item input(u32 i) const { return unsorted[i]; }
    [[nodiscard]] SCREE_HD u64 key(const Item& pair) const { return SlotOrder::key(pair.key); }
};

/// For each sorted pair: writes it to the columns.
struct StorePartPairs {
    static constexpr const char* kName = "store part pairs";

    const PartPair* sorted;
    PairArrays pairs;

    SCREE_HD void operator()(u32 pair) const {
        pairs.key[pair] = sorted[pair].key;
        pairs.parts[pair] = sorted[pair].parts;
    }
};

}  // namespace scree
