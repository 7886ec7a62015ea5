#pragma once

// The pairs that could touch, kept sorted from step to step. A pair that was there last step inherits its contact;
// one that is not generated again is dead, and goes with the old list.

#include "collision/encounter.h"
#include "collision/grid_pairs.h"

namespace scree {

/// The slots of bodies A and B, with room below them for the index of a child shape or a triangle.
struct PairKey {
    static constexpr u32 kChildBits = 64 - 2 * kSlotBits;
    u64 bits;

    SCREE_HD static PairKey of(u32 slotA, u32 slotB) { return {(u64{slotA} << kSlotBits | slotB) << kChildBits}; }
    [[nodiscard]] SCREE_HD u32 slotA() const { return static_cast<u32>(bits >> (kSlotBits + kChildBits)); }
    [[nodiscard]] SCREE_HD u32 slotB() const { return static_cast<u32>(bits >> kChildBits) & kSlotMask; }
};

struct Pairs {
    List<Candidate> candidates;
    List<PairKey> unsorted;
    PairKey* sortScratch;
    PairKey* keys;
    PairKey* previousKeys;
    const u64* previousCount;

    [[nodiscard]] SCREE_HD Count count() const { return unsorted.count(); }

    /// The pair's index in last step's list, or kNone.
    [[nodiscard]] SCREE_HD u32 findPrevious(PairKey key, const u32* previousSlot) const {
        const u32 a = previousSlot[key.slotA()];
        const u32 b = previousSlot[key.slotB()];
        auto size = static_cast<u32>(*previousCount);
        if (a == kNone || b == kNone || size == 0) {
            return kNone;
        }
        const u64 wanted = PairKey::of(a, b).bits;
        u32 first = 0;
        while (size > 1) {
            const u32 half = size / 2;
            first += previousKeys[first + half].bits <= wanted ? half : 0;
            size -= half;
        }
        return previousKeys[first].bits == wanted ? first : kNone;
    }
};

/// For each candidate: keeps it if the shapes themselves could touch.
struct PrunePairs {
    static constexpr const char* kName = "prune pairs";
    const Collider* colliders;
    Pairs pairs;

    SCREE_HD void operator()(u32 i) const {
        const Candidate candidate = pairs.candidates[i];
        const bool inOrder = colliders[candidate.first].order < colliders[candidate.second].order;
        const u32 slotA = inOrder ? candidate.first : candidate.second;
        const u32 slotB = inOrder ? candidate.second : candidate.first;
        const Collider a = colliders[slotA];
        const Collider b = colliders[slotB];
        if (Encounter(a, b).couldTouch()) {
            pairs.unsorted.append(PairKey::of(slotA, slotB));
        }
    }
};

struct PairsBySlots {
    static constexpr const char* kName = "sort pairs";
    using Item = PairKey;
    const PairKey* unsorted;
    Count bodies;

    [[nodiscard]] SCREE_HD Item input(u32 i) const { return unsorted[i]; }
    [[nodiscard]] SCREE_HD u64 key(Item pair) const { return u64{pair.slotA()} << slotBits() | pair.slotB(); }
    [[nodiscard]] SCREE_HD u32 bits() const { return 2 * slotBits(); }
    [[nodiscard]] SCREE_HD u32 slotBits() const { return bitWidth(greater(bodies.get(), 1U) - 1); }
};

}  // namespace scree
