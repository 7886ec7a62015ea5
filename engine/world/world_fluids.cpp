#include "fluid/output/particle_queries.h"
#include "world/world_parts.h"

namespace scree {

std::vector<FluidId> World::addFluids(std::span<const FluidDef> fluids) {
    return parts_->fluids.add(fluids);
}

void World::removeFluids(std::span<const FluidId> ids) {
    parts_->fluids.remove(ids);
}

void World::changeFluid(FluidId id, const FluidDef& to) {
    parts_->fluids.change(id, to);
}

std::uint32_t World::pour(FluidId id, std::span<const Float3> places, Float3 velocity) {
    return parts_->fluids.pour(id, places, velocity);
}

std::uint32_t World::drain(const ShapeDef& shape, const Pose& pose) {
    return parts_->fluids.drain(shape, pose);
}

std::vector<ParticleState> World::readParticles() {
    return parts_->fluids.save().particles();
}

std::vector<FluidDef> World::describeFluids() {
    return parts_->fluids.save().describe();
}

ParticleView World::particleView() {
    parts_->queue.awaitCommit();
    const fluid::ParticleArrays arrays = parts_->fluids.arrays();
    return {reinterpret_cast<const ParticlePlace*>(arrays.places),
            reinterpret_cast<const ParticleMotion*>(arrays.flows),
            toFloat3(parts_->fluids.space().origin),
            parts_->fluids.space().spacing,
            particleCount(),
            onGpu(),
            stepsQueued(),
            parts_->backend->mark()};
}

std::vector<std::optional<FluidHit>> World::castRaysAtFluids(std::span<const Ray> rays, std::uint64_t groups) {
    return fluid::castRays(parts_->fluids, rays, groups);
}

std::vector<FluidId> World::fluidsWithin(const Ball& ball) {
    return fluid::fluidsWithin(parts_->fluids, ball);
}

bool World::contains(FluidId id) const {
    return parts_->fluids.contains(id);
}

std::vector<FluidId> World::fluidIds() const {
    std::vector<FluidId> ids(parts_->fluids.all().size());
    std::ranges::transform(parts_->fluids.all(), ids.begin(), &fluid::Fluid::id);
    return ids;
}

std::optional<FluidId> World::findFluid(std::string_view name) const {
    const std::vector<fluid::Fluid>& all = parts_->fluids.all();
    const auto found = std::ranges::find_if(all, [&](const fluid::Fluid& each) { return each.def->name == name; });
    return name.empty() || found == all.end() ? std::nullopt : std::optional(found->id);
}

const FluidDef& World::definitionOf(FluidId id) const {
    return *parts_->fluids.all()[parts_->fluids.placeOf(id)].def;
}

std::uint32_t World::particleCount() const {
    return parts_->fluids.particleCount();
}

std::uint32_t World::particleCount(FluidId id) const {
    return parts_->fluids.all()[parts_->fluids.placeOf(id)].count;
}

}  // namespace scree
