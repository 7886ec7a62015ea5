#pragma once

#include "rigid/step/rigid_step.h"

namespace scree {

/// Keeps the candidates whose shapes could touch, sorted by their bodies.
template <class Executor>
void findPairs(Executor& run, const RigidStepData& data, ScratchArena& scratch, const List<Candidate>& candidates) {
    const Domain& pairs = data.storage->pairs;
    const SlotOrder order{data.bodies.count};
    if (!data.storage->isDetailed()) {
        const List<PairKey> unsorted = pairs.takeList<PairKey>(scratch);
        run.forEach(candidates.count(), PrunePairs{data.colliders, candidates, unsorted});
        run.sort(SortJob<PairsBySlots>{
            {order, unsorted.items}, pairs.count(), pairs.take<PairKey>(scratch), data.nextPairs.key});
        return;
    }
    const List<PartPair> unsorted = pairs.takeList<PartPair>(scratch);
    auto* sorted = pairs.take<PartPair>(scratch);
    run.forEach(candidates.count(), PruneParts{data.bodies, data.colliders, candidates, unsorted, data.jointedPairs});
    run.sort(SortJob<PartsBySlots>{{order, unsorted.items}, pairs.count(), pairs.take<PartPair>(scratch), sorted});
    run.forEach(pairs.count(), StorePartPairs{sorted, data.nextPairs});
}

}  // namespace scree
