#include "runtime/world_parts.h"

namespace scree {

Poses World::Parts::soundPoses() {
    Poses poses = population.readPoses();
    const std::vector<BodyId> broken = population.removeBroken(poses);
    for (const BodyId id : broken) {
        if (brokenListener) {
            brokenListener(id);
        }
    }
    return broken.empty() ? std::move(poses) : population.readPoses();
}

Checkpoint World::Parts::checkpointWith(Poses poses) {
    const StepQueue::Orders& orders = queue.orders();
    return {population.roster(),
            std::move(poses),
            {.physics = orders.physics,
             .step = queue.stepsTaken(),
             .fields = orders.fields,
             .grab = orders.grab,
             .materialPairs = queue.materials().pairs()}};
}

void World::Parts::keepCheckpoint(Poses poses) {
    checkpoint = checkpointWith(std::move(poses));
    ++checkpointSerial;
    checkpointRevision = queue.revision();
    nextCheckpoint = nowMilliseconds() + checkpointInterval;
}

void World::refreshCheckpoint() {
    awaitSteps();
    if (std::isfinite(parts_->checkpointInterval) && parts_->checkpointRevision != parts_->queue.revision()) {
        parts_->keepCheckpoint(parts_->population.readPoses());
    }
}

Snapshot World::snapshot() {
    parts_->keepCheckpoint(parts_->soundPoses());
    Snapshot saved = lastCheckpoint();
    saved.touching = parts_->population.readTouches();
    saved.cache = parts_->population.readCache().encode();
    return saved;
}

std::shared_ptr<const Checkpoint> World::checkpoint() {
    const auto taken = std::make_shared<Checkpoint>(parts_->checkpointWith(parts_->population.readPoses()));
    taken->head.touching = parts_->population.readTouches();
    taken->cache = parts_->population.readCache();
    return taken;
}

void World::rewind(const Checkpoint& checkpoint) {
    parts_->population.rewind(checkpoint);
    parts_->keepCheckpoint(checkpoint.poses);
}

void World::restore(const Snapshot& snapshot) {
    parts_->population.restore(snapshot);
    parts_->keepCheckpoint({});
}

Snapshot World::lastCheckpoint() const {
    return parts_->checkpoint.toSnapshot();
}

}  // namespace scree
