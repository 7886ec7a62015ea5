#include "exec/instantiate.h"
#include "rigid/step/events/touch_listing.h"
#include "rigid/step/events/trigger_listing.h"
#include "rigid/step/rigid_step.h"

namespace scree {
namespace {

template <class Executor>
void listTriggered(Executor& run, const RigidStepData& data, ScratchArena& scratch, const Touches& touches) {
    const RigidStorage& storage = *data.storage;
    StraySearch search{data.takeStrayScratch(scratch, storage.triggerStrays, storage.triggerLevels), data.grid};
    search.heedsAll = true;
    const List<PairKey> crossings = storage.crossings.takeList<PairKey>(scratch);
    data.listed.forEach(run, FindStrays{search});
    run.forEach(data.grid.items, ListCrossings{search, data.nextPairs, data.jointedPairs, crossings});
    const auto listAmong = [&](const PairKey* keys, Count count) {
        run.forEach(count, ListTriggered{data.bodies, data.nextBodies.transform, data.nextBodies.velocity,
                                         data.solver.displacement, data.demands, data.settings(), keys, touches});
    };
    listAmong(data.nextPairs.key, data.nextPairs.count);
    listAmong(crossings.items, crossings.count());
}

}  // namespace

template <class Executor>
void ReportRigid::operator()(Executor& run) const {
    const RigidStorage& storage = *data.storage;
    const ScratchArena::Scope scope(step.scratch);
    const TouchArrays next = storage.touchColumns.view(1 - step.lane);
    const Touches touches{storage.touches.takeList<ContactEvent>(step.scratch),
                          storage.touches.take<u32>(step.scratch),
                          {storage.previousTouches.value(), storage.touches.capacity()},
                          storage.touchColumns.view(step.lane).touching};
    const Count found = touches.found.count();
    const List<ContactEvent> events{reinterpret_cast<ContactEvent*>(next.events), storage.events.value(),
                                    TouchArrays::kEventsPerRow * storage.touches.capacity()};
    run.section("Events");
    run.forEach(data.nextPairs.count, ListTouches{data.nextBodies,
                                                  data.bodies.velocity,
                                                  data.nextPairs,
                                                  touches,
                                                  events,
                                                  {data.solver, data.contacts, data.settings()},
                                                  data.colliders});
    if (storage.isDetailed()) {
        listTriggered(run, data, step.scratch, touches);
    }
    if (data.hasDormant()) {
        run.forEach(touches.lastCount, KeepDormantTouches{touches, data.bodies.dormant});
    }
    run.sort(
        SortJob<TouchesInOrder>{{touches.found.items}, found, storage.touches.take<u32>(step.scratch), touches.sorted});
    run.forEach(found, FindBegun{touches, events});
    run.forEach(touches.lastCount, FindEnded{touches, events});
    run.forEach(found, KeepTouches{touches, next.touching});
}

SCREE_INSTANTIATE(ReportRigid);

}  // namespace scree
