#include "deformable/step/contacts/contact_making.h"
#include "deformable/step/deformable_step.h"
#include "deformable/step/search/groups.h"
#include "exec/instantiate.h"

namespace scree {
namespace soft {
namespace {

/// The sections of FindContacts.
template <class Executor>
class ContactFinding {
public:
    ContactFinding(Executor& run, const DeformablePhase& phase)
        : run_(run), data_(phase.data), scratch_(phase.step.scratch), done_(phase.done) {}

    void sortLeaves() const {
        const ScratchArena::Scope scope(scratch_);
        const Count leaves = data_.leaves();
        const u32 linkWords = stage_.world.bodies.count.capacity * 2;
        run_.forEach(linkWords, FillWords{reinterpret_cast<u32*>(data_.proxyLinks), kNone});
        stage_.world.listed.forEach(run_,
                                    ListBodies{stage_, {data_.leafItems, &control_.running.leaves, leaves.capacity}});
        checkLists();
        auto* keys = storage_.leaves.take<u64>(scratch_);
        run_.forEach(leaves, KeyLeaves{stage_, data_.leafItems, keys});
        run_.sort(SortJob<LeavesAlongCurve>{{keys}, leaves, storage_.leaves.take<u32>(scratch_), data_.sortedLeaves});
    }

    void search() const {
        run_.once(BeginSearch{&control_, stage_.world.settings, storage_.searches.value(), done_});
        run_.forEach(data_.objects(), BeginSets{stage_});
        findCandidates();
        checkLists();
        run_.forEach(data_.objects(), WeighSets{stage_});
        run_.forEach(data_.objects(), BatchSets{stage_});
        run_.forEach(data_.objectsAndProxies(), CountMembers{stage_});
        run_.forEach(data_.objects(), PlaceGroups{stage_, data_.largeGroups, data_.smallGroups});
        const DeformableArrays& all = data_.all();
        run_.forEach(max(max(all.pointCount, all.elementCount), stage_.proxyCapacity),
                     ListMembers{stage_, data_.solver.members});
    }

    void makeContacts() const {
        const auto stageOf = [&](Candidate* candidates) {
            return ContactStage{stage_,
                                candidates,
                                data_.cacheAt(done_),
                                data_.solver.contacts,
                                storage_.contacts.capacity(),
                                data_.solver.members.contacts,
                                done_};
        };
        run_.forEach(candidates().count(), MakeContacts{stageOf(data_.candidates)});
        run_.forEach(bodyCandidates().count(), MakeBodyContacts{stageOf(data_.bodyCandidates), data_.proxyLinks});
    }

private:
    [[nodiscard]] List<Candidate> candidates() const {
        return {data_.candidates, &control_.search.candidates, storage_.candidates.capacity()};
    }
    [[nodiscard]] List<Candidate> bodyCandidates() const {
        return {data_.bodyCandidates, &control_.search.bodyCandidates, storage_.bodyCandidates.capacity()};
    }

    void findCandidates() const {
        const ScratchArena::Scope scope(scratch_);
        const DeformableArrays& all = data_.all();
        const TreeStage tree = data_.tree(done_);
        const CacheIndex cache{data_.cacheAt(done_), scratch_.take<u32>(all.pointCount),
                               storage_.contacts.take<u32>(scratch_)};
        const List<LeafPair> pairs{storage_.pairs.take<LeafPair>(scratch_), &control_.search.pairs,
                                   storage_.pairs.capacity()};
        const List<LeafPair> bodyPairs{storage_.bodyPairs.take<LeafPair>(scratch_), &control_.search.bodyPairs,
                                       storage_.bodyPairs.capacity()};
        run_.forEach(data_.points(), ForecastPoints{stage_, cache});
        run_.forEach(Count{&control_.running.cached, storage_.contacts.capacity()},
                     IndexCache{stage_, cache, done_ == 0});
        run_.forEach(tree.firstLeaf, FitLeaves{tree, data_.leafItems});
        for (u32 first = tree.firstLeaf; first > 1; first /= FitBranches::kWidth) {
            run_.forEachGroup(max(first / FitBranches::kWidth, 1U), FitBranches{tree.nodes, first});
        }
        run_.forEach(Count{&control_.running.primitives, all.primitiveCount}, PairLeaves{tree, pairs, bodyPairs});
        run_.forEach(pairs.count(), PairFeatures{{tree, cache, candidates()}, pairs.items});
        const BodyCandidateStage withBodies{{tree, cache, bodyCandidates()}, data_.proxyLinks};
        run_.forEach(bodyPairs.count(), PairParts{withBodies, bodyPairs.items});
        if (all.anchorCount > 0) {
            run_.forEach(Count{&control_.running.anchors, all.anchorCount}, ListAnchors{withBodies});
        }
    }

    void checkLists() const {
        const auto checkOf = [](const u64& size, const Domain& domain) {
            return ListCheck{&size, domain.capacity(), domain.value()};
        };
        const SearchCounts& counts = control_.search;
        run_.once(
            CheckLists{&control_,
                       {checkOf(control_.running.leaves, storage_.leaves),
                        checkOf(control_.running.proxies, storage_.proxies), checkOf(counts.pairs, storage_.pairs),
                        checkOf(counts.bodyPairs, storage_.bodyPairs), checkOf(counts.candidates, storage_.candidates),
                        checkOf(counts.bodyCandidates, storage_.bodyCandidates)}});
    }

    Executor& run_;
    const DeformableStepData& data_;
    ScratchArena& scratch_;
    u32 done_;
    const DeformableStorage& storage_ = *data_.storage;
    const StepStage& stage_ = data_.solver;
    Control& control_ = data_.control();
};

template <class Executor>
void reviewSubstep(Executor& run, const DeformableStepData& data, u32 done) {
    run.section("Points");
    if (data.all().tearFlagCount + data.all().plasticCount > 0) {
        run.forEach(data.elements(), DamageElements{data.solver});
    }
    run.forEach(data.points(), ReviewPoints{{data.solver, data.external}, done, data.storage->invalid.value()});
}

}  // namespace

template <class Executor>
void BeginDeformableStep::operator()(Executor& run) const {
    const GroupStage& solver = data.solver;
    run.section("Points");
    run.once(BeginDeformables{data.all(), solver.control, step.halted});
    run.forEach(data.objects(), CarryObjects{solver, data.before.states});
    if (data.all().tearFlagCount + data.all().plasticCount > 0) {
        run.forEach(data.elements(), CarryElements{solver, data.before.elements});
    }
    run.forEach(data.points(),
                CarryPoints{{solver, data.external}, data.before, solver.sums, solver.shifts, solver.offsets});
}

template <class Executor>
void FindContacts::operator()(Executor& run) const {
    const ContactFinding<Executor> finding(run, *this);
    Control& control = data.control();
    if (done == 0) {
        run.section("Point search");
        finding.sortLeaves();
        finding.search();
    } else {
        reviewSubstep(run, data, done);
        run.forEach(data.leaves(), ReviewBodies{data.tree(done)});
        run.section("Point search");
        run.loop({&control.loopIndex, &control.wantsSearch}, [&] { finding.search(); });
    }
    run.section("Point contacts");
    finding.makeContacts();
    if (done == 0 && data.solver.sleeps) {
        run.forEach(data.objectsAndProxies(), PollGroups{data.solver});
        run.forEach(Count{&control.running.proxies, data.solver.proxyCapacity}, WakeTouchedBodies{data.solver});
    }
}

template <class Executor>
void FinishDeformableStep::operator()(Executor& run) const {
    const DeformableStorage& storage = *data.storage;
    reviewSubstep(run, data, step.substeps);
    run.forEach(data.objects(), FinishObjects{data.solver, storage.awakePoints.value(), storage.substeps.value(),
                                              storage.unsettled.value()});
    run.once(TallyContacts{data.solver.control, storage.contacts.value(), storage.contacts.capacity(), step.substeps});
}

}  // namespace soft

SCREE_INSTANTIATE(soft::BeginDeformableStep);
SCREE_INSTANTIATE(soft::FindContacts);
SCREE_INSTANTIATE(soft::FinishDeformableStep);
SCREE_INSTANTIATE(ForEach<soft::StopIfHalted>);
SCREE_INSTANTIATE(ForEach<soft::CommitDeformables>);

}  // namespace scree
