#pragma once

#include "collision/bounds.h"
#include "dynamics/contact_sweeps.h"
#include "dynamics/integration.h"
#include "dynamics/manifolds.h"
#include "dynamics/pack_contacts.h"
#include "dynamics/wall_stop.h"
#include "exec/sort_job.h"
#include "runtime/step_data.h"

namespace scree {

/// One step, in order. It reads no count on the host, so the CUDA executor can capture it as one graph.
template <class Executor>
void runStep(Executor& run, const StepData& data, Transform* mirror, StepReport* report) {
    const auto& [control, room, shape, settings, bodies, colliders, grid, pairs, graph, contacts, solver, islands] =
        data;
    Counters& counts = control->counts;  // On the device: only its address may be taken here.
    const SleepStage sleep{bodies, islands, graph, settings};
    const Count contactCount = contacts.count(room.pairs);
    const ContactSweep sweep{solver, contacts, settings};

    run.section("Grid");
    run.once(BeginStep{control, shape.boost});
    run.forEach(bodies.count, SweepBounds{bodies, settings, colliders, grid, &counts.brokenBodies});
    run.sort(SortJob<EntriesByBucket>{{grid}, grid.entries.count(), grid.sortScratch, grid.sortedEntries});
    run.forEach(grid.entries.count(), FillCells{grid});

    run.section("Pairs");
    run.forEach(grid.entries.count(), PairWithinCells{grid, pairs.candidates});
    run.forEach(bodies.count, PairAcrossLevels{grid, pairs.candidates});
    run.forEach(pairs.candidates.count(), PrunePairs{colliders, pairs});
    run.once(CheckRoom{control, room});
    run.sort(SortJob<PairsBySlots>{{pairs.unsorted.items, bodies.count}, pairs.count(), pairs.sortScratch, pairs.keys});

    run.section("Manifolds");
    run.forEach(bodies.count, ClearNodes{graph});
    run.forEach(pairs.count(), BuildManifolds{bodies, colliders, pairs, contacts, graph, settings});

    if (shape.sleep) {
        run.section("Islands");
        run.forEach(bodies.count, BeginIslands{sleep});
        run.forEach(pairs.count(), JoinIslands{sleep, contacts.manifolds});
        run.forEach(bodies.count, PollIslands{sleep, &control->carried.edited});
        run.forEach(bodies.count, DecideSleep{sleep});
    }

    run.section("Colouring");
    run.forEach(pairs.count(), KeepColours{graph, bodies.inverseMass});
    run.untilDone(graph.uncoloured.count(), ChooseColours{graph});
    run.sort(SortJob<EdgesByColour>{{graph.edges}, pairs.count(), graph.sortScratch, graph.byColour});

    run.section("Prepare");
    run.forEach(bodies.count, BeginBodies{bodies, solver, graph.nodes, settings});
    run.forEach(pairs.count(), PackContacts{bodies, solver, pairs, contacts, graph});
    run.sweep(contactCount, WarmStart{sweep});
    run.forEach(bodies.count, CollectBodies{solver});

    run.section("Solve");
    for (u32 substep = 1; substep <= shape.substeps; ++substep) {
        run.sweep(contactCount, SolveContacts{sweep});
        run.forEach(bodies.count, AdvanceBodies{solver, settings, substep == shape.substeps});
    }
    run.sweep(contactCount, SettleContacts{sweep});

    run.section("Integrate");
    run.forEach(bodies.count, StopAtWalls{bodies, colliders, grid, solver.displacement});
    run.forEach(bodies.count, MoveBodies{bodies, solver, settings, mirror});
    if (shape.sleep) {
        run.forEach(bodies.count, TrackRest{sleep, solver.displacement, &counts.awake});
    }
    if (shape.sleep && mirror != nullptr) {
        run.forEach(Count{&counts.skippedBodies, room.bodies}, MirrorSleepers{bodies.transform, mirror});
    }
    run.once(EndStep{control, shape.sleep, report});
}

}  // namespace scree
