#pragma once

// The stages that recall dormant bodies for an edit, and that make the recalled ones active.

#include "exec/selection.h"
#include "rigid/step/external_forces.h"
#include "rigid/store/saving/saved_pairs.h"

namespace scree {

/// For each body that is about to change or go. A static one stays dormant, but may be holding others up.
struct RecallAround {
    static constexpr const char* kName = "recall around";
    BodyArrays bodies;
    const StepSettings* settings;
    const u32* slots;

    SCREE_HD void operator()(u32 i) const {
        const u32 slot = slots[i];
        if (bodies.shapeData[slot].motion != Motion::Static) {
            return bodies.recall(slot);
        }
        const Aabb bounds = sweptBoundsOf(colliderOf(bodies, slot, *settings));
        bodies.dormant->visitWhere(
            [&](const TreeBox& box) {
                return (box.flags & DormantSet::kSleeps) != 0 && box.overlaps(bounds.low, bounds.high);
            },
            [&](u32 index, u32 other) {
                if (bodies.shapeData[other].motion != Motion::Static) {
                    bodies.dormant->recall(index);
                }
            });
    }
};

/// For each body.
struct RecallInFields {
    static constexpr const char* kName = "recall in fields";
    BodyArrays bodies;
    const ActiveForces* forces;

    SCREE_HD void operator()(u32 slot) const {
        for (u32 i = 0; i < forces->fieldCount && bodies.inverseMass[slot].linear > 0; ++i) {
            if (shareWithin(forces->fields[i].reach, bodies.centreOf(slot, bodies.transform[slot])) > 0) {
                bodies.recall(slot);
            }
        }
    }
};

/// For each of some ids' indices: makes that body active by itself.
struct ActivateBodies {
    static constexpr const char* kName = "activate bodies";
    DormantSet* dormant;
    const u32* indices;
    const u32* members;  ///< If it is not null, `indices` are places in this.

    SCREE_HD void operator()(u32 i) const {
        const u32 index = selectedIndex(members, indices[i]);
        if (const u32 slot = dormant->slotOf(index); slot != kNone) {
            dormant->stopSkipping(slot);
            dormant->bodies[index] = {};
        }
    }
};

/// For each row that a removal has moved.
struct FollowMoves {
    static constexpr const char* kName = "follow moves";
    BodyArrays bodies;
    const RowMove* moves;

    SCREE_HD void operator()(u32 i) const {
        const RowMove move = moves[i];
        bodies.dormant->stopSkipping(move.from);
        if (bodies.isDormant(move.to)) {
            bodies.dormant->bodies[bodies.id[move.to].index].slot = move.to;
        }
    }
};

/// For each recalled cluster.
struct ReadRecalled {
    static constexpr const char* kName = "read recalled";
    const DormantSet* dormant;
    Cluster* recalled;

    SCREE_HD void operator()(u32 i) const { recalled[i] = dormant->clusters[dormant->recalled[i]]; }
};

/// The last step's pairs, and after them some dormant ones, to be merged into one sorted list.
struct PairSources {
    BodyArrays bodies;
    PairArrays last;
    u32 lastCount;
    const u32* chosen;  ///< Places among the dormant pairs, or null for all.

    [[nodiscard]] SCREE_HD const SavedPair& dormantAt(u32 i) const {
        return bodies.dormant->pairs[selectedIndex(chosen, i - lastCount)];
    }

    /// Zero for a dormant pair that no longer counts.
    [[nodiscard]] SCREE_HD PairKey keyAt(u32 i) const {
        if (i < lastCount) {
            return last.key[i];
        }
        const PairKey key = dormantAt(i).key;
        const u32 a = bodies.dormant->slotOf(key.slotA());
        const u32 b = bodies.dormant->slotOf(key.slotB());
        return a == kNone || b == kNone ? PairKey{0} : key.renamed(a, b).before(bodies.previousSlot);
    }
};

/// For each source.
struct KeySources : PairSources {
    static constexpr const char* kName = "key sources";
    PairKey* keys;
    u64* voidCount;

    SCREE_HD void operator()(u32 i) const {
        keys[i] = keyAt(i);
        if (keys[i].bits == 0) {
            tally(*voidCount);
        }
    }
};

/// Two bodies' pairs are all in one source, where they are in the order of their parts, and the sort is stable.
struct SourcesBySlots {
    static constexpr const char* kName = "sort sources";
    using Item = u32;
    const PairKey* keys;

    [[nodiscard]] SCREE_HD static Item input(u32 i) { return i; }
    [[nodiscard]] SCREE_HD u64 key(Item i) const { return keys[i].bits >> PairKey::kChildBits; }
    [[nodiscard]] SCREE_HD static u32 bits() { return 2 * kSlotBits; }
};

/// For each pair of the merged list.
struct GatherPairs : PairSources {
    static constexpr const char* kName = "gather pairs";
    const u32* order;  ///< Null if the sources are in order.
    SavedPair* gathered;

    SCREE_HD void operator()(u32 pair) const {
        const u32 i = selectedIndex(order, pair);
        SavedPair saved = i < lastCount ? SavedPair::of(last, i) : dormantAt(i);
        saved.key = keyAt(i);
        gathered[pair] = saved;
    }
};

}  // namespace scree
