#pragma once

#include "collision/bounds.h"
#include "dynamics/contact_sweeps.h"
#include "dynamics/integration.h"
#include "dynamics/pack_contacts.h"
#include "dynamics/part_manifolds.h"
#include "dynamics/touch_listing.h"
#include "dynamics/wall_stop.h"
#include "exec/sort_job.h"
#include "runtime/step_data.h"

namespace scree {

/// The kernels behind each line of step.h. `control` is on the device, so only addresses within it may be taken here.
template <bool kDetailed, class Executor>
class StepParts : StepData {
public:
    StepParts(Executor& executor, const StepData& data, const StepOutputs& outputs)
        : StepData(data), run_(executor), outputs_(outputs) {}

    void begin() const {
        run_.section("Grid");
        run_.once(BeginStep{control, shape.boost, joints.count.capacity, driven.count.capacity});
    }

    void gatherPushes() const {
        if (bodies.push != nullptr) {
            run_.forEach(bodies.count, GatherPushes{bodies, forces, settings, pushes});
        }
        if (driven.count.capacity > 0) {
            run_.forEach(driven.count, AddDrives{driven, pushes});
        }
    }

    void fillGrid() const {
        run_.forEach(bodies.count, SweepBounds{bodies, settings, colliders, grid, &control->counts.brokenBodies});
        run_.sort(SortJob<EntriesByBucket>{{grid}, grid.entries.count(), grid.sortScratch, grid.sortedEntries});
        run_.forEach(grid.entries.count(), FillCells{grid});
    }

    void findPairs() const {
        run_.section("Pairs");
        run_.forEach(grid.entries.count(), PairWithinCells{grid, pairs.candidates});
        run_.forEach(bodies.count, PairAcrossLevels{grid, pairs.candidates});
        if constexpr (kDetailed) {
            run_.forEach(pairs.candidates.count(), PruneParts{bodies, colliders, pairs, exemptions});
        } else {
            run_.forEach(pairs.candidates.count(), PrunePairs{colliders, pairs});
        }
    }

    void checkRoom() const {
        if (hasEvents()) {
            run_.forEach(pairs.count(), CountWatched{{bodies, pairs, touches}});
        }
        run_.once(CheckRoom{control, room, outputs_.willCommit});
    }

    void sortPairs() const {
        const SlotOrder order{bodies.count};
        if constexpr (kDetailed) {
            run_.sort(SortJob<PartsBySlots>{
                {order, pairs.unsortedParts.items}, pairs.count(), pairs.partScratch, pairs.sortedParts});
            run_.forEach(pairs.count(), TakeKeys{pairs});
        } else {
            run_.sort(
                SortJob<PairsBySlots>{{order, pairs.unsorted.items}, pairs.count(), pairs.sortScratch, pairs.keys});
        }
    }

    void buildManifolds() const {
        run_.section("Manifolds");
        run_.forEach(bodies.count, ClearNodes{graph});
        const ManifoldStage stage{bodies, colliders, pairs, contacts, graph, settings};
        run_.forEach(pairs.count(), BuildManifolds{stage});
        if constexpr (kDetailed) {
            // The two sorts' scratch is free just now.
            const PartStage parts{stage,
                                  {graph.sortScratch, &control->counts.nearParts, room.pairs},
                                  reinterpret_cast<Lead*>(pairs.partScratch)};
            run_.forEach(pairs.count(), SiftParts{parts});
            run_.forEach(parts.near.count(), BuildPartManifolds{parts});
        }
    }

    void findSleepers() const {
        if (!shape.sleep) {
            return;
        }
        run_.section("Islands");
        run_.forEach(bodies.count, BeginIslands{sleepStage()});
        run_.forEach(pairs.count(), JoinIslands{sleepStage(), contacts.manifolds});
        if (hasJoints()) {
            run_.forEach(joints.count, JoinJointed{sleepStage(), joints});
        }
        run_.forEach(bodies.count, PollIslands{sleepStage(), &control->carried.edited});
        run_.forEach(bodies.count, DecideSleep{sleepStage()});
    }

    void colourContacts() const {
        run_.section("Colouring");
        run_.forEach(pairs.count(), KeepColours{graph, bodies.inverseMass});
        run_.untilDone(graph.uncoloured.count(), ChooseColours{graph});
        run_.sort(SortJob<EdgesByColour>{{graph.edges}, pairs.count(), graph.sortScratch, graph.byColour});
    }

    void prepareSolver() const {
        run_.section("Prepare");
        run_.forEach(bodies.count, BeginBodies{bodies, solver, graph.nodes, settings});
        if (hasJoints()) {
            run_.forEach(joints.count, MarkJointed{joints, solver.substepStart});
        }
        run_.forEach(pairs.count(), PackContacts<kDetailed>{bodies, solver, pairs, contacts, graph, materials});
        run_.sweep(contacts.count(room.pairs), WarmStart{contactSweep()});
        run_.forEach(bodies.count, CollectBodies{solver});
    }

    void solve() const {
        run_.section("Solve");
        for (u32 substep = 1; substep <= shape.substeps; ++substep) {
            const bool isLast = substep == shape.substeps;
            if (hasJoints()) {
                run_.sweep(joints.count, SolveJoints{joints, solver, colliders, bodies.remainder, graph.nodes, settings,
                                                     contacts.neededBoost, substep == 1, isLast});
            }
            run_.sweep(contacts.count(room.pairs), SolveContacts{contactSweep()});
            run_.forEach(bodies.count, AdvanceBodies{solver, settings, isLast});
        }
        run_.sweep(contacts.count(room.pairs), SettleContacts{contactSweep()});
    }

    void integrate() const {
        run_.section("Integrate");
        run_.forEach(bodies.count, StopAtWalls<kDetailed>{bodies, colliders, grid, solver.displacement, exemptions});
        run_.forEach(bodies.count, MoveBodies{bodies, solver, settings, outputs_.mirror});
        if (shape.sleep) {
            run_.forEach(bodies.count, TrackRest{sleepStage(), solver.displacement, &control->counts.awake});
        }
        if (shape.sleep && outputs_.mirror != nullptr) {
            run_.forEach(Count{&control->counts.skippedBodies, room.bodies},
                         MirrorSleepers{bodies.transform, outputs_.mirror});
        }
    }

    void findEvents() const {
        if (!hasEvents()) {
            return;
        }
        run_.section("Events");
        const TouchStage stage{bodies, pairs, touches};
        const Count found = touches.found.count();
        const List<ContactEvent> events{outputs_.events, &control->counts.events, room.events()};
        run_.forEach(pairs.count(), ListTouches{stage, contactSweep(), colliders});
        if constexpr (kDetailed) {
            run_.forEach(pairs.count(), ListTriggered{stage, solver.displacement});
        }
        run_.sort(SortJob<TouchesInOrder>{{touches.found.items}, found, touches.sortScratch, touches.sorted});
        run_.forEach(found, FindBegun{touches, events});
        run_.forEach(touches.lastCount, FindEnded{touches, events});
        run_.forEach(found, KeepTouches{touches});
    }

    void end() const { run_.once(EndStep{control, shape.sleep, outputs_.report}); }

private:
    [[nodiscard]] bool hasJoints() const { return joints.count.capacity > 0; }
    [[nodiscard]] bool hasEvents() const { return room.watched > 0; }
    [[nodiscard]] SleepStage sleepStage() const { return {bodies, islands, graph, settings}; }
    [[nodiscard]] ContactSweep contactSweep() const { return {solver, contacts, settings}; }

    Executor& run_;
    StepOutputs outputs_;
};

}  // namespace scree
