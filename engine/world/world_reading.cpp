#include <fmt/format.h>

#include "pipeline/state_hash.h"
#include "world/world_parts.h"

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
    const BodyStates states = parts_->store.bodies().readStates();
    return listBodies(parts_->store.bodies().table(), [&](BodyId id, u32 slot) { return states.stateAt(slot, id); });
}

std::vector<BodyState> World::readBodies(std::span<const BodyId> ids) {
    const BodyStates states = parts_->store.bodies().readStates(ids);
    std::vector<BodyState> bodies;
    for (u32 i = 0; i < ids.size(); ++i) {
        bodies.push_back(states.stateAt(i, ids[i]));
    }
    return bodies;
}

std::vector<BodyDef> World::describeBodies() {
    const BodyStates states = parts_->store.removeInvalidBodies();
    return listBodies(parts_->store.bodies().table(),
                      [&](BodyId id, u32 slot) { return states.applyTo(definitionOf(id), slot); });
}

std::vector<BodyDef> World::describeBodies(std::span<const BodyId> ids) {
    const BodyStates states = parts_->store.bodies().readStates(ids);
    std::vector<BodyDef> bodies;
    for (u32 i = 0; i < ids.size(); ++i) {
        bodies.push_back(states.applyTo(definitionOf(ids[i]), i));
    }
    return bodies;
}

std::vector<JointDef> World::describeJoints() {
    return parts_->store.joints().readDefs();
}

std::vector<JointReading> World::readJoints() {
    awaitSteps();  // Before the ids are taken, since a halted step may remove a body and its joints.
    return readJoints(parts_->store.joints().ids());
}

std::vector<JointReading> World::readJoints(std::span<const JointId> ids) {
    awaitSteps();
    return parts_->store.joints().read(ids, parts_->store.bodies().arrays());
}

std::string World::hash() {
    StateHash hash;
    for (Subsystem* subsystem : parts_->queue.subsystems()) {
        subsystem->hash(hash);
    }
    return fmt::format("{:016x}", hash.bits());
}

std::vector<ContactEvent> World::takeEvents() {
    return parts_->rigid.takeEvents();
}

std::vector<JointEvent> World::takeJointEvents() {
    return parts_->rigid.takeJointEvents();
}

std::vector<Warning> World::takeWarnings() {
    return parts_->rigid.takeWarnings();
}

BodyView World::view() {
    StepQueue& queue = parts_->queue;
    queue.awaitCommit();
    const BodyArrays arrays = parts_->store.bodies().arrays();
    return {arrays.id,
            arrays.transform,
            reinterpret_cast<const BodyVelocity*>(arrays.velocity),
            bodyCount(),
            onGpu(),
            queue.stepsQueued(),
            parts_->backend->mark()};
}

std::vector<RayHit> World::castRays(std::span<const Ray> rays, std::uint64_t groups) {
    return parts_->sceneQueries.castRays(rays, groups);
}

std::vector<RayHit> World::castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, std::uint64_t groups) {
    return parts_->sceneQueries.castShapes(shape, casts, groups);
}

std::vector<ShapeOverlap> World::overlaps(const ShapeDef& shape, std::span<const Pose> poses, std::uint64_t groups) {
    return parts_->sceneQueries.overlaps(shape, poses, groups);
}

DeviceEvent World::enqueueRays(std::span<const Ray> rays, std::span<RayHit> hits, std::uint64_t groups) {
    parts_->sceneQueries.castRays(rays, hits, groups);
    return parts_->backend->mark();
}

DeviceEvent World::enqueueShapeCasts(const ShapeDef& shape, std::span<const ShapeCast> casts, std::span<RayHit> hits,
                                     std::uint64_t groups) {
    parts_->sceneQueries.castShapes(shape, casts, hits, groups);
    return parts_->backend->mark();
}

std::optional<RayHit> World::castRay(const Ray& ray) {
    const RayHit hit = castRays({&ray, 1}).front();
    return hit.body == kNoBody ? std::nullopt : std::optional(hit);
}

std::vector<BodyId> World::bodiesWithin(const Ball& ball) {
    return parts_->debugQueries.bodiesWithin(ball);
}

std::optional<Bounds> World::extent() {
    return parts_->debugQueries.extent();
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
