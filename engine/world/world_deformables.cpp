#include <fmt/format.h>

#include "world/world_parts.h"

namespace scree {

std::vector<DeformableId> World::addDeformables(std::span<const DeformableDef> deformables) {
    return parts_->deformables.add(deformables);
}

void World::removeDeformables(std::span<const DeformableId> ids) {
    parts_->deformables.remove(ids);
}

void World::changeDeformables(std::span<const DeformableId> ids, std::span<const DeformableDef> deformables) {
    parts_->deformables.change(ids, deformables);
}

void World::setPointGrab(const std::optional<PointGrab>& grab) {
    parts_->deformables.setGrab(grab);
}

std::vector<PointState> World::readPoints() {
    awaitSteps();
    return parts_->deformables.readPoints({0, parts_->deformables.count()});
}

std::vector<PointState> World::readPoints(DeformableId id) {
    awaitSteps();
    const u32 place = parts_->deformables.placeOf(id);
    return parts_->deformables.readPoints({place, place + 1});
}

std::vector<DeformableReading> World::readDeformables() {
    return parts_->deformables.measureAll();
}

std::vector<DeformableDef> World::describeDeformables() {
    return parts_->deformables.describeAll();
}

PointView World::pointView() {
    parts_->queue.awaitCommit();
    const soft::DeformableArrays arrays = parts_->deformables.arrays();
    return {reinterpret_cast<const PointPosition*>(arrays.positions),
            reinterpret_cast<const PointVelocity*>(arrays.motions),
            arrays.pointCount,
            onGpu(),
            stepsQueued(),
            parts_->backend->mark()};
}

std::vector<std::optional<DeformableHit>> World::castRaysAtDeformables(std::span<const Ray> rays,
                                                                       std::uint64_t groups) {
    return parts_->pointQueries.castRays(rays, groups);
}

std::vector<DeformableId> World::deformablesWithin(const Ball& ball) {
    return parts_->pointQueries.within(ball);
}

void World::onBrokenDeformable(std::function<void(DeformableId)> listener) {
    parts_->deformableSubsystem.invalidListener = std::move(listener);
}

bool World::contains(DeformableId id) const {
    return parts_->deformables.contains(id);
}

std::vector<DeformableId> World::deformableIds() const {
    std::vector<DeformableId> ids(parts_->deformables.count());
    std::ranges::transform(parts_->deformables.all(), ids.begin(), &soft::Deformable::id);
    return ids;
}

std::optional<DeformableId> World::findDeformable(std::string_view name) const {
    for (const soft::Deformable& each : parts_->deformables.all()) {
        if (!name.empty() && each.def->name == name) {
            return each.id;
        }
    }
    return std::nullopt;
}

const DeformableDef& World::definitionOf(DeformableId id) const {
    return *parts_->deformables.all()[parts_->deformables.placeOf(id)].def;
}

const std::optional<PointGrab>& World::pointGrab() const {
    return parts_->deformables.grab();
}

std::uint32_t World::pointCount() const {
    return parts_->deformables.arrays().pointCount;
}

std::string describeBroken(DeformableId id) {
    return fmt::format("deformable {} was removed, because its state was no longer finite or within range", id.serial);
}

}  // namespace scree
