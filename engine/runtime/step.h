#pragma once

#include "collision/bounds.h"
#include "dynamics/contact_sweeps.h"
#include "dynamics/integration.h"
#include "dynamics/manifolds.h"
#include "dynamics/pack_contacts.h"
#include "exec/sort_job.h"
#include "runtime/step_data.h"

namespace scree {

/// One step, in order. It reads no count on the host, so the CUDA executor can capture it as one graph.
template <class Executor>
void runStep(Executor& run, const StepData& data, Transform* mirror, StepReport* report) {
    const auto& [control, room, substeps, settings, bodies, colliders, grid, pairs, graph, contacts, solver] = data;
    const Count contactCount = contacts.count(room.pairs);
    const ContactSweep sweep{solver, contacts, settings};

    run.section("Grid");
    run.once(BeginStep{control});
    run.forEach(bodies.count, SweepBounds{bodies, settings, colliders, grid});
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
    run.forEach(pairs.count(), BuildManifolds{bodies, colliders, pairs, contacts, graph});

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
    for (u32 substep = 1; substep <= substeps; ++substep) {
        run.sweep(contactCount, SolveContacts{sweep});
        run.forEach(bodies.count, AdvanceBodies{solver, settings, substep == substeps});
    }
    run.sweep(contactCount, SettleContacts{sweep});

    run.section("Integrate");
    run.forEach(bodies.count, MoveBodies{bodies, solver, settings, mirror});
    run.once(EndStep{control, report});
}

}  // namespace scree
