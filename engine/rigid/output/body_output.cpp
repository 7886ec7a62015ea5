#include "rigid/output/body_output.h"

#include <bit>

#include "rigid/output/frame_stages.h"

namespace scree {
namespace {

static_assert(sizeof(BodyVelocity) == sizeof(Transform), "the two share a mirror, and travel in one copy");

/// Finds the islands, or sums the contact forces, of the last step.
Islands measureGauges(const Launcher& launch, RigidStore& store, u32 copy, Gauge gauge) {
    const RigidStorage& storage = store.storage();
    ScratchArena& scratch = storage.step.scratch();
    const Islands islands{storage.bodies.take<IslandLink>(scratch)};
    const LastPairStage pairs = LastPairStage::of(store, copy, scratch);
    pairs.mapSlots(launch, store.bodies().count());
    launch.forEach(store.bodies().count(), BeginGauges{islands});
    launch.forEach(pairs.size(), GaugeContacts{pairs, islands, gauge});
    if (const JointBatch* batch = store.joints().batch()) {
        launch.forEach(batch->size(), GaugeJoints{batch->view(copy), islands});
    }
    return islands;
}

}  // namespace

void publishBodies(RigidStore& store, FrameDraft& draft, u32 copy, Gauge gauge, u32 stepsToSleep) {
    const RigidStorage& storage = store.storage();
    const u32 count = store.bodies().count();
    const bool withVelocities = store.queue().config().switches.velocities;
    const u32 wheels = store.bodies().wheelCount();
    auto* bodies = draft.addStream<FrameBody>("bodies", count,
                                              storage.bodies.capacity() + (wheels == 0 ? 0 : std::bit_ceil(wheels)));
    auto* velocities =
        withVelocities ? draft.addStream<BodyVelocity>("velocities", count, storage.bodies.capacity()) : nullptr;
    draft.frame.bodies = bodies;
    draft.frame.velocities = velocities;
    draft.frame.bodyCount = count;
    draft.frame.wheelCount = wheels;
    draft.frame.models = store.bodies().models();
    draft.frame.gauge = gauge;
    draft.jobs.emplace_back([=, &store, &storage](const Launcher& launch) {
        const ScratchArena::Scope scope(storage.step.scratch());
        const bool needsPairs = gauge == Gauge::ContactForce || gauge == Gauge::Island;
        const Islands islands = needsPairs ? measureGauges(launch, store, copy, gauge) : Islands{};
        const BodyArrays arrays = storage.bodyView(copy);
        launch.forEach(
            count, PublishFrame{arrays, storage.bodyView(1 - copy).transform, bodies, gauge, islands, stepsToSleep});
        if (wheels > 0) {
            const PublishWheels stage{arrays, storage.controllerColumns.view(copy),
                                      storage.controllerColumns.view(1 - copy).state, bodies,
                                      storage.step.scratch().take<u32>(1)};
            launch.forEach(1, StoreValue<u32>{stage.count, count});
            launch.forEach(count, stage);
        }
        if (velocities != nullptr) {
            launch.forEach(count, CopyVelocities{arrays.velocity, velocities});
        }
    });
}

void BodyMirror::plan() {
    for (Buffer<Transform>& lane : lanes_) {
        lane.resize(std::size_t{recordsPerBody()} * store_.storage().bodies.capacity());
    }
}

std::span<const std::byte> BodyMirror::submit(Submission& submission) const {
    const u32 count = store_.bodies().count();
    Transform* transforms = target(submission.lane);
    if (recordsPerBody() == 2) {
        const CopyVelocities stage{store_.storage().bodyView(1 - submission.lane).velocity,
                                   reinterpret_cast<BodyVelocity*>(transforms + count)};
        submission.after.emplace_back([=](const Launcher& launch) { launch.forEach(count, stage); });
    }
    return std::as_bytes(std::span(transforms, std::size_t{recordsPerBody()} * count));
}

void BodyMirror::describe(std::span<const std::byte> bytes, MirrorFrame& frame) const {
    const std::size_t records = bytes.size() / sizeof(Transform);
    const std::size_t count = records / max(recordsPerBody(), 1U);
    const auto* transforms = reinterpret_cast<const Transform*>(bytes.data());
    frame.transforms = {transforms, count};
    frame.velocities = {reinterpret_cast<const BodyVelocity*>(transforms + count), records - count};
}

u32 BodyMirror::recordsPerBody() const {
    const PipelineSwitches& switches = store_.queue().config().switches;
    return switches.mirror ? (switches.velocities ? 2 : 1) : 0;
}

}  // namespace scree
