#pragma once

// Finds the pairs in a world that has more than plain solids: parts, filters or joints.

#include "collision/pairs.h"
#include "collision/parts.h"

namespace scree {

/// Two bodies that a joint keeps from colliding.
struct Exemption {
    u64 slots;  ///< The lower above the higher.
    u32 joint;

    SCREE_HD static u64 slotsOf(u32 a, u32 b) { return u64{min(a, b)} << 32U | max(a, b); }
};

struct Exemptions {
    const Exemption* sorted;
    u32 count;
    const u32* jointIsBroken;

    [[nodiscard]] SCREE_HD bool covers(u32 a, u32 b) const {
        const u64 wanted = Exemption::slotsOf(a, b);
        u32 i = count == 0 ? 0 : lastNotAbove(count, [&](u32 at) { return sorted[at].slots <= wanted; }) + 1;
        for (; i > 0 && sorted[i - 1].slots == wanted; --i) {
            if (jointIsBroken[sorted[i - 1].joint] == 0) {
                return true;
            }
        }
        return false;
    }
};

/// Takes the place of PrunePairs. One thread lists all the parts of two bodies, in rising order, and the sort is
/// stable: so the pairs end up ordered by their parts too, though the sort never sees those.
struct PruneParts {
    static constexpr const char* kName = "prune parts";
    static constexpr u32 kMinBlocks = 2;

    BodyArrays bodies;
    const Collider* colliders;
    Pairs pairs;
    Exemptions exemptions;

    SCREE_HD void operator()(u32 i) const {
        const auto [first, second] = pairs.candidates[i];
        if (exemptions.covers(first, second) || !isWanted(bodies.surface[first], bodies.surface[second])) {
            return;
        }
        const bool inParts = bodies.surface[first].inParts || bodies.surface[second].inParts;
        const auto rankOf = [&](u32 slot) {
            return colliders[slot].order | (inParts && bodies.inverseMass[slot].linear > 0 ? 1U << 31U : 0);
        };
        const u32 slotA = rankOf(first) < rankOf(second) ? first : second;
        const u32 slotB = slotA == first ? second : first;
        const PartMeeting meeting{{bodies, slotA}, {bodies, slotB}, colliders[slotA], colliders[slotB]};
        if (inParts) {
            meeting.visitNear([&](u32 partA, u32 partB) {
                if (meeting.couldTouch(partA, partB)) {
                    pairs.unsortedParts.append({PairKey::ofParts(slotA, slotB), {partA, partB}});
                }
            });
            return;
        }
        const Skin skinA = meeting.figureA.skin(0);
        const Skin skinB = meeting.figureB.skin(0);
        if (skinA.accepts(skinB) && skinB.accepts(skinA) && Encounter(meeting.a, meeting.b).couldTouch()) {
            pairs.unsortedParts.append({PairKey::of(slotA, slotB), {0, 0}});
        }
    }

private:
    /// If neither is dynamic, one is a trigger. It notices a kinematic body only for the sake of events.
    SCREE_HD static bool isWanted(const Surface& a, const Surface& b) {
        const Motion liveliest = max(a.motion, b.motion);
        return liveliest == Motion::Dynamic || (liveliest == Motion::Kinematic && (a.hasEvents || b.hasEvents));
    }
};

struct PartsBySlots : SlotOrder {
    static constexpr const char* kName = "sort parts";
    using Item = PartPair;

    const PartPair* unsorted;

    [[nodiscard]] SCREE_HD Item input(u32 i) const { return unsorted[i]; }
    [[nodiscard]] SCREE_HD u64 key(const Item& pair) const { return SlotOrder::key(pair.key); }
};

/// For each sorted pair: puts its key where the stages that know nothing of parts look for it.
struct TakeKeys {
    static constexpr const char* kName = "take keys";

    Pairs pairs;

    SCREE_HD void operator()(u32 pair) const { pairs.keys[pair] = pairs.sortedParts[pair].key; }
};

}  // namespace scree
