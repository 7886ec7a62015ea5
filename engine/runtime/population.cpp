#include "runtime/population.h"

#include <fmt/format.h>

#include "runtime/body_record.h"

namespace scree {
namespace {

void validateAll(std::span<const BodyDef> bodies, std::size_t present) {
    if (present + bodies.size() > kMaxBodies) {
        throw InputError(fmt::format("{} bodies are more than the limit of {}", present + bodies.size(), kMaxBodies));
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        try {
            validate(bodies[i]);
        } catch (const InputError& error) {
            throw InputError(fmt::format("body {}: {}", i, error.what()));
        }
    }
}

std::pair<BodyTable, StepCache> unpack(const Snapshot& snapshot) {
    validate(snapshot.physics);
    validateAll(snapshot.bodies, 0);
    if (snapshot.ids.size() != snapshot.bodies.size()) {
        throw InputError("a snapshot needs one id for each body");
    }
    const bool usable = snapshot.physicsVersion == kPhysicsVersion && !snapshot.cache.empty();
    return {BodyTable::of(snapshot.ids, snapshot.freeIds),
            usable ? StepCache::decode(snapshot.cache, snapshot.bodies.size()) : StepCache{}};
}

}  // namespace

void validate(const Snapshot& snapshot) {
    unpack(snapshot);
}

BodyState Poses::stateOf(u32 slot, BodyId id) const {
    return {id, transforms[slot].position, transforms[slot].rotation, toFloat3(velocities[slot].linear.value),
            toFloat3(velocities[slot].angular.value)};
}

BodyDef Poses::posed(BodyDef body, u32 slot) const {
    const BodyState state = stateOf(slot, {});
    body.position = state.position;
    body.rotation = state.rotation;
    body.velocity = state.velocity;
    body.angularVelocity = state.angularVelocity;
    return body;
}

std::vector<BodyId> Population::add(std::span<const BodyDef> bodies) {
    queue_.awaitAll();
    validateAll(bodies, table_.size());
    const u32 total = table_.size() + static_cast<u32>(bodies.size());
    const u32 present = queue_.room().bodies;
    const u32 room = total <= present ? present : std::min(std::max(total, present / 4 * 5), kMaxBodies);
    std::vector<BodyId> ids = table_.nextIds(static_cast<u32>(bodies.size()));
    insert(bodies, ids, table_.size(), guessRoom(room, bufferScale_));
    table_.add(ids);
    queue_.noteEdit(total);
    return ids;
}

void Population::remove(std::span<const BodyId> ids) {
    queue_.awaitAll();
    const std::vector<SlotMove> moves = table_.planRemoval(ids);
    const Buffer<SlotMove> uploaded(backend_.memory(), moves);
    backend_.edit(static_cast<u32>(moves.size()), FillSlots{queue_.views().bodies, uploaded.data()});
    table_.remove(ids, moves);
    roster_.reset();
    queue_.noteEdit(table_.size());
}

std::vector<BodyId> Population::removeBroken() {
    const Poses poses = readPoses();
    std::vector<BodyId> broken;
    for (const BodyId id : table_.ids()) {
        if (const u32 slot = table_.slotOf(id); !isSound(poses.transforms[slot], poses.velocities[slot])) {
            broken.push_back(id);
        }
    }
    if (!broken.empty()) {
        remove(broken);
    }
    return broken;
}

std::vector<BodyId> Population::reset(const PhysicsSettings& physics, std::span<const BodyDef> bodies) {
    queue_.finish();
    validateAll(bodies, 0);
    BodyTable table = table_;
    table.clear();
    std::vector<BodyId> ids = table.nextIds(static_cast<u32>(bodies.size()));
    table.add(ids);
    replace(physics, 0, bodies, std::move(table), {});
    return ids;
}

void Population::restore(const Snapshot& snapshot) {
    queue_.finish();
    auto [table, cache] = unpack(snapshot);
    replace(snapshot.physics, snapshot.step, snapshot.bodies, std::move(table), cache);
}

Poses Population::readPoses() {
    queue_.awaitAll();
    const BodyArrays arrays = queue_.views().bodies;
    return {backend_.memory().read(arrays.transform, table_.size()),
            backend_.memory().read(arrays.velocity, table_.size())};
}

std::shared_ptr<const Snapshot> Population::roster() {
    if (!roster_) {
        Snapshot roster{.ids = table_.idsBySlot(), .freeIds = table_.freeIds()};
        roster.bodies.reserve(roster.ids.size());
        for (const BodyId id : roster.ids) {
            roster.bodies.push_back(defOf(id));
        }
        roster_ = std::make_shared<const Snapshot>(std::move(roster));
    }
    return roster_;
}

void Population::replace(const PhysicsSettings& physics, u64 step, std::span<const BodyDef> bodies, BodyTable table,
                         const StepCache& cache) {
    validate(physics);
    const Capacities room = growRoom(guessRoom(table.size(), bufferScale_), {.pairs = cache.pairs.size()});
    insert(bodies, table.idsBySlot(), 0, room);
    table_ = std::move(table);
    queue_.noteEdit(table_.size());
    StepQueue::Orders orders = queue_.orders();
    orders.physics = physics;
    queue_.apply(orders);
    cache.write(backend_, queue_.views());
    queue_.restart(step);
    queue_.resize(room);
}

/// All that can fail for lack of memory comes before any body is touched.
void Population::insert(std::span<const BodyDef> bodies, std::span<const BodyId> ids, u32 firstSlot, Capacities room) {
    std::vector<BodyRecord> records;
    records.reserve(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        records.push_back(makeRecord(bodies[i], ids[i].index));
        defs_.resize(std::max<std::size_t>(defs_.size(), ids[i].index + 1));
    }
    try {
        const Buffer<BodyRecord> uploaded(backend_.memory(), records);
        queue_.resize(largerOf(queue_.room(), room));
        backend_.edit(static_cast<u32>(ids.size()), InsertBodies{queue_.views().bodies, uploaded.data(), firstSlot});
    } catch (const OutOfMemory& error) {
        constexpr double kMegabytesPerBody = 0.0035;
        const std::size_t total = firstSlot + bodies.size();
        throw OutOfMemory(fmt::format("{} bodies need about {:.0f} MB; {}", total,
                                      std::ceil(kMegabytesPerBody * static_cast<double>(total)), error.what()));
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        defs_[ids[i].index] = bodies[i];
    }
    roster_.reset();
}

}  // namespace scree
