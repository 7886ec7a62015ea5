#include <fmt/format.h>

#include <bit>

#include "runtime/world_parts.h"

namespace scree {

namespace {

/// Calls `make(id, slot)` for every body, in id order.
template <class Make>
auto listBodies(const BodyTable& table, const Make& make) {
    std::vector<decltype(make(BodyId{}, 0))> list;
    list.reserve(table.size());
    for (const BodyId id : table.ids()) {
        list.push_back(make(id, table.slotOf(id)));
    }
    return list;
}

}  // namespace

std::vector<BodyState> World::readBodies() {
    const Poses poses = parts_->population.readPoses();
    return listBodies(parts_->population.table(), [&](BodyId id, u32 slot) { return poses.stateOf(slot, id); });
}

std::vector<BodyState> World::readBodies(std::span<const BodyId> ids) {
    const Poses poses = parts_->population.readPoses(ids);
    std::vector<BodyState> states;
    for (u32 i = 0; i < ids.size(); ++i) {
        states.push_back(poses.stateOf(i, ids[i]));
    }
    return states;
}

std::vector<BodyDef> World::describeBodies() {
    const Poses poses = parts_->soundPoses();
    return listBodies(parts_->population.table(),
                      [&](BodyId id, u32 slot) { return poses.posed(definitionOf(id), slot); });
}

std::vector<BodyDef> World::describeBodies(std::span<const BodyId> ids) {
    const Poses poses = parts_->population.readPoses(ids);
    std::vector<BodyDef> bodies;
    for (u32 i = 0; i < ids.size(); ++i) {
        bodies.push_back(poses.posed(definitionOf(ids[i]), i));
    }
    return bodies;
}

std::vector<JointDef> World::describeJoints() {
    return parts_->population.readJoints();
}

std::string World::hash() {
    u64 hash = 0xCBF29CE484222325U;  // FNV-1a, a word at a time
    for (const auto& [id, p, q, v, w] : readBodies()) {
        for (const float value : {p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z}) {
            // The two backends spell NaN differently.
            hash = (hash ^ (std::isnan(value) ? ~0U : std::bit_cast<u32>(value))) * 0x100000001B3U;
            hash ^= hash >> 32U;
        }
    }
    return fmt::format("{:016x}", hash);
}

std::vector<ContactEvent> World::takeEvents() {
    return parts_->queue.takeEvents();
}

BodyView World::view() {
    StepQueue& queue = parts_->queue;
    queue.secure();
    const BodyArrays arrays = queue.views().bodies;
    return {arrays.id,
            arrays.transform,
            reinterpret_cast<const BodyVelocity*>(arrays.velocity),
            bodyCount(),
            onGpu(),
            queue.stepsQueued(),
            parts_->backend->mark()};
}

std::vector<RayHit> World::castRays(std::span<const Ray> rays, std::uint64_t groups) {
    return parts_->caster.castRays(rays, groups);
}

std::vector<RayHit> World::castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, std::uint64_t groups) {
    return parts_->caster.castShapes(shape, casts, groups);
}

std::vector<ShapeOverlap> World::overlaps(const ShapeDef& shape, std::span<const Pose> poses, std::uint64_t groups) {
    return parts_->caster.overlaps(shape, poses, groups);
}

DeviceEvent World::enqueueRays(std::span<const Ray> rays, std::span<RayHit> hits, std::uint64_t groups) {
    parts_->caster.castRays(rays, hits, groups);
    return parts_->backend->mark();
}

DeviceEvent World::enqueueShapeCasts(const ShapeDef& shape, std::span<const ShapeCast> casts, std::span<RayHit> hits,
                                     std::uint64_t groups) {
    parts_->caster.castShapes(shape, casts, hits, groups);
    return parts_->backend->mark();
}

std::optional<RayHit> World::castRay(const Ray& ray) {
    const RayHit hit = castRays({&ray, 1}).front();
    return hit.body == kNoBody ? std::nullopt : std::optional(hit);
}

std::vector<BodyId> World::bodiesWithin(const Ball& ball) {
    return parts_->prober.bodiesWithin(ball);
}

std::optional<Bounds> World::extent() {
    return parts_->prober.extent();
}

std::vector<ContactInfo> World::contactsOf(BodyId id) {
    return parts_->prober.contactsOf(id);
}

std::vector<ContactInfo> World::contactsWithin(const Ball& ball, std::uint32_t most) {
    return parts_->prober.contactsWithin(ball, most);
}

std::vector<GridBounds> World::boundsWithin(const Ball& ball, std::uint32_t most) {
    return parts_->prober.boundsWithin(ball, most);
}

std::vector<TriggerOverlap> World::triggerOverlaps() {
    return parts_->prober.triggerOverlaps();
}

}  // namespace scree
