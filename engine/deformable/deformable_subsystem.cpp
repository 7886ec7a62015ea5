#include "deformable/deformable_subsystem.h"

#include "deformable/output/output_stages.h"
#include "deformable/step/deformable_step.h"
#include "deformable/step/upkeep_stages.h"
#include "pipeline/state_hash.h"

namespace scree::soft {

DeformableSubsystem::DeformableSubsystem(DeformableStore& store, RigidSubsystem& rigid)
    : store_(store), rigid_(rigid), data_(std::make_unique<DeformableStepData>()) {}

DeformableSubsystem::~DeformableSubsystem() = default;

void DeformableSubsystem::detect(const StepContext& step) {
    const DeformableBatch& batch = *store_.batch();
    *data_ = {.storage = &storage_,
              .before = batch.view(step.lane),
              .cacheBefore = storage_.cacheColumns.view(step.lane).contacts,
              .isGeneral = batch.uses(Integrator::Rk4) || batch.uses(Integrator::Implicit)};
    GroupStage& solver = data_->solver;
    solver.all = batch.view(1 - step.lane);
    solver.world.settings = &store_.rigid().storage().control()->settings;
    solver.world.forces = &store_.rigid().storage().control()->forces;
    solver.control = store_.control();
    solver.sleeps = step.config.physics.sleep;
    solver.cache = storage_.cacheColumns.view(1 - step.lane).contacts;
    solver.hasPressure = batch.hasPressure();
    takeScratch(step.scratch);
    step.launch(BeginDeformableStep{{*data_, step}});
}

void DeformableSubsystem::takeScratch(ScratchArena& scratch) {
    DeformableStepData& data = *data_;
    GroupStage& solver = data.solver;
    const u32 objects = solver.all.objectCount;
    const u32 points = solver.all.pointCount;
    solver.work = scratch.take<ObjectWork>(objects);
    solver.groups = scratch.take<Group>(objects);
    solver.large = data.largeGroups = scratch.take<u32>(objects);
    solver.small = data.smallGroups = scratch.take<u32>(objects);
    solver.tracks = scratch.take<PointTrack>(points);
    solver.outward = scratch.take<Vector>(points);
    solver.firstWall = scratch.take<u32>(points);
    solver.external = data.external = scratch.take<Vector>(points);
    solver.sums = scratch.take<PackedSum>(points);
    solver.shifts = scratch.take<PackedSum>(points);
    solver.shares = scratch.take<float>(points);
    solver.proxies = storage_.proxies.take<Proxy>(scratch);
    solver.proxyCapacity = storage_.proxies.capacity();
    solver.members = {
        scratch.take<PointRef>(points), scratch.take<ElementRef>(solver.all.elementCount), scratch.take<u32>(objects),
        storage_.proxies.take<u32>(scratch),
        scratch.take<u32>(std::size_t{storage_.candidates.capacity()} + storage_.bodyCandidates.capacity())};
    solver.offsets = scratch.take<Vector>(data.isGeneral ? points : 0);
    solver.rungeKutta = scratch.take<RungeKuttaSums>(store_.batch()->uses(Integrator::Rk4) ? points : 0);
    if (store_.batch()->uses(Integrator::Implicit)) {
        solver.implicit = {scratch.take<PointUnknown>(points), scratch.take<PointMotion>(points),
                           storage_.proxies.take<BodyUnknown>(scratch), storage_.contacts.take<ContactPenalty>(scratch),
                           scratch.take<ExactSum>(std::size_t{ImplicitArrays::kSums} * objects)};
    }
    data.leafItems = storage_.leaves.take<u32>(scratch);
    data.sortedLeaves = storage_.leaves.take<u32>(scratch);
    data.levels = TreeLevels::above(storage_.leaves.capacity());
    data.nodes = scratch.take<MovingBox>(data.levels.nodeCount());
    data.bodyTracks =
        scratch.take<BodyTrack>(max(storage_.leaves.capacity(), solver.all.primitiveCount) - solver.all.primitiveCount);
    data.proxyLinks = store_.rigid().storage().bodies.take<ProxyLink>(scratch);
    data.candidates = storage_.candidates.take<FeatureCandidate>(scratch);
    data.bodyCandidates = storage_.bodyCandidates.take<BodyCandidate>(scratch);
    scratch.overlay(
        [&] {
            data.lists = {storage_.pairs.take<NodePair>(scratch),
                          storage_.unevenPairs.take<NodePair>(scratch),
                          storage_.bodyPairs.take<NodePair>(scratch),
                          storage_.tests.take<u32>(scratch),
                          scratch.take<u32>(points),
                          storage_.contacts.take<u32>(scratch)};
        },
        [&] {
            solver.all.elements.forces = scratch.take<Vector>(solver.all.cornerCount);
            solver.contacts = storage_.contacts.take<Contact>(scratch);
        });
}

void DeformableSubsystem::search(const StepContext& step) {
    data_->solver.world = rigid_.coupling();
    step.launch(FindContacts{{*data_, step, 0}});
}

void DeformableSubsystem::meet(const StepContext& step) {
    step.launch(WakeGroups{{*data_, step}});
}

void DeformableSubsystem::anticipate(const StepContext& step, u32 index) {
    data_->solver.world = rigid_.coupling();
    if (index == 0) {
        step.launch.forEach(1, StopIfHalted{store_.control(), step.halted});
    } else {
        step.launch(FindContacts{{*data_, step, index}});
    }
}

void DeformableSubsystem::push(const StepContext& step, u32 index) {
    data_->isGeneral ? step.launch(SolveGroups<true>{{*data_, step, index}})
                     : step.launch(SolveGroups<false>{{*data_, step, index}});
}

void DeformableSubsystem::finish(const StepContext& step) {
    step.launch(FinishDeformableStep{{*data_, step}});
}

void DeformableSubsystem::commit(const StepContext& step) {
    step.launch.forEach(1, CommitDeformables{store_.control(), step.halted, step.substeps});
}

/// After an overflow the step went on without some contacts, so its state says nothing of the object.
bool DeformableSubsystem::recover(const StepReport& report) {
    const u64 invalid = storage_.invalid.in(report);
    if (invalid == 0 || storage_.contacts.in(report) > storage_.contacts.capacity()) {
        return false;
    }
    const DeformableId id = store_.all()[invalid - 1].id;
    store_.remove({&id, 1});
    if (invalidListener) {
        invalidListener(id);
    }
    return true;
}

std::span<const std::byte> DeformableSubsystem::submit(Submission& /*submission*/) {
    if (isPresent()) {
        store_.batch()->locateBodies(store_.rigid().bodies().table());
    }
    return {};
}

void DeformableSubsystem::collect(const StepReport& report, u32 /*lane*/, StepRecord& record) {
    const auto countOf = [&](const Counter& counter) { return static_cast<u32>(counter.in(report)); };
    record.counts.points = store_.arrays().pointCount;
    record.counts.awakePoints = countOf(storage_.awakePoints);
    record.counts.pointSubsteps = countOf(storage_.substeps);
    record.counts.pointContacts = countOf(storage_.contacts);
    record.counts.pointSearches = countOf(storage_.searches);
}

void DeformableSubsystem::publish(FrameDraft& draft, u32 copy) {
    if (!isPresent()) {
        return;
    }
    const DeformableArrays all = store_.batch()->view(copy);
    const Gauge gauge = draft.frame.gauge;
    const Position* previous = store_.batch()->view(1 - copy).positions;
    const u32 stepsToSleep = queue_.config().physics.sleep ? rigid_.settings().stepsToSleep : 0;
    auto* points = draft.addStream<FramePoint>("points", all.pointCount, all.pointCount);
    u32* torn = all.tearFlagCount == 0 ? nullptr : draft.addStream<u32>("torn", all.tearFlagCount, all.tearFlagCount);
    draft.frame.deformables = store_.drawn();
    draft.jobs.emplace_back([=, &scratch = queue_.storage().scratch()](const Launcher& launch) {
        const ScratchArena::Scope scope(scratch);
        auto* strains = scratch.take<AtomicMaximum>(gauge == Gauge::Strain ? all.pointCount : 0);
        if (strains != nullptr) {
            launch.forEach(all.pointCount, ClearWords{&strains->bits});
        }
        if (strains != nullptr || torn != nullptr) {
            launch.forEach(all.elementCount, PublishElements{all, strains, torn});
        }
        launch.forEach(all.pointCount, PublishPoints{all, previous, strains, points, gauge, stepsToSleep});
    });
}

SurfaceCoupling DeformableSubsystem::coupling() const {
    return isPresent() ? SurfaceCoupling{data_->all(), data_->solver.work, data_->external} : SurfaceCoupling{};
}

void DeformableSubsystem::hash(StateHash& hash) {
    queue_.awaitAll();
    for (const auto& [p, v, mass] : store_.readPoints({0, store_.count()})) {
        hash.add({p.x, p.y, p.z, v.x, v.y, v.z});
    }
}

std::shared_ptr<const SavedState> DeformableSubsystem::save(SaveDepth depth) {
    return std::make_shared<DeformableState>(store_.save(depth));
}

}  // namespace scree::soft
