#pragma once

// The pairs that could touch, kept sorted from step to step. A pair that was there in the last step finds its
// contact by binary search, and warm starts from it.

#include "collision/packed_direction.h"
#include "collision/swept_pair.h"
#include "exec/sort_job.h"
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
    /// Along which the two parts were last found to be farthest apart. The next search starts there, also for the many
    /// triangles whose own contact was merged, turned or left out.
    PackedDirection* axis = column<PackedDirection>(kStepped | kOptional);
    /// The index of the pair's contact in the two columns below, or kNone.
    u32* contactOfPair = column<u32>(kStepped);
    // The rest are in the order of the sweeps.
    Tiled<CachedContact> contact{column<CachedContact>(kStepped)};
    Tiled<Impulses> impulses{column<Impulses>(kStepped)};
    Vec3* rolling = column<Vec3>(kStepped | kOptional);

    Count count{};

    /// The index of a pair, or kNone. It is quicker if that is near the `hint`.
    template <bool kOfParts = false>
    [[nodiscard]] SCREE_HD u32 find(PairKey pair, PartIndices indices = {}, u32 hint = kNone) const {
        const u64 wantedParts = indices.order();
        const auto partsAt = [&](u32 i) { return kOfParts ? parts[i].order() : 0; };
        const u32 found =
            countWhere(pair, hint,
                       [&](u32 i) {
                           return key[i].bits < pair.bits || (key[i].bits == pair.bits && partsAt(i) <= wantedParts);
                       }) -
            1;
        return found != kNone && key[found].bits == pair.bits && partsAt(found) == wantedParts ? found : kNone;
    }

    /// The index that these pairs, which are the last step's, have for a pair of this step. Or kNone.
    [[nodiscard]] SCREE_HD u32 findBefore(const PairArrays& next, u32 pair, const u32* previousSlot) const {
        const PairKey wanted = next.key[pair].before(previousSlot);
        return wanted.isOfParts() ? find<true>(wanted, next.parts[pair], pair) : find(wanted, {}, pair);
    }

    /// `pair` may be kNone.
    [[nodiscard]] SCREE_HD u32 contactOf(u32 pair) const { return pair == kNone ? kNone : contactOfPair[pair]; }

    /// The pairs between two bodies' parts lie together. These are the ones with this key, if any.
    [[nodiscard]] SCREE_HD Range findRun(PairKey pair, u32 hint = kNone) const {
        const u32 begin = countWhere(pair, hint, [&](u32 i) { return key[i].bits < pair.bits; });
        return {begin, countWhere(pair, begin, [&](u32 i) { return key[i].bits <= pair.bits; })};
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

private:
    /// The pairs for which `isBefore` holds. Those must be all with keys below this one, and none with keys above.
    template <class IsBefore>
    [[nodiscard]] SCREE_HD u32 countWhere(PairKey pair, u32 hint, const IsBefore& isBefore) const {
        constexpr u32 kAround = 32;
        const u32 size = count.get();
        Range among{0, size};
        if (hint < size) {
            const Range near{hint - min(hint, kAround), min(hint + kAround, size)};
            const u64 first = key[near.begin].bits;
            const u64 last = key[near.end - 1].bits;
            among = (first < pair.bits || near.begin == 0) && (pair.bits < last || near.end == size) ? near : among;
        }
        return among.begin + binarySearch(among.size() + 1, [&](u32 i) { return isBefore(among.begin + i - 1); });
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
