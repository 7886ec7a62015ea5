#include "world/world_parts.h"

namespace scree {
namespace {

std::optional<RayHit> unlessMissed(const RayHit& hit) {
    return hit.body == kNoBody ? std::nullopt : std::optional(hit);
}

}  // namespace

std::vector<RayHit> World::castRays(std::span<const Ray> rays, const QueryFilter& filter) {
    return parts_->sceneQueries.castRays(rays, filter);
}

std::vector<RayHit> World::castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts,
                                      const QueryFilter& filter) {
    return parts_->sceneQueries.castShapes(shape, casts, filter);
}

std::vector<std::vector<RayHit>> World::castRaysThrough(std::span<const Ray> rays, const QueryFilter& filter) {
    return parts_->sceneQueries.castRaysThrough(rays, filter);
}

std::vector<std::vector<RayHit>> World::castShapesThrough(const ShapeDef& shape, std::span<const ShapeCast> casts,
                                                          const QueryFilter& filter) {
    return parts_->sceneQueries.castShapesThrough(shape, casts, filter);
}

std::vector<ShapeOverlap> World::overlaps(const ShapeDef& shape, std::span<const Pose> poses,
                                          const QueryFilter& filter) {
    return parts_->sceneQueries.overlaps(shape, poses, filter);
}

DeviceEvent World::enqueueRays(std::span<const Ray> rays, std::span<RayHit> hits, const QueryFilter& filter) {
    parts_->sceneQueries.castRays(rays, hits, filter);
    return parts_->backend->mark();
}

DeviceEvent World::enqueueShapeCasts(const ShapeDef& shape, std::span<const ShapeCast> casts, std::span<RayHit> hits,
                                     const QueryFilter& filter) {
    parts_->sceneQueries.castShapes(shape, casts, hits, filter);
    return parts_->backend->mark();
}

std::optional<RayHit> World::castRay(const Ray& ray, const QueryFilter& filter) {
    return unlessMissed(castRays({&ray, 1}, filter).front());
}

std::optional<RayHit> World::castShape(const ShapeDef& shape, const ShapeCast& cast, const QueryFilter& filter) {
    return unlessMissed(castShapes(shape, {&cast, 1}, filter).front());
}

std::vector<BodyId> World::bodiesWithin(const Ball& ball) {
    return parts_->debugQueries.bodiesWithin(ball);
}

std::optional<Bounds> World::extent() {
    return parts_->fluids.widen(parts_->pointQueries.widen(parts_->debugQueries.extent()));
}

std::vector<ContactInfo> World::contactsOf(BodyId id) {
    return parts_->debugQueries.contactsOf(id);
}

std::vector<ContactInfo> World::contactsWithin(const Ball& ball, std::uint32_t most) {
    return parts_->debugQueries.contactsWithin(ball, most);
}

std::vector<GridBounds> World::boundsWithin(const Ball& ball, std::uint32_t most) {
    return parts_->debugQueries.boundsWithin(ball, most, parts_->rigid.settings());
}

std::vector<TriggerOverlap> World::triggerOverlaps() {
    return parts_->debugQueries.triggerOverlaps(parts_->rigid.settings());
}

}  // namespace scree
