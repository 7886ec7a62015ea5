#pragma once

// The pairs that could touch, kept sorted from step to step. A pair that was there in the last step finds its
// contact by binary search, and warm starts from it.

#include "collision/swept_pair.h"
#include "rigid/step/contacts/contact.h"
#include "rigid/step/contacts/convoys.h"
#include "rigid/step/contacts/swept_obb.h"

namespace scree {

/// The slots of bodies A and B. The lowest bit marks a pair between parts, of which two bodies can have many.
struct PairKey {
    static constexpr u32 kChildBits = 64 - 2 * kSlotBits;
    u64 bits;

    SCREE_HD static PairKey of(u32 slotA, u32 slotB) { return {(u64{slotA} << kSlotBits | slotB) << kChildBits}; }
    SCREE_HD static PairKey ofParts(u32 slotA, u32 slotB) { return {of(slotA, slotB).bits | 1U}; }

    [[nodiscard]] SCREE_HD bool isOfParts() const { return (bits & 1U) != 0; }
    [[nodiscard]] SCREE_HD u32 slotA() const { return static_cast<u32>(bits >> (kSlotBits + kChildBits)); }
    [[nodiscard]] SCREE_HD u32 slotB() const { return static_cast<u32>(bits >> kChildBits) & kSlotMask; }

    /// The key that the same two bodies had in the last step. If one is new, it is a key that no pair has.
    [[nodiscard]] SCREE_HD PairKey before(const u32* previousSlot) const {
        const u32 a = previousSlot[slotA()];
        const u32 b = previousSlot[slotB()];
        return a == kNone || b == kNone ? PairKey{0} : renamed(a, b);
    }
    /// The key of the same kind with other numbers for its bodies.
    [[nodiscard]] SCREE_HD PairKey renamed(u32 a, u32 b) const { return {of(a, b).bits | (bits & 1U)}; }
};

struct alignas(8) PartIndices {
    u32 a, b;

    [[nodiscard]] SCREE_HD u64 order() const { return u64{a} << 32U | b; }
};

struct alignas(16) PartPair {
    PairKey key;
    PartIndices parts;
};

/// The sorted pairs of one step.
struct PairArrays : ColumnSet {
    PairKey* key = column<PairKey>(kStepped);
    PartIndices* parts = column<PartIndices>(kStepped | kOptional);
    /// The index of the pair's contact in the two columns below, or kNone.
    u32* contactOfPair = column<u32>(kStepped);
    // The rest are in the order of the sweeps.
    Tiled<CachedContact> contact{column<CachedContact>(kStepped)};
    Tiled<Impulses> impulses{column<Impulses>(kStepped)};
    Rolling* rolling = column<Rolling>(kStepped | kOptional);

    Count count{};

    /// The index of a pair, or kNone.
    template <bool kOfParts = false>
    [[nodiscard]] SCREE_HD u32 find(PairKey pair, PartIndices indices = {}) const {
        const u32 size = count.get();
        if (size == 0) {
            return kNone;
        }
        const u64 wantedParts = indices.order();
        const auto partsAt = [&](u32 i) { return kOfParts ? parts[i].order() : 0; };
        const u32 found = binarySearch(size, [&](u32 i) {
            return key[i].bits < pair.bits || (key[i].bits == pair.bits && partsAt(i) <= wantedParts);
        });
        return key[found].bits == pair.bits && partsAt(found) == wantedParts ? found : kNone;
    }

    /// The index of the contact that these pairs, which are the last step's, have for a pair of this step. Or kNone.
    template <bool kOfParts = false>
    [[nodiscard]] SCREE_HD u32 findContact(PairKey pair, const u32* previousSlot, PartIndices indices = {}) const {
        const u32 found = find<kOfParts>(pair.before(previousSlot), indices);
        return found == kNone ? kNone : contactOfPair[found];
    }

    /// The same for a pair of either kind, by its index among `next`.
    [[nodiscard]] SCREE_HD u32 findContactOf(const PairArrays& next, u32 pair, const u32* previousSlot) const {
        const PairKey wanted = next.key[pair];
        return wanted.isOfParts() ? findContact<true>(wanted, previousSlot, next.parts[pair])
                                  : findContact(wanted, previousSlot);
    }

    /// The pairs between two bodies' parts lie together. These are the ones with this key, if any.
    [[nodiscard]] SCREE_HD Range findRun(PairKey pair) const {
        const u32 size = count.get();
        const auto firstFrom = [&](u64 bits) {
            return size == 0 || key[0].bits >= bits ? 0
                                                    : binarySearch(size, [&](u32 i) { return key[i].bits < bits; }) + 1;
        };
        return {firstFrom(pair.bits), firstFrom(pair.bits + 1)};
    }

    /// Most runs are short, and then stepping along the list is quicker than a search.
    [[nodiscard]] SCREE_HD u32 startOfRun(u32 pair) const {
        constexpr u32 kShort = 32;
        if (pair >= kShort && key[pair - kShort].bits == key[pair].bits) {
            return findRun(key[pair]).begin;
        }
        u32 start = pair;
        while (start > 0 && key[start - 1].bits == key[pair].bits) {
            --start;
        }
        return start;
    }

    [[nodiscard]] SCREE_HD u32 endOfRun(u32 pair) const {
        u32 end = pair + 1;
        while (end < count.get() && key[end].bits == key[pair].bits) {
            ++end;
        }
        return end;
    }
};

/// For each candidate: keeps it if the shapes themselves could touch.
struct PrunePairs {
    static constexpr const char* kName = "prune pairs";
    const Collider* colliders;
    List<PairKey> unsorted;
    List<Candidate> candidates;
    Convoys convoys;

    SCREE_HD void operator()(u32 i) const {
        const Candidate candidate = candidates[i];
        const bool inOrder = colliders[candidate.first].order < colliders[candidate.second].order;
        const u32 slotA = inOrder ? candidate.first : candidate.second;
        const u32 slotB = inOrder ? candidate.second : candidate.first;
        const Collider a = colliders[slotA];
        const Collider b = colliders[slotB];
        if (couldObbsMeet(a, b) && !convoys.holdBack(i, candidate, a, b) && PrimitiveSweep(a, b).couldTouch()) {
            convoys.keep(candidate, a, b);
            unsorted.append(PairKey::of(slotA, slotB));
        }
    }
};

struct SlotOrder {
    Count bodies;

    [[nodiscard]] SCREE_HD u64 key(PairKey pair) const { return u64{pair.slotA()} << slotBits() | pair.slotB(); }
    [[nodiscard]] SCREE_HD u32 bits() const { return 2 * slotBits(); }
    [[nodiscard]] SCREE_HD u32 slotBits() const { return bitWidth(max(bodies.get(), 1U) - 1); }
};

struct PairsBySlots : SlotOrder {
    static constexpr const char* kName = "sort pairs";
    using Item = PairKey;

    const PairKey* unsorted;

    [[nodiscard]] SCREE_HD Item input(u32 i) const { return unsorted[i]; }
};

}  // namespace scree
