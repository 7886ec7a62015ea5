#include "fluid/store/fluid_store.h"

#include <numeric>

#include "fluid/store/cell_map.h"
#include "fluid/store/edit_stages.h"
#include "fluid/store/fluid_checks.h"
#include "fluid/store/vacancy.h"
#include "rigid/store/bodies/body_record.h"
#include "scree/fluid_properties.h"
#include "shapes/part_set.h"
#include "validation/requirements.h"
#include "validation/rising_ids.h"

namespace scree::fluid {
namespace {

Mixture mixtureOf(std::span<const Fluid> fluids, const ParticleSpace& space) {
    Mixture mixture{space};
    for (std::size_t i = 0; i < fluids.size(); ++i) {
        const FluidDef& def = *fluids[i].def;
        mixture.liquids.at(i) = {def.density / tuning::kUnitDensity, tuning::kUnitDensity / def.density, def.viscosity,
                                 def.surfaceTension, surfaceMaterialOf({}, def.filter, false)};
        mixture.diffusionRate = max(mixture.diffusionRate, def.viscosity / def.particleMass() * def.spacing);
        mixture.capillarity = max(mixture.capillarity, def.surfaceTension / def.particleMass());
    }
    return mixture;
}

Convex regionOf(const ShapeDef& shape, const Pose& pose) {
    const BodyDef body{shape, Motion::Static, pose.position, pose.rotation};
    validate(body);
    if (shape.geometry) {
        throw InputError("a drain must be a box, a sphere, a capsule or a plane");
    }
    const BodyRecord record = makeRecord(body, 0);
    return {toVec3(pose.position), axesOf(toQuat(record.transform.rotation)), record.shapeData.core,
            record.shapeData.radius, kindOfPrimitive(shape.type)};
}

}  // namespace

std::vector<FluidId> FluidStore::add(std::span<const FluidDef> defs) {
    validate(defs);
    if (defs.empty()) {
        return {};
    }
    queue_.awaitAll();
    requireAtMost(fluids_.size() + defs.size(), kMaxFluids, "fluids");
    requireSpacing(defs.front(), fluids_.empty() ? defs.front().spacing : space_.spacing);
    requireRoom(defs, particleCount());
    std::vector<Fluid> fluids = fluids_;
    std::vector<FluidId> ids;
    ParticleSpace space = space_;
    ParticleRows rows;
    float depth = 0;
    for (const FluidDef& def : defs) {
        requireApart(def.points, def.spacing);
        std::vector<Float3> points = particlesOf(def);
        if (particleCount() + rows.places.size() == 0) {
            space = {originAmong(points, def.spacing), def.spacing};
        }
        if (def.shape) {
            points = vacantAmong(std::move(points), def, space, rows.places);
        }
        ids.push_back({nextId_.serial + static_cast<u32>(ids.size())});
        fluids.push_back({ids.back(), settingsOf(def)});
        rows.append(static_cast<u32>(fluids.size() - 1), fluids.back(), space, points,
                    def.velocities.empty() ? std::span(&def.velocity, 1) : def.velocities);
        depth = max(depth, depthOf(points, queue_.config().physics.gravity));
    }
    append(rows, std::move(fluids), space);
    nextId_.serial += static_cast<u32>(ids.size());
    float* freshDepth = &control()->carryover.freshDepth;
    storage_.memory.write(freshDepth, {max(storage_.memory.read(freshDepth, 1).front(), depth)});
    sendFluids();
    return ids;
}

void FluidStore::remove(std::span<const FluidId> ids) {
    std::vector<bool> isRemoved(fluids_.size());
    for (const FluidId id : ids) {
        if (isRemoved[placeOf(id)]) {
            throw InputError(fmt::format("fluid {} is named twice", id.serial));
        }
        isRemoved[placeOf(id)] = true;
    }
    if (!ids.empty()) {
        FluidState state = save();
        state.compact(isRemoved);
        install(state);
    }
}

void FluidStore::change(FluidId id, const FluidDef& to) {
    FluidDef def = *settingsOf(to);
    def.spacing = space_.spacing;
    Fluid& fluid = fluids_[placeOf(id)];
    validate(def);
    queue_.awaitAll();
    fluid.def = settingsOf(def);
    sendFluids();
}

u32 FluidStore::pour(FluidId id, std::span<const Float3> places, Float3 velocity) {
    const u32 place = placeOf(id);
    FluidDef def = *fluids_[place].def;
    def.points = {places.begin(), places.end()};
    def.velocity = velocity;
    validate(def);
    requireApart(places, def.spacing);
    queue_.awaitAll();
    const ParticleSpace space =
        particleCount() > 0 ? space_ : ParticleSpace{originAmong(places, def.spacing), def.spacing};
    const std::vector<Float3> points = vacantAmong(std::move(def.points), *fluids_[place].def, space, {});
    if (points.empty()) {
        return 0;
    }
    if (fluids_[place].made + points.size() > 1U << ParticlePlace::kSerialBits) {
        FluidState state = save();
        state.compact(std::vector<bool>(fluids_.size()));
        install(state);
    }
    const bool movesOrigin = space.origin != space_.origin;
    std::vector<Fluid> fluids = fluids_;
    ParticleRows rows;
    rows.append(place, fluids[place], space, points, {&velocity, 1});
    append(rows, std::move(fluids), space);
    if (movesOrigin) {
        sendFluids();
    }
    return static_cast<u32>(points.size());
}

u32 FluidStore::drain(const ShapeDef& shape, const Pose& pose) {
    const Convex region = regionOf(shape, pose);
    const u32 before = particleCount();
    if (before == 0) {
        return 0;
    }
    queue_.awaitAll();
    ScratchArena& scratch = queue_.storage().scratch();
    const ScratchArena::Scope scope(scratch);
    const ParticleArrays present = arrays();
    const DrainParticles stage{{present, space_},
                               region,
                               storage_.particleColumns.view(1 - queue_.currentCopy()),
                               scratch.take<DrainCounts>(1)};
    backend_.clear(stage.counts);
    backend_.forEach(before, stage);
    const DrainCounts counts = storage_.memory.read(stage.counts, 1).front();
    if (counts.kept < before) {
        storage_.memory.copy(present.places, stage.target.places, counts.kept * sizeof(Place));
        storage_.memory.copy(present.flows, stage.target.flows, counts.kept * sizeof(Flow));
        storage_.memory.copy(present.trails, stage.target.trails, counts.kept * sizeof(Trail));
        for (std::size_t i = 0; i < fluids_.size(); ++i) {
            fluids_[i].count -= counts.drained.at(i);
        }
        sendCount();
    }
    return before - counts.kept;
}

void FluidStore::blast(const Blast& blast) {
    if (particleCount() > 0) {
        queue_.awaitAll();
        backend_.forEach(particleCount(), BlastParticles{{arrays(), space_}, blast});
        queue_.noteEdit();
    }
}

void FluidStore::forgetProxies() {
    if (!fluids_.empty()) {
        backend_.clear(&control()->carryover.records);
    }
}

FluidState FluidStore::save() const {
    queue_.awaitAll();
    FluidState state;
    state.fluids = fluids_;
    state.nextId = nextId_;
    if (!fluids_.empty()) {
        Memory& memory = storage_.memory;
        state.space = space_;
        state.carryover = memory.read(&control()->carryover, 1).front();
        state.rows = {memory.read(arrays().places, particleCount()), memory.read(arrays().flows, particleCount())};
        state.records = memory.read(storage_.recordColumns.view(queue_.currentCopy()).records, state.carryover.records);
    }
    return state;
}

void FluidStore::prepare(const FluidState& state) {
    if (!state.fluids.empty()) {
        queue_.finish();
        reserve(state.rows.places.size(), state.records.size());
    }
}

void FluidStore::install(const FluidState& state) {
    nextId_ = state.nextId;
    if (state.fluids.empty() && control() == nullptr) {
        return;
    }
    queue_.invalidatePlan();
    fluids_.clear();
    if (state.fluids.empty()) {
        backend_.synchronize();  // A caller's view may still be read.
        control_.clear();
        drawn_.reset();
        queue_.noteEdit();
        return queue_.release(storage_.firstCounter, storage_.endOfCounters);
    }
    write(state.rows, state.fluids, state.space);
    storage_.memory.write(&control()->carryover, {state.carryover});
    storage_.memory.write(storage_.recordColumns.view(queue_.currentCopy()).records, state.records);
    sendFluids();
}

std::optional<Bounds> FluidStore::widen(std::optional<Bounds> bounds) const {
    if (particleCount() == 0) {
        return bounds;
    }
    queue_.awaitAll();
    ScratchArena& scratch = queue_.storage().scratch();
    const ScratchArena::Scope scope(scratch);
    const BoundParticles stage{{arrays(), space_}, scratch.take<AtomicBounds>(1)};
    backend_.clear(stage.bounds);
    backend_.forEach(particleCount(), stage);
    AtomicBounds found = storage_.memory.read(stage.bounds, 1).front();
    if (bounds) {
        found.include(toVec3(bounds->low), toVec3(bounds->high));
    }
    return Bounds{toFloat3(found.low()), toFloat3(found.high())};
}

u32 FluidStore::particleCount() const {
    return std::accumulate(fluids_.begin(), fluids_.end(), 0U,
                           [](u32 sum, const Fluid& each) { return sum + each.count; });
}

u32 FluidStore::placeOf(FluidId id) const {
    return placeAmong(fluids_, id, "fluid");
}

std::vector<Float3> FluidStore::vacantAmong(std::vector<Float3> places, const FluidDef& def, const ParticleSpace& space,
                                            std::span<const Place> coming) {
    // The bodies come first, since it takes all the places to tell whether a mesh is a room or an obstacle.
    avoidBodies(places, def, queries_, rigid());
    FindParticles finding{{arrays(), space}, Vec3(kFar), Vec3(-kFar)};
    for (const Float3 place : places) {
        finding.low = min(finding.low, space.toOffset(toVec3(place)) - tuning::kGapToParticles);
        finding.high = max(finding.high, space.toOffset(toVec3(place)) + tuning::kGapToParticles);
    }
    std::vector<Vec3> near = particleCount() > 0 ? collector_.collect(particleCount(), finding) : std::vector<Vec3>();
    for (const Place& other : coming) {
        if (finding.holds(other.offset)) {
            near.push_back(other.offset);
        }
    }
    const CellMap others(std::move(near));
    std::erase_if(places, [&](Float3 place) {
        return others.hasAnyWithin(tuning::kGapToParticles, space.toOffset(toVec3(place)));
    });
    avoidDeformables(places, def, deformables_);
    return places;
}

void FluidStore::reserve(std::size_t particles, std::size_t records) {
    requireAtMost(particles, kMaxParticles, "particles");
    if (control() == nullptr) {
        control_.resize(1);
        backend_.clear(control());
    }
    Capacities needed;
    if (const u32 capacity = storage_.particles.capacity(); particles >= capacity) {
        // A fluid that is being poured keeps growing, but not past the limit.
        constexpr double kLeastGrowth = 4096;
        const auto count = static_cast<double>(particles);
        const double grown = std::min<double>(std::max(1.5 * count, count + kLeastGrowth), kMaxParticles);
        needed[storage_.particles].rows = rowsFor(capacity == 0 ? count : grown);
        // A pool has about this many on its floor and its sides.
        needed[storage_.twigs].rows = needed[storage_.pairs].rows = needed[storage_.walls].rows =
            rowsFor(std::min(count, 16 * std::cbrt(count * count)) * bufferScale_);
    }
    needed[storage_.bodyProxies].rows = rowsFor(0);
    needed[storage_.records].rows = rowsFor(static_cast<double>(records));
    queue_.reserve(needed);
}

void FluidStore::append(const ParticleRows& rows, std::vector<Fluid> fluids, const ParticleSpace& space) {
    reserve(particleCount() + rows.places.size(), 0);
    if (fluids_.empty()) {
        // The step's scratch is taken now, so that a lack of memory refuses the edit and not the next step.
        queue_.invalidatePlan();
        fluids_ = fluids;
        try {
            queue_.fitScratch();
        } catch (...) {
            fluids_.clear();
            install(save());
            throw;
        }
        fluids_.clear();
    }
    write(rows, std::move(fluids), space);
}

void FluidStore::write(const ParticleRows& rows, std::vector<Fluid> fluids, const ParticleSpace& space) {
    std::vector<Trail> trails(rows.places.size());
    std::ranges::transform(rows.places, trails.begin(), [](const Place& place) { return Trail{place.offset, 1}; });
    storage_.memory.write(arrays().places + particleCount(), rows.places);
    storage_.memory.write(arrays().flows + particleCount(), rows.flows);
    storage_.memory.write(arrays().trails + particleCount(), trails);
    fluids_ = std::move(fluids);
    space_ = space;
    sendCount();
}

void FluidStore::sendCount() {
    storage_.memory.write(&control()->particleCount, {particleCount()});
    queue_.noteEdit();
}

void FluidStore::sendFluids() {
    const Mixture mixture = mixtureOf(fluids_, space_);
    const auto isUnlikeFirst = [&](const Fluid& each) { return each.def->density != fluids_.front().def->density; };
    const Features features{std::ranges::any_of(fluids_, isUnlikeFirst),
                            mixture.diffusionRate > tuning::kLeastDiffusionRate, mixture.capillarity > 0};
    if (features != features_) {
        queue_.invalidatePlan();
        features_ = features;
    }
    storage_.memory.write(&control()->mixture, {mixture});
    FrameFluids drawn(fluids_.size());
    std::ranges::transform(fluids_, drawn.begin(), [](const Fluid& each) { return FrameFluid{each.id, each.def}; });
    drawn_ = std::make_shared<const FrameFluids>(std::move(drawn));
    queue_.noteEdit();
}

}  // namespace scree::fluid
