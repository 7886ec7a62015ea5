#pragma once

// The deformables' share of a step, as tasks for the phases of pipeline/step.h.

#include "deformable/step/search/leaf_pairs.h"
#include "deformable/step/solver/group_step.h"
#include "deformable/step/upkeep_stages.h"
#include "deformable/store/deformable_storage.h"
#include "pipeline/subsystem.h"

namespace scree::soft {

/// These last for one search.
struct SearchLists {
    NodePair *pairs, *unevenPairs, *bodyPairs;
    u32 *tests, *firstCached, *nextCached;
};

/// The views that the phases share. The scratch lasts for the step.
struct DeformableStepData {
    const DeformableStorage* storage;
    DeformableArrays before;  ///< The copy that the step starts from. `solver.all` is the one that it works on.
    const CachedContact* cacheBefore;
    bool isGeneral;  ///< Some object is not of explicit Euler.
    GroupStage solver;

    Vector* external;
    u32 *largeGroups, *smallGroups;
    u32 *leafItems, *sortedLeaves;
    MovingBox* nodes;
    TreeLevels levels;
    SearchLists lists;
    BodyTrack* bodyTracks;
    ProxyLink* proxyLinks;
    FeatureCandidate* candidates;
    BodyCandidate* bodyCandidates;

    [[nodiscard]] const DeformableArrays& all() const { return solver.all; }
    [[nodiscard]] Control& control() const { return *solver.control; }
    [[nodiscard]] Count objects() const { return {&control().running.objects, all().objectCount}; }
    [[nodiscard]] Count points() const { return {&control().running.points, all().pointCount}; }
    [[nodiscard]] Count elements() const { return {&control().running.elements, all().elementCount}; }
    [[nodiscard]] Count leaves() const { return {&control().running.leaves, storage->leaves.capacity()}; }
    [[nodiscard]] Count objectsAndProxies() const {
        return {&control().running.objectsAndProxies, all().objectCount + solver.proxyCapacity};
    }
    [[nodiscard]] TreeStage tree(u32 done) const { return {solver, nodes, sortedLeaves, bodyTracks, done}; }
    [[nodiscard]] const CachedContact* cacheAt(u32 done) const { return done == 0 ? cacheBefore : solver.cache; }
};

struct DeformablePhase {
    const DeformableStepData& data;
    const StepContext& step;
    u32 done = 0;  ///< The world's substeps so far.
};

/// Copies the state that the step works on.
struct BeginDeformableStep : DeformablePhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

/// Before each of the world's substeps: a search if one is due, and the contacts.
struct FindContacts : DeformablePhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

/// Keeps a group and its bodies awake while any of them is restless.
struct WakeGroups : DeformablePhase {
    template <class Executor>
    void operator()(Executor& run) const {
        if (data.solver.sleeps) {
            run.forEach(data.objectsAndProxies(), PollGroups{data.solver});
            run.forEach(Count{&data.control().running.proxies, data.solver.proxyCapacity},
                        WakeTouchedBodies{data.solver});
        }
    }
};

/// Takes the groups through one of the world's substeps.
template <bool kGeneral>
struct SolveGroups : DeformablePhase {
    template <class Executor>
    void operator()(Executor& run) const {
        GroupStage stage = data.solver;
        stage.done = done;
        const SearchCounts& counts = data.control().search;
        // A large group is to have a block of threads for every hundred elements or so.
        const u32 blocks =
            max(data.all().objectCount, (data.all().elementCount + data.storage->contacts.capacity()) / 128);
        run.section("Point solve");
        run.forEachTeam(Count{&counts.largeGroups, data.all().objectCount}, Count{&counts.smallGroups, blocks},
                        StepGroups<kGeneral>{stage});
    }
};

struct FinishDeformableStep : DeformablePhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

}  // namespace scree::soft
