#include "exec/instantiate.h"
#include "rigid/step/contacts/inactive_contacts.h"
#include "rigid/step/contacts/pack_contacts.h"
#include "rigid/step/integration.h"
#include "rigid/step/joint_states.h"
#include "rigid/step/phases/side_by_side.h"
#include "rigid/step/refinement/rates.h"
#include "rigid/step/sleep.h"
#include "rigid/step/solver/contact_sweeps.h"

namespace scree {
namespace {

/// The sections of the prepare phase, and the scratch that they share.
template <class Executor>
class Preparation {
public:
    Preparation(Executor& run, const RigidPhase& phase) : run_(run), phase_(phase) {}

    void findSleepers() const {
        run_.section("Islands");
        const ScratchArena::Scope scope(scratch_);
        const SleepStage stage{bodies_, {storage_.bodies.take<IslandLink>(scratch_)}, graph_, data_.settings()};
        data_.listed.forEach(run_, BeginIslands{stage});
        run_.forEach(pairs_.count(), JoinIslands{stage, prepared_});
        if (data_.hasJoints()) {
            data_.activeJoints.forEach(run_, JoinJointed{stage, data_.joints});
        }
        if (data_.mechanisms.couplingCount.capacity > 0) {
            run_.forEach(data_.mechanisms.couplingCount, JoinCoupled{stage, data_.joints, data_.mechanisms.couplings});
        }
        data_.listed.forEach(run_, PollIslands{stage, &storage_.control()->persistent.edited});
        data_.listed.forEach(run_, DecideSleep{stage, data_.nextBodies.sleepTimer});
    }

    void chooseRates() const {
        run_.section("Prepare");
        if (data_.hasJoints()) {
            data_.activeJoints.forEach(run_, BeginJoints{data_.joints, data_.nextJoints, bodies_, graph_.nodes,
                                                         data_.demands, data_.settings()});
        }
        data_.listed.forEach(
            run_, ChooseRates{bodies_,
                              data_.nextBodies.rateMemory,
                              graph_.nodes,
                              data_.demands,
                              data_.settings(),
                              storage_.bodiesWithRates.value(),
                              data_.refines ? nullptr : storage_.wrongPlan.value(),
                              {storage_.tooFast.value(), storage_.tooSmall.value(), storage_.overloaded.value()},
                              !data_.hasOtherMatter});
    }

    void orderContacts() {
        run_.section("Colouring");
        sorted_ = pairs_.take<RankedPair>(scratch_);
        SweepOrder order{graph_, data_.colliders, run_.sweepWidth()};
        Jobs jobs{[&] {
            run_.forEach(pairs_.count(), KeepColours{graph_, bodies_.inverseMass, data_.demands, data_.unrest});
            run_.untilDone(graph_.uncoloured.count(), ChooseColours{graph_});
        }};
        if (pairs_.capacity() / order.width >= SweepOrder::kLeastSlabs) {
            order.survey = scratch_.take<ContactSurvey>(1);
            order.slabs = storage_.bodies.take<std::uint8_t>(scratch_);
            jobs.emplace_back([&] {
                run_.once(BeginSurvey{order});
                data_.listed.forEach(run_, SurveyBodies{order});
                data_.listed.forEach(run_, ChooseSlabs{order});
            });
        }
        sideBySide(run_, phase_, jobs);
        run_.sort(SortJob<PairsByPhase>{{order}, pairs_.count(), nullptr, sorted_});
        packed_ = {pairs_.count()};
        if (order.survey != nullptr) {
            const Count tiles{&order.survey->tiles, pairs_.capacity() / kTileSize + 1};
            u32* byPairs = scratch_.take<u32>(tiles.capacity);
            run_.sort(SortJob<TilesByPairs>{{sorted_, pairs_.count()}, tiles, nullptr, byPairs});
            packed_ = {{&order.survey->placesInTiles, tiles.capacity * kTileSize}, byPairs};
        }
    }

    void warmStart() const {
        run_.section("Prepare");
        data_.listed.forEach(
            run_, BeginBodies{bodies_, data_.solver, graph_.nodes, data_.demands, data_.nextBodies.rateMemory,
                              data_.groups.refinedIndex, data_.settings(), storage_.joints.value(),
                              (data_.sweepsJoints ? storage_.sweptJoints : storage_.unplannedJoints).value()});
        storage_.isDetailed() ? packContacts<true>() : packContacts<false>();
        run_.sweep(data_.contacts.count, ApplyWarmStart{{data_.solver, data_.contacts, data_.settings()}});
        data_.listed.forEach(run_, CollectBodies{data_.solver, data_.groupVelocity});
    }

private:
    struct PackingOrder {
        Count places;
        const u32* tiles = nullptr;
    };

    template <bool kDetailed>
    void packContacts() const {
        run_.forEach(packed_.places, PackContacts<kDetailed>{{bodies_, data_.solver, data_.nextPairs, prepared_,
                                                              data_.contacts, graph_, data_.materials},
                                                             sorted_,
                                                             packed_.tiles,
                                                             data_.pairs,
                                                             data_.settings(),
                                                             storage_.contacts.value(),
                                                             storage_.colours.value(),
                                                             storage_.sharing.value()});
    }

    Executor& run_;
    const RigidPhase& phase_;
    const RigidStepData& data_ = phase_.data;
    ScratchArena& scratch_ = phase_.step.scratch;
    const RigidStorage& storage_ = *data_.storage;
    const BodyArrays& bodies_ = data_.bodies;
    const Domain& pairs_ = storage_.pairs;
    PreparedContact* prepared_ = data_.prepared;
    const ConstraintGraph& graph_ = data_.graph;
    RankedPair* sorted_ = nullptr;
    PackingOrder packed_;
};

}  // namespace

template <class Executor>
void AssessRigid::operator()(Executor& run) const {
    const Preparation<Executor> preparation(run, *this);
    if (step.config.physics.sleep) {
        preparation.findSleepers();
    }
    preparation.chooseRates();
}

template <class Executor>
void PrepareRigid::operator()(Executor& run) const {
    Preparation<Executor> preparation(run, *this);
    const ScratchArena::Scope scope(step.scratch);
    preparation.orderContacts();
    preparation.warmStart();
}

SCREE_INSTANTIATE(AssessRigid);
SCREE_INSTANTIATE(PrepareRigid);

}  // namespace scree
