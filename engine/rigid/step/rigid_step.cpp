#include "rigid/step/rigid_step.h"

namespace scree {

void RigidStepData::takeSolverScratch(ScratchArena& scratch) {
    nodes = storage->bodies.take<Node>(scratch);
    demands = storage->bodies.take<Demand>(scratch);
    solver = {nextBodies.velocity,
              storage->bodies.take<Displacement>(scratch),
              storage->isDetailed() ? storage->bodies.take<Damping>(scratch) : nullptr,
              storage->bodies.take<SubstepStart>(scratch),
              storage->bodies.take<WorldInverseMass>(scratch),
              storage->bodies.take<MassSplitSum>(scratch),
              storage->stalls.value()};
    TransientContact* transient = nullptr;
    scratch.overlay([&] { transient = storage->pairs.take<TransientContact>(scratch); },
                    [&] {
                        partTasks = storage->pairs.take<PartTask>(scratch);
                        scratch.overlay([&] { unsortedPartTasks = storage->pairs.take<PartTask>(scratch); },
                                        [&] { arrivals = storage->pairs.take<Arrival>(scratch); });
                    });
    contacts = {{storage->contacts.value(), storage->pairs.capacity()},
                nextPairs.contact,
                {transient},
                nextPairs.impulses,
                storage->pairs.take<Rebound>(scratch),
                nextPairs.rolling,
                storage->isDetailed() ? storage->pairs.take<float>(scratch) : nullptr,
                storage->pairs.take<SurfaceMotion>(scratch),
                storage->hasEvents() ? storage->pairs.take<float>(scratch) : nullptr};
    nextJoints.applied = scratch.take<JointImpulse>(joints.count.capacity);
}

void RigidStepData::takeGraphScratch(ScratchArena& scratch) {
    prepared = storage->pairs.take<PreparedContact>(scratch);
    // Cloth or water may strike any body.
    unrest = hasOtherMatter ? nullptr : storage->bodies.take<u32>(scratch);
    // The world's colouring comes between its own merging and that of the groups.
    u32* uncoloured = models = storage->pairs.take<u32>(scratch);
    graph = {storage->pairs.count(),
             nodes,
             storage->pairs.take<Edge>(scratch),
             {uncoloured, storage->uncoloured.value(), storage->pairs.capacity()},
             storage->bodies.take<u64>(scratch)};
}

void RigidStepData::takeRefinementScratch(ScratchArena& scratch) {
    const auto groupsOf = [&](const Counter& counter, u32 most) {
        return List<Group>{scratch.take<Group>(most), counter.value(), most};
    };
    groups = {storage->refinedItems.take<GroupItem>(scratch), groupsOf(storage->largeGroups, 1U << Groups::kRateBits),
              groupsOf(storage->smallGroups, storage->refinedBodies.capacity()), storage->bodies.take<u32>(scratch)};
    refinedBodies = storage->refinedBodies.take<RefinedBody>(scratch);
    groupContacts = storage->refinedItems.take<GroupContact>(scratch);
    groupArrivals = storage->hasPartPairs() ? storage->refinedItems.take<Arrival>(scratch) : nullptr;
    refinedJoints = {nextJoints, mechanisms, scratch.take<Equation>(mechanisms.equationCount),
                     scratch.take<NodeSolution>(mechanisms.nodeCount),
                     scratch.take<Six<Six<double>>>(mechanisms.blockCount)};
}

StrayStage RigidStepData::takeStrayScratch(ScratchArena& scratch, const Counter& strays, const Counter& levels) const {
    return {bodies,
            colliders,
            nodes,
            solver,
            demands,
            settings(),
            storage->bodies.take<FreeShare>(scratch),
            {storage->bodies.take<StrayPath>(scratch), strays.value(), storage->bodies.capacity()},
            levels.value()};
}

}  // namespace scree
