#pragma once

// The narrow phase between convex parts. It is cut into several stages, each of which fits the instruction cache and
// leaves registers for more warps.

#include "rigid/step/contacts/manifold_merging.h"
#include "rigid/step/contacts/narrow_phase.h"
#include "rigid/step/contacts/part_pairs.h"

namespace scree {

/// For each pair: its task. Those with no work are sorted past the count.
struct ClassifyParts : NarrowPhase {
    static constexpr const char* kName = "classify parts";
    PartTask* tasks;
    u64* taskCount;

    SCREE_HD void operator()(u32 pair) const {
        tasks[pair] = {pair, kNone, kLastWorkClass};
        const PairKey key = pairs.key[pair];
        if (!key.isOfParts() || hasSlept(key)) {
            return;
        }
        const PartIndices parts = pairs.parts[pair];
        const PartSweep sweep = partSweepOf(bodies, colliders, key);
        if (sweep.isTrigger(parts.a, parts.b)) {
            return leaveIdle(pair, key);
        }
        const float slop = slopFor(min(sweep.a.margin(), sweep.b.margin()));
        const bool isMoving = length(sweep.a.travel - sweep.b.travel) > tolerance::kAxisBiasShare * slop;
        const bool isSlow = isMoving || !pairs.axis[pair].isSet();
        tasks[pair] = {pair, lastContactOf(pair),
                       workClassOf(sweep.shapeA.part(parts.a), sweep.shapeB.part(parts.b), isSlow),
                       hasRun(bodies, key)};
        tally(*taskCount);
    }
};

struct PartTaskStage : NarrowPhase {
    const PartTask* tasks;
    Arrival* arrivals;  ///< By task.
    bool ofRuns;        ///< It takes the tasks whose bodies may have several pairs, or else the others.

    static constexpr bool kRunsBesideOthers = true;

    [[nodiscard]] SCREE_HD Midstep midstepOf(u32 pair) const {
        return Midstep(motionOverStep(bodies, colliders, pairs.key[pair], settings->timestep));
    }

    [[nodiscard]] SCREE_HD SweptPair<ConvexPair> sweptPair(u32 pair, const Midstep& at, Vec3 guess) const {
        const PairKey key = pairs.key[pair];
        const PartIndices parts = pairs.parts[pair];
        const PartSweep sweep{bodies.shapeOf(key.slotA()), bodies.shapeOf(key.slotB()), at.a, at.b};
        return sweep.sweptPair(parts.a, parts.b, guess);
    }

    [[nodiscard]] SCREE_HD SweptPair<ConvexPair> resumed(u32 task, const Midstep& at) const {
        SweptPair<ConvexPair> swept = sweptPair(tasks[task].pair, at, Vec3(0));
        swept.resume(at.nudge, arrivals[task]);
        return swept;
    }
};

/// For each task: where the parts meet, and their separation there.
struct SeparateParts : PartTaskStage {
    static constexpr const char* kName = "separate parts";
    static constexpr bool kIsUneven = true;

    SCREE_HD void operator()(u32 i) const {
        if (tasks[i].hasRun != ofRuns) {
            return;
        }
        const u32 pair = tasks[i].pair;
        const Midstep midstep = midstepOf(pair);
        const Arrival arrival = sweptPair(pair, midstep, pairs.axis[pair].unpacked()).approach(midstep.nudge);
        arrivals[i] = arrival;
        pairs.axis[pair] = PackedDirection::of(arrival.apart.normal);
    }
};

/// For each task: its normal, turned from inner edges and seams.
struct SettleParts : PartTaskStage {
    static constexpr const char* kName = "settle parts";
    static constexpr u32 kMinBlocks = 4;

    SCREE_HD void operator()(u32 i) const {
        const PartTask task = tasks[i];
        if (task.hasRun != ofRuns) {
            return;
        }
        const bool wasLoaded = task.oldContact != kNone && totalOf(oldPairs.impulses.load(task.oldContact).normal) > 0;
        arrivals[i] = resumed(i, midstepOf(task.pair)).settle(arrivals[i], wasLoaded);
    }
};

/// For each task: its manifold.
struct BuildPartManifolds : PartTaskStage {
    static constexpr const char* kName = "build part manifolds";

    SCREE_HD void operator()(u32 i) const {
        const PartTask task = tasks[i];
        if (task.hasRun != ofRuns) {
            return;
        }
        const PairKey key = pairs.key[task.pair];
        const auto collide = [&](const Midstep& at, const PreviousPoints& previous) {
            return resumed(i, at).manifoldAt(arrivals[i], previous);
        };
        store(task.pair, key, makeOverStep(key, task.oldContact, collide));
    }
};

// The rest are for each pair, but for MergeManifolds.

struct ChooseModels : NarrowPhase {
    static constexpr const char* kName = "choose models";

    SCREE_HD void operator()(u32 pair) const {
        if (hasRun(bodies, pairs.key[pair]) && !hasSlept(pairs.key[pair])) {
            ManifoldMerger(*this, pair).chooseModel([&](u32 slot) { return colliders[slot].rotation; });
        }
    }
};

struct ListMerges : NarrowPhase {
    static constexpr const char* kName = "list merges";
    List<u32> merges;

    SCREE_HD void operator()(u32 pair) const {
        if (hasRun(bodies, pairs.key[pair]) && !hasSlept(pairs.key[pair]) && ManifoldMerger(*this, pair).hasWork()) {
            merges.append(pair);
        }
    }
};

struct MergeManifolds : NarrowPhase {
    static constexpr const char* kName = "merge manifolds";
    List<u32> merges;

    SCREE_HD void operator()(u32 i) const {
        const Range oldRun = oldPairs.findRun(pairs.key[merges[i]].before(bodies.previousSlot), merges[i]);
        ManifoldMerger(*this, merges[i]).merge(oldPairs, oldRun, settings->warmStartScale);
    }
};

struct RaisePartDemands : NarrowPhase {
    static constexpr const char* kName = "raise part demands";
    bool ofRuns;

    SCREE_HD void operator()(u32 pair) const {
        const PairKey key = pairs.key[pair];
        const auto marginOf = [&](const PairMotion& /*motion*/) { return marginOfParts(pair); };
        if (key.isOfParts() && hasRun(bodies, key) == ofRuns && assess(pair, key, stored(pair), marginOf) &&
            !hasSlept(key)) {
            graph.edges[pair].isDistant = 1;
        }
    }
};

}  // namespace scree
