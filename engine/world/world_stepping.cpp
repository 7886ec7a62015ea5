#include "world/world_parts.h"

namespace scree {

void World::enqueueStep() {
    parts_->applySwitches(parts_->switches);  // The mirror's last subscriber may have gone.
    if (nowMilliseconds() >= parts_->rescue.nextDue) {
        parts_->keepForRescue(parts_->save(SaveDepth::Rescue));
    }
    parts_->store.askForDrives();
    parts_->queue.enqueue();
}

void World::awaitSteps() {
    parts_->queue.awaitAll();
}

void World::finish() {
    parts_->queue.finish();
}

void World::step(std::uint64_t count) {
    for (u64 i = 0; i < count; ++i) {
        enqueueStep();
    }
    finish();
}

void World::waitFor(DeviceEvent event) {
    parts_->backend->waitFor(event);
}

void World::drive(std::span<const BodyId> bodies, DriveCallback callback) {
    if (!callback) {
        throw InputError("driven bodies need a callback");
    }
    parts_->store.drive(bodies, std::move(callback), nullptr);
}

void World::driveFromArray(std::span<const BodyId> bodies, const Drive* drives) {
    if (!bodies.empty()) {
        parts_->backend->requireReachable(drives, "drives");
    }
    parts_->store.drive(bodies, {}, drives);
}

void World::stopDriving() {
    parts_->store.stopDriving();
}

}  // namespace scree
