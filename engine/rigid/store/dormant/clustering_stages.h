#pragma once

// The stages that make a new DormantSet, in their order. They run straight after a step, so each body is in the slot
// that the last pairs know it by.

#include "rigid/step/islands.h"
#include "rigid/step/refinement/joint_graph.h"
#include "rigid/store/saving/saved_pairs.h"

namespace scree {

struct ClusterLink {
    u32 parent;
    u32 isUnsettled;  ///< In a root: some body of the cluster is.
};

struct ClusteringStage {
    BodyArrays bodies;
    const StepSettings* settings;
    UnionFind<ClusterLink> sets;

    [[nodiscard]] SCREE_HD bool isFixed(u32 slot) const {
        return slot == kNone || bodies.shapeData[slot].motion == Motion::Static;
    }
    SCREE_HD void join(u32 a, u32 b) const {
        if (!isFixed(a) && !isFixed(b)) {
            sets.join(a, b);
        }
    }
};

struct BeginClusters : ClusteringStage {
    static constexpr const char* kName = "begin clusters";

    SCREE_HD void operator()(u32 slot) const { sets.links[slot] = {slot, 0}; }
};

struct JoinPaired : ClusteringStage {
    static constexpr const char* kName = "join paired";
    const SavedPair* pairs;

    SCREE_HD void operator()(u32 pair) const { join(pairs[pair].key.slotA(), pairs[pair].key.slotB()); }
};

/// For each body. An old cluster's pairs without a contact have not been kept, but they still link it.
struct JoinOldClusters : ClusteringStage {
    static constexpr const char* kName = "join old clusters";

    SCREE_HD void operator()(u32 slot) const {
        if (bodies.isDormant(slot)) {
            const DormantSet& old = *bodies.dormant;
            const Cluster& cluster = old.clusters[old.bodies[bodies.id[slot].index].cluster];
            join(slot, old.slotOf(old.members[cluster.members.begin]));
        }
    }
};

/// For each joint, and then each coupling. A direct mechanism is stepped as a whole, even where it has broken.
struct JoinMechanisms : ClusteringStage {
    static constexpr const char* kName = "join mechanisms";
    Joints joints;
    JointGraph mechanisms;
    u32 jointCount;

    SCREE_HD void operator()(u32 index) const {
        if (index >= jointCount) {
            const Coupling& coupling = mechanisms.couplings[index - jointCount];
            joinTo(joints.slotOf(coupling), joints.byEntry[coupling.jointA]);
            joinTo(joints.slotOf(coupling), joints.byEntry[coupling.jointB]);
            return;
        }
        const Joint& joint = joints.byEntry[index];
        joint.forOwnNodes([&](const JointEnd& end) { join(end.slot, mechanisms.leaderOf(joint, end)); });
        if (joints.holds(joint) || joint.mechanism.isDirect != 0) {
            join(joint.a.slot, joint.b.slot);
        }
    }

private:
    SCREE_HD void joinTo(u32 slot, const Joint& joint) const {
        join(slot, joint.a.slot);
        join(slot, joint.b.slot);
    }
};

/// For each body.
struct PollClusters : ClusteringStage {
    static constexpr const char* kName = "poll clusters";

    SCREE_HD void operator()(u32 slot) const {
        if (!isFixed(slot) && !bodies.sleepTimer[slot].isSettled(settings->stepsToSleep)) {
            relaxedStore(sets.links[sets.rootOf(slot)].isUnsettled, 1U);
        }
    }
};

struct ClusterCounts {
    u64 activeBodies, activePairs, droppedPairs;
};

/// Keys sort what stays active first, then the clusters by their roots' slots, and last the pairs that are dropped.
struct KeyingStage : ClusteringStage {
    static constexpr u32 kActive = 0;
    static constexpr u32 kDropped = kMaxBodies + 1;
    static constexpr u32 kKeyBits = kSlotBits + 1;

    u32* keys;
    ClusterCounts* counts;

    [[nodiscard]] SCREE_HD u32 keyOf(u32 slot) const {
        const u32 root = sets.rootOf(slot);
        return sets.links[root].isUnsettled != 0 ? kActive : root + 1;
    }
};

struct KeyBodies : KeyingStage {
    static constexpr const char* kName = "key bodies";

    SCREE_HD void operator()(u32 slot) const {
        keys[slot] = keyOf(slot);
        if (keys[slot] == kActive) {
            tally(counts->activeBodies);
        }
    }
};

/// A dormant pair is of use only for its contact, or to tell what is in a trigger.
struct KeyPairs : KeyingStage {
    static constexpr const char* kName = "key pairs";
    const SavedPair* pairs;

    SCREE_HD void operator()(u32 pair) const {
        const SavedPair& saved = pairs[pair];
        const u32 a = saved.key.slotA();
        const u32 b = saved.key.slotB();
        const u32 key = keyOf(isFixed(a) ? b : a);
        const bool isTrigger = saved.key.isOfParts() && (bodies.shapeOf(a).material(saved.parts.a).isTrigger ||
                                                         bodies.shapeOf(b).material(saved.parts.b).isTrigger);
        keys[pair] = key == kActive || saved.hasContact() || isTrigger ? key : kDropped;
        if (keys[pair] == kActive) {
            tally(counts->activePairs);
        }
        if (keys[pair] == kDropped) {
            tally(counts->droppedPairs);
        }
    }
};

/// Bodies or pairs in the order of their keys.
struct SortedByCluster {
    const u32 *keys, *order;
    Range dormant;  ///< The part of `order` that goes into the set.

    [[nodiscard]] SCREE_HD u32 at(u32 i) const { return order[dormant.begin + i]; }
    [[nodiscard]] SCREE_HD u32 clusterAt(u32 i) const { return keys[at(i)] - 1; }

    /// Sets the ends of a cluster's range that element `i` is at.
    SCREE_HD void bound(u32 i, Range& range) const {
        if (i == 0 || clusterAt(i - 1) != clusterAt(i)) {
            range.begin = i;
        }
        if (i + 1 == dormant.size() || clusterAt(i + 1) != clusterAt(i)) {
            range.end = i + 1;
        }
    }
};

/// For each id's index.
struct ClearDormantBodies {
    static constexpr const char* kName = "clear dormant bodies";
    DormantBody* bodies;

    SCREE_HD void operator()(u32 index) const { bodies[index] = {}; }
};

/// For each body that becomes dormant. The clusters and the words of `set.skipped` must be zeros.
struct StoreDormantBodies {
    static constexpr const char* kName = "store dormant bodies";
    BodyArrays bodies;
    const StepSettings* settings;
    SortedByCluster sorted;
    DormantSet set;
    u32* members;
    TreeBox* boxes;

    SCREE_HD void operator()(u32 i) const {
        const u32 slot = sorted.at(i);
        const u32 index = bodies.id[slot].index;
        const BodyShapeData shapeData = bodies.shapeData[slot];
        const Aabb bounds = sweptBoundsOf(colliderOf(bodies, slot, *settings));
        members[i] = index;
        set.bodies[index] = {slot, sorted.clusterAt(i)};
        sorted.bound(i, set.clusters[sorted.clusterAt(i)].members);
        fetchOr(set.skipped[slot / DormantSet::kSlotsPerWord], 1U << slot % DormantSet::kSlotsPerWord);
        boxes[i] = {bounds.low, index, bounds.high,
                    (shapeData.seeksPairs() ? DormantSet::kSeeksPairs : 0) |
                        (shapeData.motion == Motion::Static ? 0 : DormantSet::kSleeps)};
    }
};

/// For each pair that is not dropped: puts it back among the last step's, or into the set.
struct StorePairs {
    static constexpr const char* kName = "store pairs";
    RestorePairs last;
    const BodyId* ids;
    SortedByCluster sorted;
    Cluster* clusters;
    SavedPair* dormantPairs;

    SCREE_HD void operator()(u32 place) const {
        SavedPair pair = last.saved[sorted.order[place]];
        if (place < sorted.dormant.begin) {
            return last.restore(place, pair);
        }
        const u32 i = place - sorted.dormant.begin;
        pair.key = pair.key.renamed(ids[pair.key.slotA()].index, ids[pair.key.slotB()].index);
        dormantPairs[i] = pair;
        sorted.bound(i, clusters[sorted.clusterAt(i)].pairs);
    }
};

}  // namespace scree
