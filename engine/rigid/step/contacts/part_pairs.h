#pragma once

// Finds the pairs in a world that has more than primitives: parts, filters or joints.

#include "collision/part_sweep.h"
#include "rigid/step/contacts/jointed_pairs.h"
#include "rigid/step/contacts/pairs.h"
#include "rigid/step/contacts/work_classes.h"

namespace scree {

/// The key of two bodies. Only body A may have planes or triangles, so of a pair in parts a dynamic body comes second.
SCREE_HD PairKey keyOf(const BodyArrays& bodies, u32 first, u32 second) {
    const bool inParts = bodies.shapeData[first].inParts || bodies.shapeData[second].inParts;
    const auto rankOf = [&](u32 slot) {
        return orderOf(bodies.shapeData[slot].shape, bodies.id[slot].index) |
               (inParts && bodies.inverseMass[slot].linear > 0 ? 1U << 31U : 0);
    };
    const u32 slotA = rankOf(first) < rankOf(second) ? first : second;
    const u32 slotB = slotA == first ? second : first;
    return inParts ? PairKey::ofParts(slotA, slotB) : PairKey::of(slotA, slotB);
}

SCREE_HD PartSweep partSweepOf(const BodyArrays& bodies, const Collider* colliders, PairKey key) {
    return {bodies.shapeOf(key.slotA()), bodies.shapeOf(key.slotB()), loadWide(colliders[key.slotA()]),
            loadWide(colliders[key.slotB()])};
}

/// Whether two bodies can have several pairs.
SCREE_HD bool hasRun(const BodyArrays& bodies, PairKey key) {
    return key.isOfParts() && (bodies.shapeOf(key.slotA()).hasPart(1) || bodies.shapeOf(key.slotB()).hasPart(1));
}

/// Two bodies whose pairs are between parts.
struct alignas(16) PartedCandidate {
    PairKey key;
    u32 workClass;  ///< Of their first parts.
};

/// A pair that needs a manifold.
struct alignas(16) PartTask {
    u32 pair;
    u32 oldContact;
    u32 workClass;
    bool hasRun = false;
};

/// Replaces PrunePairs in such a world. It tests only primitives in full, and lists the rest, so that no warp waits for
/// its one lane that is on a mesh.
struct SiftCandidates {
    static constexpr const char* kName = "sift candidates";

    BodyArrays bodies;
    const Collider* colliders;
    List<PartedCandidate> parted;
    List<PartPair> unsorted;
    JointedPairs jointedPairs;
    List<Candidate> candidates;
    Convoys convoys;

    SCREE_HD void operator()(u32 i) const {
        const auto [first, second] = candidates[i];
        if (areExempt(bodies, jointedPairs, first, second) ||
            !isWanted(bodies.shapeData[first], bodies.shapeData[second])) {
            return;
        }
        const PairKey key = keyOf(bodies, first, second);
        const PartSweep sweep = partSweepOf(bodies, colliders, key);
        if (!couldObbsMeet(sweep.a, sweep.b) || convoys.holdBack(i, {first, second}, sweep.a, sweep.b)) {
            return;
        }
        if (key.isOfParts()) {
            const bool haveParts = sweep.shapeA.hasPart(0) && sweep.shapeB.hasPart(0);  // A compound may be empty.
            if (haveParts && (hasRun(bodies, key) || sweep.couldBoundsTouch())) {
                convoys.keep({first, second}, sweep.a, sweep.b);
                parted.append({key, workClassOf(sweep.shapeA.part(0), sweep.shapeB.part(0))});
            }
            return;
        }
        const SurfaceMaterial materialA = sweep.shapeA.material(0);
        const SurfaceMaterial materialB = sweep.shapeB.material(0);
        if (materialA.accepts(materialB) && materialB.accepts(materialA) &&
            PrimitiveSweep(sweep.a, sweep.b).couldTouch()) {
            convoys.keep({first, second}, sweep.a, sweep.b);
            unsorted.append({key, {0, 0}});
        }
    }

private:
    SCREE_HD static bool isWanted(const BodyShapeData& a, const BodyShapeData& b) {
        return max(a.motion, b.motion) != Motion::Static;
    }
};

SCREE_HD bool couldPartsTouch(const BodyArrays& bodies, const Collider* colliders, PartPair candidate) {
    const auto [key, parts] = candidate;
    const PartSweep sweep = partSweepOf(bodies, colliders, key);
    // Without a dynamic body, only a trigger has any use for a pair.
    const bool isOfUse = bodies.inverseMass[key.slotB()].linear > 0 || sweep.isTrigger(parts.a, parts.b);
    return isOfUse && sweep.allows(parts.a, parts.b) && sweep.sweptPair(parts.a, parts.b, Vec3(0)).couldTouch();
}

/// For each of the listed candidates whose bodies have one part each.
struct PruneSingleParts {
    static constexpr const char* kName = "prune single parts";
    static constexpr bool kIsUneven = true;
    static constexpr u32 kMinBlocks = 4;

    BodyArrays bodies;
    const Collider* colliders;
    const PartedCandidate* parted;
    List<PartPair> unsorted;

    SCREE_HD void operator()(u32 i) const {
        if (const PartPair pair{parted[i].key, {0, 0}};
            !hasRun(bodies, pair.key) && couldPartsTouch(bodies, colliders, pair)) {
            unsorted.append(pair);
        }
    }
};

/// For each of the others: lists the parts whose boxes meet, side by side and in rising order. Two bodies that would
/// keep a thread for long are left to long_runs.h.
struct ListPartCandidates {
    static constexpr const char* kName = "list part candidates";
    static constexpr bool kIsUneven = true;
    static constexpr u32 kMinBlocks = 4;

    BodyArrays bodies;
    const Collider* colliders;
    const PartedCandidate* parted;
    List<PartPair> partCandidates;
    List<PairKey> longRuns;

    SCREE_HD void operator()(u32 i) const {
        constexpr u32 kMostNodes = 16384;
        const PairKey key = parted[i].key;
        if (!hasRun(bodies, key)) {
            // A step that has no stages for parts must overflow, so that it is made again with them.
            if (partCandidates.capacity == 0 && longRuns.capacity == 0) {
                partCandidates.append({key, {0, 0}});
            }
            return;
        }
        const PartSweep sweep = partSweepOf(bodies, colliders, key);
        if (sweep.shapeB.hasPart(1)) {
            return list(key, [&](const auto& visit) {
                u32 nodes = 0;
                sweep.visitOverlapping(
                    {0, sweep.shapeA.nodeCount()}, {0, sweep.shapeB.nodeCount()}, [&] { return ++nodes < kMostNodes; },
                    visit);
                return nodes < kMostNodes;
            });
        }
        const Extent ofB = sweep.sweptExtentOfB();
        list(key, [&](const auto& visit) {
            return sweep.shapeA.listParts(ofB, kMostNodes, [&](u32 partA) { visit(partA, 0); });
        });
    }

private:
    /// The run's length must be known before it is written, so the latest parts wait in registers. Only a run that is
    /// too long for those is walked twice.
    template <class Walk>
    SCREE_HD void list(PairKey key, const Walk& walk) const {
        constexpr u32 kHeld = 24;
        std::array<PartIndices, kHeld> latest{};
        u32 count = 0;
        const bool isWhole = walk([&](u32 partA, u32 partB) {
            SCREE_UNROLL
            for (u32 i = kHeld - 1; i > 0; --i) {
                latest[i] = latest[i - 1];
            }
            latest[0] = {partA, partB};
            ++count;
        });
        if (!isWhole) {
            return longRuns.append(key);
        }
        const u64 first = count == 0 ? 0 : fetchAdd(*partCandidates.size, u64{count});
        if (first + count > partCandidates.capacity) {
            return;
        }
        PartPair* place = partCandidates.items + first;
        if (count > kHeld) {
            walk([&](u32 partA, u32 partB) { *place++ = {key, {partA, partB}}; });
            return;
        }
        SCREE_UNROLL
        for (u32 i = 0; i < kHeld; ++i) {
            if (i < count) {
                place[count - 1 - i] = {key, latest[i]};
            }
        }
    }
};

/// For each part candidate: strikes it out unless the parts themselves could touch.
struct PruneParts {
    static constexpr const char* kName = "prune parts";
    static constexpr bool kIsUneven = true;
    static constexpr u32 kMinBlocks = 4;

    BodyArrays bodies;
    const Collider* colliders;
    List<PartPair> partCandidates;

    SCREE_HD void operator()(u32 i) const {
        if (!couldPartsTouch(bodies, colliders, partCandidates[i])) {
            partCandidates[i].parts.a = kNone;
        }
    }
};

/// For each part candidate. One thread appends all that are left of two bodies, in rising order, and the sort is
/// stable: so the pairs end up ordered by their parts too, though the sort never sees those.
struct GatherPartPairs {
    static constexpr const char* kName = "gather part pairs";

    List<PartPair> partCandidates, unsorted;

    SCREE_HD void operator()(u32 first) const {
        const u64 bodies = partCandidates[first].key.bits;
        if (first > 0 && partCandidates[first - 1].key.bits == bodies) {
            return;
        }
        const u32 count = partCandidates.count().get();
        // In batches, since each append waits for an atomic.
        for (u32 size = kBatch; size == kBatch; first += kBatch) {
            u64 kept = 0;
            for (size = 0; size < min(kBatch, count - first) && partCandidates[first + size].key.bits == bodies;
                 ++size) {
                kept |= partCandidates[first + size].parts.a != kNone ? u64{1} << size : 0;
            }
            for (PartPair* place = unsorted.extend(countBits(kept)); place != nullptr && kept != 0; kept &= kept - 1) {
                *place++ = partCandidates[first + lowestBit(kept)];
            }
        }
    }

private:
    static constexpr u32 kBatch = 64;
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
