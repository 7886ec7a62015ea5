#include "runtime/world_parts.h"
#include "world/input_validation.h"

namespace scree {

void World::enqueueStep() {
    if (!parts_->mirrorSubscribers.empty()) {
        parts_->applySwitches(parts_->switches);  // The last subscriber may have gone.
    }
    if (nowMilliseconds() >= parts_->nextCheckpoint) {
        parts_->keepCheckpoint(parts_->population.readPoses());
    }
    parts_->queue.enqueue(parts_->askForDrives());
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
    auto driver =
        std::make_shared<Parts::HostDriver>(Parts::HostDriver{{bodies.begin(), bodies.end()}, std::move(callback)});
    awaitSteps();
    parts_->queue.setDriven(
        std::make_unique<DriveSet>(parts_->backend->memory(), parts_->population.table(), bodies, nullptr));
    parts_->hostDriver = std::move(driver);
}

void World::driveFromArray(std::span<const BodyId> bodies, const Drive* drives) {
    if (!bodies.empty()) {
        parts_->backend->requireReachable(drives, "drives");
    }
    awaitSteps();
    parts_->queue.setDriven(
        std::make_unique<DriveSet>(parts_->backend->memory(), parts_->population.table(), bodies, drives));
    parts_->hostDriver.reset();
}

void World::stopDriving() {
    parts_->queue.setDriven(nullptr);
    parts_->hostDriver.reset();
}

std::vector<Drive> World::Parts::askForDrives() {
    while (const std::shared_ptr<HostDriver> driver = hostDriver) {
        std::vector<Drive> drives = queue.blankDrives(driver->bodies.size());
        driver->callback(queue.stepsQueued() + 1, drives);
        if (driver != hostDriver) {
            continue;
        }
        if (driver->motionsAtEdit != population.edits()) {
            driver->motions.clear();
            for (const BodyId id : driver->bodies) {
                driver->motions.push_back(population.table().contains(id) ? std::optional(population.defOf(id).motion)
                                                                          : std::nullopt);
            }
            driver->motionsAtEdit = population.edits();
        }
        validate(drives, driver->motions);
        return drives;
    }
    return {};
}

}  // namespace scree
