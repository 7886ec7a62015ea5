#pragma once

// Two bodies can touch in millions of parts, as a slab does on a fine terrain. One thread would take seconds to list
// those, which a display's watchdog does not allow. So many threads list them in any order, and a sort restores it.

#include "rigid/step/contacts/part_pairs.h"
#include "scree/shapes.h"

namespace scree {

/// For each slice of each long run. The slices divide the tree of A, unless that is small and that of B larger.
struct ListLongRuns {
    static constexpr const char* kName = "list long runs";
    static constexpr u32 kMinBlocks = 4;
    static constexpr u32 kThreads = 16384;

    BodyArrays bodies;
    const Collider* colliders;
    List<PairKey> longRuns;
    List<PartPair> partCandidates;

    SCREE_HD void operator()(u32 thread) const {
        constexpr u32 kSlices = 2048;
        const u32 slice = thread % kSlices;
        SCREE_ROLLED
        for (u32 run = thread / kSlices; run < longRuns.count().get(); run += kThreads / kSlices) {
            const PairKey key = longRuns[run];
            const PartSweep sweep = partSweepOf(bodies, colliders, key);
            const u32 ofA = sweep.shapeA.nodeCount();
            const u32 ofB = sweep.shapeB.nodeCount();
            const bool slicesA = ofA >= min(ofB, kSlices);
            const u32 nodes = slicesA ? ofA : ofB;
            const u32 width = nodes / kSlices + 1;
            const Range sliced{slice * width, min((slice + 1) * width, nodes)};
            sweep.visitOverlapping(
                slicesA ? sliced : Range{0, ofA}, slicesA ? Range{0, ofB} : sliced,
                [&] { return relaxedLoad(*partCandidates.size) <= kMaxCandidates; },
                [&](u32 partA, u32 partB) {
                    partCandidates.append({key, {partA, partB}});
                });
        }
    }
};

/// Replaces GatherPartPairs in a world with long runs.
struct KeepPartPairs {
    static constexpr const char* kName = "keep part pairs";

    List<PartPair> partCandidates, unsorted;

    SCREE_HD void operator()(u32 i) const {
        if (const PartPair pair = partCandidates[i]; pair.parts.a != kNone) {
            unsorted.append(pair);
        }
    }
};

/// The sort by slots comes after this one, and is stable.
struct PairsByParts {
    static constexpr const char* kName = "sort long runs";
    static constexpr u32 kPartBits = 23;
    static_assert(kMaxShapeParts <= 1U << kPartBits);
    using Item = PartPair;

    const PartPair* unsorted;

    [[nodiscard]] SCREE_HD Item input(u32 i) const { return unsorted[i]; }
    [[nodiscard]] SCREE_HD u64 key(const Item& pair) const { return u64{pair.parts.a} << kPartBits | pair.parts.b; }
    [[nodiscard]] SCREE_HD u32 bits() const { return 2 * kPartBits; }
};

}  // namespace scree
