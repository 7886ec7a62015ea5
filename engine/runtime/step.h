#pragma once

#include "collision/bounds.h"
#include "dynamics/contact_sweeps.h"
#include "dynamics/integration.h"
#include "dynamics/pack_contacts.h"
#include "dynamics/part_manifolds.h"
#include "dynamics/wall_stop.h"
#include "exec/sort_job.h"
#include "runtime/step_data.h"

namespace scree {

template <bool kDetailed, class Executor>
void pruneAndSortPairs(Executor& run, const StepData& data) {
    const Pairs& pairs = data.pairs;
    const SlotOrder order{data.bodies.count};
    if constexpr (kDetailed) {
        run.forEach(pairs.candidates.count(), PruneParts{data.bodies, data.colliders, pairs, data.exemptions});
        run.once(CheckRoom{data.control, data.room});
        run.sort(SortJob<PartsBySlots>{
            {order, pairs.unsortedParts.items}, pairs.count(), pairs.partScratch, pairs.sortedParts});
        run.forEach(pairs.count(), TakeKeys{pairs});
    } else {
        run.forEach(pairs.candidates.count(), PrunePairs{data.colliders, pairs});
        run.once(CheckRoom{data.control, data.room});
        run.sort(SortJob<PairsBySlots>{{order, pairs.unsorted.items}, pairs.count(), pairs.sortScratch, pairs.keys});
    }
}

template <bool kDetailed, class Executor>
void buildManifolds(Executor& run, const StepData& data) {
    const ManifoldStage stage{data.bodies, data.colliders, data.pairs, data.contacts, data.graph, data.settings};
    run.forEach(data.pairs.count(), BuildManifolds{stage});
    if constexpr (kDetailed) {
        // The two sorts' scratch is free just now.
        const PartStage parts{stage,
                              {data.graph.sortScratch, &data.control->counts.nearParts, data.room.pairs},
                              reinterpret_cast<Lead*>(data.pairs.partScratch)};
        run.forEach(data.pairs.count(), SiftParts{parts});
        run.forEach(parts.near.count(), BuildPartManifolds{parts});
    }
}

template <class Executor>
void findSleepers(Executor& run, const StepData& data, const SleepStage& sleep) {
    run.section("Islands");
    run.forEach(data.bodies.count, BeginIslands{sleep});
    run.forEach(data.pairs.count(), JoinIslands{sleep, data.contacts.manifolds});
    if (data.joints.count.capacity > 0) {
        run.forEach(data.joints.count, JoinJointed{sleep, data.joints});
    }
    run.forEach(data.bodies.count, PollIslands{sleep, &data.control->carried.edited});
    run.forEach(data.bodies.count, DecideSleep{sleep});
}

/// One step, in order. It reads no count on the host, so the CUDA executor can capture it as one graph. A world of
/// plain solids gets the same bits from either form, and pays nothing for the detailed one.
template <bool kDetailed, class Executor>
void runStages(Executor& run, const StepData& data, Transform* mirror, StepReport* report) {
    const auto& [control, room, shape, settings, bodies, colliders, grid, pairs, graph, contacts, solver, islands,
                 forces, pushes, joints, exemptions] = data;
    Counters& counts = control->counts;  // On the device: only its address may be taken here.
    const SleepStage sleep{bodies, islands, graph, settings};

    const Count contactCount = contacts.count(room.pairs);
    const ContactSweep sweep{solver, contacts, settings};
    const bool hasJoints = joints.count.capacity > 0;

    run.section("Grid");
    run.once(BeginStep{control, shape.boost, joints.count.capacity});
    if (bodies.push != nullptr) {
        run.forEach(bodies.count, GatherPushes{bodies, forces, settings, pushes});
    }
    run.forEach(bodies.count, SweepBounds{bodies, settings, colliders, grid, &counts.brokenBodies});
    run.sort(SortJob<EntriesByBucket>{{grid}, grid.entries.count(), grid.sortScratch, grid.sortedEntries});
    run.forEach(grid.entries.count(), FillCells{grid});

    run.section("Pairs");
    run.forEach(grid.entries.count(), PairWithinCells{grid, pairs.candidates});
    run.forEach(bodies.count, PairAcrossLevels{grid, pairs.candidates});
    pruneAndSortPairs<kDetailed>(run, data);

    run.section("Manifolds");
    run.forEach(bodies.count, ClearNodes{graph});
    buildManifolds<kDetailed>(run, data);
    if (shape.sleep) {
        findSleepers(run, data, sleep);
    }

    run.section("Colouring");
    run.forEach(pairs.count(), KeepColours{graph, bodies.inverseMass});
    run.untilDone(graph.uncoloured.count(), ChooseColours{graph});
    run.sort(SortJob<EdgesByColour>{{graph.edges}, pairs.count(), graph.sortScratch, graph.byColour});

    run.section("Prepare");
    run.forEach(bodies.count, BeginBodies{bodies, solver, graph.nodes, settings});
    if (hasJoints) {
        run.forEach(joints.count, MarkJointed{joints, solver.substepStart});
    }
    run.forEach(pairs.count(), PackContacts<kDetailed>{bodies, solver, pairs, contacts, graph});
    run.sweep(contactCount, WarmStart{sweep});
    run.forEach(bodies.count, CollectBodies{solver});

    run.section("Solve");
    for (u32 substep = 1; substep <= shape.substeps; ++substep) {
        const bool isLast = substep == shape.substeps;
        if (hasJoints) {
            run.sweep(joints.count, SolveJoints{joints, solver, colliders, bodies.remainder, graph.nodes, settings,
                                                contacts.neededBoost, substep == 1, isLast});
        }
        run.sweep(contactCount, SolveContacts{sweep});
        run.forEach(bodies.count, AdvanceBodies{solver, settings, isLast});
    }
    run.sweep(contactCount, SettleContacts{sweep});

    run.section("Integrate");
    run.forEach(bodies.count, StopAtWalls<kDetailed>{bodies, colliders, grid, solver.displacement, exemptions});
    run.forEach(bodies.count, MoveBodies{bodies, solver, settings, mirror});
    if (shape.sleep) {
        run.forEach(bodies.count, TrackRest{sleep, solver.displacement, &counts.awake});
    }
    if (shape.sleep && mirror != nullptr) {
        run.forEach(Count{&counts.skippedBodies, room.bodies}, MirrorSleepers{bodies.transform, mirror});
    }
    run.once(EndStep{control, shape.sleep, report});
}

template <class Executor>
void runStep(Executor& run, const StepData& data, Transform* mirror, StepReport* report) {
    data.room.detailed ? runStages<true>(run, data, mirror, report) : runStages<false>(run, data, mirror, report);
}

}  // namespace scree
