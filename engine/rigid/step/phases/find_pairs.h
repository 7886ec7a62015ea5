#pragma once

#include "rigid/step/contacts/convoy_stages.h"
#include "rigid/step/contacts/long_runs.h"
#include "rigid/step/phases/side_by_side.h"

namespace scree {

/// Runs `stage`, which prunes a list of candidates, over these and then over those of convoys that are left.
template <class Executor, class Stage>
void prune(Executor& run, const RigidStepData& data, ScratchArena& scratch, const List<Candidate>& candidates,
           Stage stage) {
    const ScratchArena::Scope scope(scratch);
    const Domain& waiting = data.storage->convoyCandidates;
    Convoys& convoys = stage.convoys = {data.colliders};
    // Cloth or water may stop any body.
    if (!data.hasOtherMatter) {
        convoys.waiting = waiting.takeList<Candidate>(scratch);
    }
    stage.candidates = candidates;
    if (convoys.waiting.capacity == 0) {
        // If this finds a convoy, the list overflows, and the step is made again with the stages below.
        return run.forEach(candidates.count(), stage);
    }
    convoys.links = waiting.take<Convoys::Link>(scratch);
    convoys.upsets = data.storage->bodies.take<AtomicMaximum>(scratch);
    data.listed.forEach(run, BeginUpsets{convoys, data.bodies, data.settings()});
    if (data.hasJoints()) {
        data.activeJoints.forEach(run, UpsetJointed{convoys, data.joints});
    }
    run.forEach(candidates.count(), stage);
    run.untilDone(waiting.count(), SpreadUpsets{convoys, data.settings()});
    stage.candidates = convoys.waiting;
    convoys.areKnown = true;
    run.forEach(waiting.count(), stage);
}

template <class Executor>
void findPartPairs(Executor& run, const RigidPhase& phase, const List<PartedCandidate>& parted,
                   const List<PartPair>& unsorted) {
    const RigidStepData& data = phase.data;
    ScratchArena& scratch = phase.step.scratch;
    const ScratchArena::Scope scope(scratch);
    const List<PartPair> found = data.storage->partCandidates.takeList<PartPair>(scratch);
    const List<PairKey> longRuns = data.storage->longRuns.takeList<PairKey>(scratch);
    if (!data.storage->hasPartPairs()) {
        // If this finds any, a list overflows, and the step is made again with the stages below.
        return run.forEach(parted.count(),
                           ListPartCandidates{data.bodies, data.colliders, parted.items, found, longRuns});
    }
    auto* byClass = scratch.take<PartedCandidate>(parted.capacity);
    run.sort(SortJob<ByWorkClass<PartedCandidate>>{{parted.items}, parted.count(), nullptr, byClass});
    const auto findSingles = [&] {
        run.forEach(parted.count(), PruneSingleParts{data.bodies, data.colliders, byClass, unsorted});
    };
    const auto findRuns = [&] {
        run.forEach(parted.count(), ListPartCandidates{data.bodies, data.colliders, byClass, found, longRuns});
        if (longRuns.capacity > 0) {
            run.forEach(ListLongRuns::kThreads, ListLongRuns{data.bodies, data.colliders, longRuns, found});
        }
        run.forEach(found.count(), PruneParts{data.bodies, data.colliders, found});
        if (longRuns.capacity > 0) {
            run.forEach(found.count(), KeepPartPairs{found, unsorted});
        } else {
            run.forEach(found.count(), GatherPartPairs{found, unsorted});
        }
    };
    sideBySide(run, phase, {findSingles, findRuns});
}

/// Keeps the candidates whose shapes could touch, sorted by their bodies.
template <class Executor>
void findPairs(Executor& run, const RigidPhase& phase, const List<Candidate>& candidates) {
    const RigidStepData& data = phase.data;
    ScratchArena& scratch = phase.step.scratch;
    const Domain& pairs = data.storage->pairs;
    const SlotOrder order{data.bodies.count};
    if (!data.storage->isDetailed()) {
        const List<PairKey> unsorted = pairs.takeList<PairKey>(scratch);
        prune(run, data, scratch, candidates, PrunePairs{data.colliders, unsorted});
        run.sort(SortJob<PairsBySlots>{
            {order, unsorted.items}, pairs.count(), pairs.take<PairKey>(scratch), data.nextPairs.key});
        return;
    }
    const List<PartPair> unsorted = pairs.takeList<PartPair>(scratch);
    const List<PartedCandidate> parted{scratch.take<PartedCandidate>(candidates.capacity),
                                       data.storage->partedCandidates.value(), candidates.capacity};
    prune(run, data, scratch, candidates,
          SiftCandidates{data.bodies, data.colliders, parted, unsorted, data.jointedPairs});
    findPartPairs(run, phase, parted, unsorted);
    auto* sorted = pairs.take<PartPair>(scratch);
    auto* spare = pairs.take<PartPair>(scratch);
    PartPair* byParts = unsorted.items;
    if (data.storage->longRuns.capacity() > 0) {
        byParts = pairs.take<PartPair>(scratch);
        run.sort(SortJob<PairsByParts>{{unsorted.items}, pairs.count(), spare, byParts});
    }
    run.sort(SortJob<PartsBySlots>{{order, byParts}, pairs.count(), spare, sorted});
    run.forEach(pairs.count(), StorePartPairs{sorted, data.nextPairs});
}

}  // namespace scree
