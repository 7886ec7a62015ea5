#pragma once

// The stages that a step has once some bodies are dormant. They list the bodies that it runs over: the active ones, and
// the dormant ones that those may meet, which take part as fixed bodies.

#include "exec/selection.h"
#include "rigid/step/contacts/pairs.h"
#include "rigid/step/solver/joint.h"
#include "spatial/grid_pairs.h"

namespace scree {

/// For each span of DormantSet::skipped.
struct ListActiveBodies {
    static constexpr const char* kName = "list active bodies";
    BodyArrays bodies;
    List<u32> active;
    u32* isListed;  ///< A bit for each slot.

    SCREE_HD void operator()(u32 span) const {
        const Range words = DormantSet::wordsOf(span, bodies.count.get());
        for (u32* word = isListed + words.begin; word != isListed + words.end; ++word) {
            *word = 0;
        }
        bodies.dormant->visitActive(words, bodies.count.get(), [&](u32 word, u32 bits) {
            isListed[word] = bits;
            for (u32* next = active.extend(countBits(bits)); bits != 0; bits &= bits - 1) {
                *next++ = word * DormantSet::kSlotsPerWord + lowestBit(bits);
            }
        });
    }
};

struct CopyCount {
    static constexpr const char* kName = "copy count";
    const u64* from;
    u64* to;

    SCREE_HD void operator()() const { *to = *from; }
};

struct EnlistingStage {
    BodyArrays bodies;
    const StepSettings* settings;
    List<u32> listed;  ///< It begins with the active bodies.
    u32* isListed;
    Collider* colliders;
    ExternalAcceleration* accelerations;  ///< Null if the step has none.

    SCREE_HD void enlist(u32 slot) const {
        if (claimBit(isListed, slot)) {
            listed[static_cast<u32>(fetchAdd(*listed.size, u64{1}))] = slot;
            colliders[slot] = colliderOf(bodies, slot, *settings);
            if (accelerations != nullptr) {
                accelerations[slot] = {ownGravityOf(bodies, slot, *settings), 0, Vec3(0), 0};
            }
        }
    }
};

/// For each box of the grid.
struct PairWithDormant : EnlistingStage {
    static constexpr const char* kName = "pair with dormant";
    const GridBox* boxes;
    List<Candidate> candidates;

    SCREE_HD void operator()(u32 place) const {
        const GridBox box = boxes[place];
        bodies.dormant->visitWhere(
            [&](const TreeBox& other) {
                return (box.active != 0 || (other.flags & DormantSet::kSeeksPairs) != 0) &&
                       other.overlaps(box.low, box.high);
            },
            [&](u32 /*index*/, u32 slot) {
                enlist(slot);
                candidates.append({box.item, slot});
            });
    }
};

/// For each joint that has an active body. The other may be static, or dormant behind a break.
struct EnlistJointEnds : EnlistingStage {
    static constexpr const char* kName = "enlist joint ends";
    Joints joints;

    SCREE_HD void operator()(u32 index) const {
        joints.byEntry[index].forBodies([&](u32 slot) { enlist(slot); });
    }
};

/// For each pair: recalls a sleeping body that an active one may touch, which halts the step.
struct RecallPaired {
    static constexpr const char* kName = "recall paired";
    BodyArrays bodies;
    const PairKey* keys;
    u64* recalls;

    SCREE_HD void operator()(u32 pair) const {
        const auto recall = [&](u32 slot) {
            if (bodies.shapeData[slot].motion != Motion::Static && bodies.isDormant(slot)) {
                bodies.recall(slot);
                fetchOr(*recalls, u64{1});
            }
        };
        recall(keys[pair].slotA());
        recall(keys[pair].slotB());
    }
};

}  // namespace scree
