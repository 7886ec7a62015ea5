#include "fluid/fluid_subsystem.h"

#include "fluid/step/schedule.h"
#include "fluid/store/edit_stages.h"
#include "pipeline/state_hash.h"

namespace scree::fluid {

void FluidSubsystem::detect(const StepContext& step) {
    const u32 next = 1 - step.lane;
    data_ = {.storage = &storage_,
             .features = store_.features(),
             .before = storage_.particleColumns.view(step.lane),
             .next = storage_.particleColumns.view(next),
             .lastRecords = {storage_.recordColumns.view(step.lane).records},
             .nextRecords = {storage_.recordColumns.view(next).records, storage_.records.value(),
                             storage_.records.capacity()}};
    data_.solver.control = store_.control();
    data_.solver.settings = &store_.rigid().storage().control()->settings;
    takeParticleScratch(step.scratch);
    step.launch(FluidTask{Phase::Begin, data_, step});
}

void FluidSubsystem::search(const StepContext& step) {
    data_.solver.proxies.world = rigid_.coupling();
    data_.solver.proxies.surfaces = deformables_.coupling();
    takeWallScratch(step.scratch);
    step.launch(FluidTask{Phase::Search, data_, step});
    step.launch(FluidTask{Phase::Observe, data_, step, 0});
}

/// The first interval needs only the state that the step began with, so it runs beside the bodies' narrow phase.
void FluidSubsystem::prepare(const StepContext& step) {
    step.launch(FluidTask{Phase::Solve, data_, step, 0});
}

void FluidSubsystem::observe(const StepContext& step, u32 index) {
    data_.solver.proxies.world = rigid_.coupling();
    if (index > 0) {
        step.launch(FluidTask{Phase::Observe, data_, step, index});
    }
}

void FluidSubsystem::anticipate(const StepContext& step, u32 index) {
    if (index > 0) {
        step.launch(FluidTask{Phase::Solve, data_, step, index});
    }
}

void FluidSubsystem::commit(const StepContext& step) {
    step.launch.forEach(1, CommitFluids{store_.control(), step.halted, storage_.records.value()});
}

void FluidSubsystem::takeParticleScratch(ScratchArena& scratch) {
    const Domain& particles = storage_.particles;
    SolverStage& solver = data_.solver;
    // A chunk in the liquid holds about a hundred particles, so few of those in use collide.
    data_.grid.bits = max(bitWidth(particles.capacity() / 8), ParticleGrid::kLeastBits);
    data_.grid.counts = scratch.take<Chunk>(data_.chunks());
    data_.grid.starts = scratch.take<Chunk>(data_.chunks());
    data_.arrivals = particles.take<u32>(scratch);
    data_.tags = particles.take<u32>(scratch);
    solver.sorted.places = particles.take<Place>(scratch);
    solver.sorted.flows = particles.take<Flow>(scratch);
    solver.sorted.trails = particles.take<Trail>(scratch);
    solver.neighbours = {scratch.take<NeighbourPack>(std::size_t{particles.capacity()} * NeighbourLists::kPacks),
                         particles.take<u32>(scratch)};
    solver.firstWall = particles.take<u32>(scratch);
    solver.nearestFacets = particles.take<u64>(scratch);
    solver.rows = particles.take<DensityRow>(scratch);
    solver.free = particles.take<Vector>(scratch);
    solver.velocities = particles.take<Vector>(scratch);
    solver.changes = particles.take<Vector>(scratch);
    solver.gradients = data_.features.hasTension ? particles.take<Vector>(scratch) : nullptr;
    solver.drops = data_.features.hasTension ? particles.take<DropLink>(scratch) : nullptr;
    solver.shifts = data_.features.isViscous ? particles.take<Vector>(scratch) : nullptr;
}

void FluidSubsystem::takeWallScratch(ScratchArena& scratch) {
    SolverStage& solver = data_.solver;
    Proxies& proxies = solver.proxies;
    const u32 points = proxies.surfaces.all.pointCount;
    proxies.slots = storage_.bodyProxies.takeList<u32>(scratch);
    proxies.bodies = storage_.bodyProxies.take<BodyProxy>(scratch);
    proxies.points = scratch.take<PointProxy>(points);
    proxies.solids = scratch.take<SolidBuoyancy>(proxies.surfaces.all.objectCount);
    solver.twigs = {storage_.twigs.take<TwigPair>(scratch), &data_.running().twigs, storage_.twigs.capacity()};
    solver.pairs = {storage_.pairs.take<WallPair>(scratch), &data_.running().pairs, storage_.pairs.capacity()};
    solver.wallCapacity = storage_.walls.capacity();
    solver.walls = storage_.walls.take<Wall>(scratch);
    data_.isWhole = scratch.take<u32>(proxies.firstBodyMover());
    data_.isReached = scratch.take<u32>(data_.leafCapacity());
    data_.treeStatistics = scratch.take<TreeStatistics>(1);
    const u32 leaves = 2 * std::bit_ceil(data_.leafCapacity());
    solver.tree = {scratch.take<TreeBox>(std::size_t{2} * leaves), leaves, &data_.treeStatistics->large, 1};
    const u32 owners = points + store_.rigid().storage().bodies.capacity();
    data_.lastRecords = {data_.lastRecords.records, scratch.take<u32>(owners), points, owners};
}

void FluidSubsystem::collect(const StepReport& report, u32 /*lane*/, StepRecord& record) {
    record.counts.particles = store_.particleCount();
    record.counts.particleSubsteps = static_cast<u32>(storage_.substeps.in(report));
}

void FluidSubsystem::publish(FrameDraft& draft, u32 copy) {
    if (!isPresent()) {
        return;
    }
    const u32 count = store_.particleCount();
    const PublishParticles stage{{storage_.particleColumns.view(copy), store_.space()},
                                 draft.addStream<FrameParticle>("particles", count, storage_.particles.capacity()),
                                 draft.frame.gauge};
    draft.frame.fluids = store_.drawn();
    draft.jobs.emplace_back([=](const Launcher& launch) { launch.forEach(count, stage); });
}

void FluidSubsystem::hash(StateHash& hash) {
    for (const auto& [fluid, p, v, mass, pressure] : store_.save().particles()) {
        hash.add({p.x, p.y, p.z, v.x, v.y, v.z});
    }
}

void FluidSubsystem::checkInvariants() {
    const FluidState state = store_.save();
    std::vector<u32> counts(state.fluids.size());
    i64 last = -1;
    for (const u32 row : state.rows.order()) {
        const Place place = state.rows.places[row];
        if (place.tag <= last || place.fluid() >= counts.size() ||
            ++counts[place.fluid()] > state.fluids[place.fluid()].count) {
            throw Error("a particle's tag is used twice, or names a fluid that does not have it");
        }
        last = place.tag;
    }
}

void FluidSubsystem::await(FluidState state) {
    store_.prepare(state);
    pending_ = std::move(state);
}

}  // namespace scree::fluid
