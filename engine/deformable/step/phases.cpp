#include "deformable/step/contacts/contact_making.h"
#include "deformable/step/deformable_step.h"
#include "deformable/step/search/feature_candidates.h"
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
        run_.forEach(data_.objects(), BatchSets{stage_, true});
        run_.forEach(data_.objects(), BatchSets{stage_, false});
        run_.forEach(data_.objectsAndProxies(), CountMembers{stage_});
        run_.forEach(data_.objects(), PlaceGroups{stage_, data_.largeGroups, data_.smallGroups});
        const DeformableArrays& all = data_.all();
        run_.forEach(max(max(all.pointCount, all.elementCount), stage_.proxyCapacity),
                     ListMembers{stage_, data_.solver.members});
    }

    void makeContacts() const {
        const ContactStage stage{stage_,
                                 data_.cacheAt(done_),
                                 data_.solver.contacts,
                                 storage_.contacts.capacity(),
                                 data_.solver.members.contacts,
                                 done_};
        run_.forEach(Count{&control_.search.allCandidates, candidates().capacity + bodyCandidates().capacity},
                     MakeContacts{{stage, data_.bodyCandidates, data_.proxyLinks}, {stage, data_.candidates}});
    }

private:
    [[nodiscard]] List<FeatureCandidate> candidates() const {
        return {data_.candidates, &control_.search.candidates, storage_.candidates.capacity()};
    }
    [[nodiscard]] List<BodyCandidate> bodyCandidates() const {
        return {data_.bodyCandidates, &control_.search.bodyCandidates, storage_.bodyCandidates.capacity()};
    }

    Count pairLeaves(const TreeStage& tree, NodePair* pairs, const List<NodePair>& bodyPairs) const {
        const TreeLevels& levels = data_.levels;
        const auto nodesAt = [&](u32 level) { return tree.nodes + levels.first.at(level); };
        const auto evenAt = [&](u32 level) {
            return List<NodePair>{pairs, &control_.search.pairs[level], storage_.pairs.capacity()};
        };
        run_.forEach(levels.sizeOf(0), FitLeaves{tree, data_.leafItems});
        for (u32 level = 1; level < levels.count; ++level) {
            run_.forEach(levels.sizeOf(level),
                         FitBranches{nodesAt(level), nodesAt(level - 1), levels.sizeOf(level - 1)});
        }
        const u32 top = levels.count - 1;
        const u32 rows = levels.sizeOf(top) / TreeLevels::kWidth;
        run_.forEach(levels.sizeOf(top) * rows,
                     SplitPairs<false>{tree, nullptr, rows, nodesAt(top), nodesAt(top), top, evenAt(top), bodyPairs});
        NodePair* unevenPairs = data_.lists.unevenPairs;
        for (u32 level = top; level-- > 0;) {
            const List<NodePair> uneven{unevenPairs, &control_.search.unevenPairs[level],
                                        storage_.unevenPairs.capacity()};
            run_.forEach(evenAt(level + 1).count(),
                         SplitPairs<true>{tree, pairs, 0, nodesAt(level + 1), nodesAt(level), level, uneven});
            run_.forEach(uneven.count(), SplitPairs<false>{tree, unevenPairs, 0, nodesAt(level), nodesAt(level), level,
                                                           evenAt(level), bodyPairs});
        }
        if (stage_.world.bodies.dormant != nullptr) {
            run_.forEach(Count{&control_.running.primitives, data_.all().primitiveCount},
                         PairDormantBodies{tree, bodyPairs});
        }
        return evenAt(0).count();
    }

    void findCandidates() const {
        const DeformableArrays& all = data_.all();
        const TreeStage tree = data_.tree(done_);
        const CacheIndex cache{data_.cacheAt(done_), data_.lists.firstCached, data_.lists.nextCached};
        NodePair* pairs = data_.lists.pairs;
        const List<NodePair> bodyPairs{data_.lists.bodyPairs, &control_.search.bodyPairs,
                                       storage_.bodyPairs.capacity()};
        run_.forEach(data_.points(), ForecastPoints{stage_, cache});
        run_.forEach(Count{&control_.running.cached, storage_.contacts.capacity()},
                     IndexCache{stage_, cache, done_ == 0});
        const Count pairCount = pairLeaves(tree, pairs, bodyPairs);
        const List<u32> tests{data_.lists.tests, &control_.search.tests, storage_.tests.capacity()};
        run_.forEach(pairCount, ListTests{tree, pairs, tests});
        run_.forEach(tests.count(), PairFeatures{{tree, cache, candidates()}, pairs, tests.items});
        const BodyCandidateStage withBodies{{tree, cache, bodyCandidates()}, data_.proxyLinks};
        run_.forEach(bodyPairs.count(), PairParts{withBodies, bodyPairs.items});
        if (all.anchorCount > 0) {
            run_.forEach(Count{&control_.running.anchors, all.anchorCount}, ListAnchors{withBodies});
        }
    }

    void checkLists() const {
        const auto checkOf = [](const u64& size, const Domain& domain, u32 uses = 1) {
            return ListCheck{&size, uses, domain.capacity(), domain.value()};
        };
        const SearchCounts& counts = control_.search;
        run_.once(CheckLists{
            &control_,
            {checkOf(control_.running.leaves, storage_.leaves), checkOf(control_.running.proxies, storage_.proxies),
             checkOf(counts.pairs[0], storage_.pairs, data_.levels.count),
             checkOf(counts.unevenPairs[0], storage_.unevenPairs, data_.levels.count),
             checkOf(counts.bodyPairs, storage_.bodyPairs), checkOf(counts.tests, storage_.tests),
             checkOf(counts.candidates, storage_.candidates),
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
SCREE_INSTANTIATE(soft::WakeGroups);
SCREE_INSTANTIATE(soft::FinishDeformableStep);
SCREE_INSTANTIATE(ForEach<soft::StopIfHalted>);
SCREE_INSTANTIATE(ForEach<soft::CommitDeformables>);

}  // namespace scree
