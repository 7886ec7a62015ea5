#include "deformable/store/mesh_checks.h"
#include "fluid/store/fluid_checks.h"
#include "rigid/store/batch_validation.h"
#include "world/world_parts.h"

namespace scree {

void validate(const Snapshot& snapshot) {
    validate(snapshot.physics);
    unpack(snapshot, 1);
    soft::validateDeformablesOf(snapshot);
    fluid::validateFluidsOf(snapshot);
}

Snapshot Checkpoint::toSnapshot(SaveDepth depth) const {
    Snapshot snapshot{.physics = physics, .step = step};
    for (const std::shared_ptr<const SavedState>& state : states) {
        state->addTo(snapshot, depth);
    }
    return snapshot;
}

std::size_t bytesOf(const Checkpoint& checkpoint) {
    std::size_t bytes = 0;
    for (const std::shared_ptr<const SavedState>& state : checkpoint.states) {
        bytes += state->bytes();
    }
    return bytes;
}

Checkpoint World::Parts::save(SaveDepth depth) {
    queue.awaitAll();
    Checkpoint checkpoint{queue.config().physics, queue.stepsTaken(), {}};
    for (Subsystem* subsystem : queue.subsystems()) {
        checkpoint.states.push_back(subsystem->save(depth));
    }
    return checkpoint;
}

void World::Parts::keepForRescue(Checkpoint checkpoint) {
    rescue = {rescue.interval, nowMilliseconds() + rescue.interval, std::move(checkpoint), rescue.serial + 1,
              queue.revision()};
}

std::vector<BodyId> World::reset(const PhysicsSettings& physics, std::span<const BodyDef> bodies,
                                 std::span<const JointDef> joints, std::span<const CouplingDef> couplings) {
    validate(physics);
    std::vector<BodyId> ids = parts_->store.reset(bodies, joints, couplings);
    parts_->deformableSubsystem.reset();
    parts_->fluidSubsystem.reset();
    parts_->queue.restart(physics, 0);
    parts_->keepForRescue(parts_->save(SaveDepth::Rescue));
    return ids;
}

Snapshot World::snapshot() {
    parts_->store.removeInvalidBodies();
    parts_->keepForRescue(parts_->save(SaveDepth::Exact));
    return parts_->rescue.checkpoint.toSnapshot(SaveDepth::Exact);
}

void World::restore(const Snapshot& snapshot) {
    validate(snapshot.physics);
    // The bodies come last, since the others change nothing before the restart.
    const std::span<Subsystem* const> subsystems = parts_->queue.subsystems();
    std::for_each(subsystems.rbegin(), subsystems.rend(), [&](Subsystem* each) { each->restore(snapshot); });
    parts_->queue.restart(snapshot.physics, snapshot.step);
    parts_->keepForRescue(parts_->save(SaveDepth::Rescue));
}

std::shared_ptr<const Checkpoint> World::checkpoint() {
    return std::make_shared<Checkpoint>(parts_->save(SaveDepth::Exact));
}

void World::rewind(const Checkpoint& checkpoint) {
    for (std::size_t i = checkpoint.states.size(); i-- > 0;) {
        parts_->queue.subsystems()[i]->rewind(*checkpoint.states[i]);
    }
    parts_->queue.restart(checkpoint.physics, checkpoint.step);
    parts_->keepForRescue(checkpoint);
}

Snapshot World::lastCheckpoint() const {
    return parts_->rescue.checkpoint.toSnapshot(SaveDepth::Rescue);
}

void World::refreshCheckpoint() {
    awaitSteps();
    if (std::isfinite(parts_->rescue.interval) && parts_->rescue.revision != parts_->queue.revision()) {
        parts_->keepForRescue(parts_->save(SaveDepth::Rescue));
    }
}

}  // namespace scree
