#include "exec/instantiate.h"
#include "rigid/step/contacts/pack_contacts.h"
#include "rigid/step/contacts/part_manifolds.h"
#include "rigid/step/integration.h"
#include "rigid/step/rigid_step.h"
#include "rigid/step/sleep.h"
#include "rigid/step/solver/contact_sweeps.h"
#include "rigid/step/solver/joint_sweep.h"

namespace scree {
namespace {

void takeSolverScratch(RigidStepData& data, ScratchArena& scratch) {
    const RigidStorage& storage = *data.storage;
    data.nodes = storage.bodies.take<Node>(scratch);
    data.solver = {data.nextBodies.velocity,
                   storage.bodies.take<Displacement>(scratch),
                   storage.bodies.take<SubstepStart>(scratch),
                   storage.bodies.take<WorldInverseMass>(scratch),
                   storage.bodies.take<MassSplitSum>(scratch),
                   storage.stalls.value(),
                   storage.neededBoost.value()};
    data.contacts = {{storage.contacts.value(), storage.pairs.capacity()},
                     data.nextPairs.contact,
                     {storage.pairs.take<TransientContact>(scratch)},
                     data.nextPairs.impulses,
                     storage.pairs.take<Approach>(scratch),
                     storage.pairs.take<ConveyorSpeed>(scratch),
                     storage.hasEvents() ? storage.pairs.take<float>(scratch) : nullptr};
    data.nextJoints.applied = scratch.take<JointImpulse>(data.joints.count.capacity);
}

/// The sections of the prepare phase, and the scratch that they share.
template <class Executor>
class Preparation {
public:
    Preparation(Executor& run, const RigidStepData& data, ScratchArena& scratch)
        : run_(run), data_(data), scratch_(scratch) {}

    void buildManifolds() const {
        run_.section("Manifolds");
        run_.forEach(bodies_.count, ClearNodes{graph_});
        const ManifoldStage stage{bodies_,   data_.colliders, data_.nextPairs, data_.pairs,
                                  prepared_, graph_,          data_.settings()};
        run_.forEach(pairs_.count(), BuildManifolds{stage});
        if (storage_.isDetailed()) {
            const ScratchArena::Scope scope(scratch_);
            const PartStage parts{stage, listOfPairs(storage_.nearParts), pairs_.take<PartHint>(scratch_)};
            run_.forEach(pairs_.count(), FindNearParts{parts});
            run_.forEach(parts.near.count(), BuildPartManifolds{parts});
        }
    }

    void findSleepers() const {
        run_.section("Islands");
        const ScratchArena::Scope scope(scratch_);
        const SleepStage stage{bodies_, {storage_.bodies.take<IslandLink>(scratch_)}, graph_, data_.settings()};
        run_.forEach(bodies_.count, BeginIslands{stage});
        run_.forEach(pairs_.count(), JoinIslands{stage, prepared_});
        if (data_.hasJoints()) {
            run_.forEach(data_.joints.count, JoinJointed{stage, data_.joints});
        }
        run_.forEach(bodies_.count, PollIslands{stage, &storage_.control()->persistent.edited});
        run_.forEach(bodies_.count, DecideSleep{stage, data_.nextBodies.sleepTimer});
    }

    void colourContacts() const {
        run_.section("Colouring");
        const ScratchArena::Scope scope(scratch_);
        run_.forEach(pairs_.count(), KeepColours{graph_, bodies_.inverseMass});
        run_.untilDone(graph_.uncoloured.count(), ChooseColours{graph_});
        run_.sort(SortJob<EdgesByColour>{{graph_.edges}, pairs_.count(), pairs_.take<u32>(scratch_), graph_.byColour});
    }

    void warmStart() const {
        run_.section("Prepare");
        run_.forEach(bodies_.count, BeginBodies{bodies_, data_.solver, graph_.nodes, data_.settings()});
        if (data_.hasJoints()) {
            run_.forEach(data_.joints.count, BeginJoints{data_.joints, data_.nextJoints, data_.solver.substepStart});
        }
        storage_.isDetailed() ? packContacts<true>() : packContacts<false>();
        run_.sweep(data_.contacts.count, ApplyWarmStart{{data_.solver, data_.contacts, data_.settings()}});
        run_.forEach(bodies_.count, CollectBodies{data_.solver});
    }

private:
    [[nodiscard]] List<u32> listOfPairs(const Counter& counter) const {
        return {pairs_.take<u32>(scratch_), counter.value(), pairs_.capacity()};
    }

    template <bool kDetailed>
    void packContacts() const {
        run_.forEach(pairs_.count(),
                     PackContacts<kDetailed>{bodies_, data_.solver, data_.nextPairs, prepared_, data_.contacts, graph_,
                                             data_.materials, storage_.contacts.value(), storage_.colours.value()});
    }

    Executor& run_;
    const RigidStepData& data_;
    ScratchArena& scratch_;
    const RigidStorage& storage_ = *data_.storage;
    const BodyArrays& bodies_ = data_.bodies;
    const Domain& pairs_ = storage_.pairs;

    ScratchArena::Scope scope_{scratch_};
    PreparedContact* prepared_ = pairs_.take<PreparedContact>(scratch_);
    ConstraintGraph graph_{pairs_.count(),
                           data_.nodes,
                           pairs_.take<Edge>(scratch_),
                           listOfPairs(storage_.uncoloured),
                           storage_.bodies.take<u64>(scratch_),
                           pairs_.take<u32>(scratch_)};
};

}  // namespace

template <class Executor>
void PrepareRigid::operator()(Executor& run) const {
    takeSolverScratch(data, step.scratch);
    const Preparation<Executor> preparation(run, data, step.scratch);
    preparation.buildManifolds();
    if (step.config.physics.sleep) {
        preparation.findSleepers();
    }
    preparation.colourContacts();
    preparation.warmStart();
}

SCREE_INSTANTIATE(PrepareRigid);

}  // namespace scree
