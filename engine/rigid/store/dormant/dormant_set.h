#pragma once

// Static bodies, and those that have slept for a while, are dormant: no stage of a step runs over them. Their bounds
// are in a tree that lasts, and their contacts are put aside. A step changes nothing about a sleeping body, so which
// bodies are dormant changes no result, and the host is free to choose by cost.
//
// Bodies that pairs or joints link, but for static ones, form a cluster, which is dormant or active as a whole.
// Whatever may disturb a cluster recalls it. A step that finds a recall halts, and the host makes the cluster active
// before the step runs again.

#include "spatial/box_tree.h"

namespace scree {

struct SavedPair;

struct alignas(8) DormantBody {
    u32 slot = kNone;
    u32 cluster = kNone;  ///< kNone for a body that is active, or has gone.
};

/// A static body is one by itself, with no pairs.
struct Cluster {
    Range members, pairs;
    u32 isRecalled;
};

/// It names bodies by their ids' indices, which a removal does not change. All zeros is an empty one.
struct DormantSet {
    /// The flags of the tree's boxes.
    static constexpr u32 kSeeksPairs = 1;  ///< As GridBox::active.
    static constexpr u32 kSleeps = 2;      ///< It is not static.
    static constexpr u32 kSlotsPerWord = 32;

    DormantBody* bodies;
    Cluster* clusters;
    const u32* members;
    const SavedPair* pairs;  ///< Their keys hold ids' indices too. One counts while both its bodies are dormant.
    /// A bit for each slot that steps leave out. A dormant body that has moved to another slot is not left out, since
    /// only a step brings its `previousSlot` up to date.
    u32* skipped;
    u32 indexCount, wordCount;
    BoxTree tree;
    u32* recalled;  ///< Clusters.
    u64 recalledCount;

    /// The slot of a dormant body, and otherwise kNone.
    [[nodiscard]] SCREE_HD u32 slotOf(u32 index) const {
        return index < indexCount && bodies[index].cluster != kNone ? bodies[index].slot : kNone;
    }

    /// Does nothing to an active body.
    SCREE_HD void recall(u32 index) {
        if (slotOf(index) != kNone) {
            const u32 cluster = bodies[index].cluster;
            if (relaxedLoad(clusters[cluster].isRecalled) == 0 && compareAndSwap(clusters[cluster].isRecalled, 0, 1)) {
                recalled[fetchAdd(recalledCount, u64{1})] = cluster;
            }
        }
    }

    /// The words of `skipped` that one thread scans. A CPU thread passes over many at once, where all are dormant.
    SCREE_HD static u32 wordsInSpan(bool onGpu) { return onGpu ? 1 : 128; }
    SCREE_HD static u32 spansFor(u32 bodyCount, bool onGpu) {
        const u32 slots = wordsInSpan(onGpu) * kSlotsPerWord;
        return (bodyCount + slots - 1) / slots;
    }
    SCREE_HD static Range wordsOf(u32 span, u32 bodyCount) {
        return {span * wordsInSpan(isOnGpu()),
                min((span + 1) * wordsInSpan(isOnGpu()), (bodyCount + kSlotsPerWord - 1) / kSlotsPerWord)};
    }

    /// Calls `visit(word, bits)` for those of the words that have bodies which steps run over.
    template <class Visit>
    SCREE_HD void visitActive(Range words, u32 bodyCount, const Visit& visit) const {
        u32 skippedInAll = words.end <= wordCount ? ~0U : 0;
        for (u32 word = words.begin, end = min(words.end, wordCount); word < end; ++word) {
            skippedInAll &= skipped[word];
        }
        for (u32 word = words.begin; skippedInAll != ~0U && word < words.end; ++word) {
            const u32 present = ~0U >> (kSlotsPerWord - min(bodyCount - word * kSlotsPerWord, u32{kSlotsPerWord}));
            if (const u32 bits = present & ~(word < wordCount ? skipped[word] : 0); bits != 0) {
                visit(word, bits);
            }
        }
    }

    SCREE_HD void stopSkipping(u32 slot) const {
        if (slot / kSlotsPerWord < wordCount) {
            fetchAnd(skipped[slot / kSlotsPerWord], ~(1U << slot % kSlotsPerWord));
        }
    }

    /// Calls `visit(index, slot)` for the dormant bodies whose boxes are `wanted`: see BoxTree::visitWhere.
    template <class Wanted, class Visit>
    SCREE_HD void visitWhere(const Wanted& wanted, const Visit& visit) const {
        if (indexCount > 0) {
            const BoxTree boxes = tree;
            boxes.visitWhere(wanted, [&](u32 index) {
                if (const u32 slot = slotOf(index); slot != kNone) {
                    visit(index, slot);
                }
            });
        }
    }
};

}  // namespace scree
