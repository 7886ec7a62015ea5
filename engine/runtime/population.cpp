#include "runtime/population.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "runtime/admission.h"
#include "runtime/body_record.h"

namespace scree {
namespace {

std::vector<u32> slotsFrom(u32 first, std::size_t count) {
    std::vector<u32> slots(count);
    std::iota(slots.begin(), slots.end(), first);
    return slots;
}

}  // namespace

std::vector<BodyId> Population::add(std::span<const BodyDef> bodies) {
    queue_.awaitAll();
    validateBodies(bodies, table_.size());
    const u32 total = table_.size() + static_cast<u32>(bodies.size());
    const u32 present = queue_.room().bodies;
    const u32 room = total <= present ? present : std::min(std::max(total, present / 4 * 5), kMaxBodies);
    std::vector<BodyId> ids = table_.nextIds(static_cast<u32>(bodies.size()));
    insert(bodies, ids, slotsFrom(table_.size(), ids.size()), total,
           largerOf(guessRoom(room, bufferScale_), roomFor(bodies)));
    table_.add(ids);
    noteEdit();
    return ids;
}

void Population::change(std::span<const BodyId> ids, std::span<const BodyDef> bodies) {
    queue_.awaitAll();
    if (ids.size() != bodies.size()) {
        throw InputError("a change needs one definition for each id");
    }
    validateBodies(bodies, 0);
    table_.requireDistinct(ids);
    std::optional<Rigging> rigging;
    if (jointSet_) {
        std::map<u32, const BodyDef*> changed;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            changed[ids[i].index] = &bodies[i];
        }
        rigging = rig(readJointList(), table_, [&](BodyId id) -> const BodyDef& {
            return changed.contains(id.index) ? *changed[id.index] : defOf(id);
        });
    }
    insert(bodies, ids, table_.slotsOf(ids), table_.size(), roomFor(bodies));
    if (rigging) {
        install(std::move(*rigging));
    }
    noteEdit();
}

void Population::remove(std::span<const BodyId> ids) {
    queue_.awaitAll();
    const std::vector<SlotMove> moves = table_.planRemoval(ids);
    const Buffer<SlotMove> uploaded(backend_.memory(), moves);
    if (jointSet_ && !ids.empty()) {
        BodyTable after = table_;
        after.remove(ids, moves);
        JointList list = readJointList();
        list.eraseIf([&](JointId, const JointDef& joint) {
            return (joint.bodyA && !after.contains(*joint.bodyA)) || (joint.bodyB && !after.contains(*joint.bodyB));
        });
        install(rig(std::move(list), after, std::bind_front(&Population::defOf, this)));
    }
    backend_.edit(static_cast<u32>(moves.size()), FillSlots{queue_.views().bodies, uploaded.data()});
    table_.remove(ids, moves);
    for (const BodyId id : ids) {
        defs_[id.index] = {};
    }
    if (const StepQueue::Orders& orders = queue_.orders(); orders.grab && !table_.contains(orders.grab->body)) {
        queue_.amend([](auto& next) { next.grab.reset(); });
    }
    noteEdit();
}

std::vector<BodyId> Population::removeBroken(const Poses& poses) {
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

std::vector<BodyId> Population::reset(const PhysicsSettings& physics, std::span<const BodyDef> bodies,
                                      std::span<const JointDef> joints) {
    queue_.finish();
    validateBodies(bodies, 0);
    BodyTable table = table_;
    table.clear();
    std::vector<BodyId> ids = table.nextIds(static_cast<u32>(bodies.size()));
    table.add(ids);

    Snapshot head{.physics = physics};
    std::vector<JointDef> named(joints.begin(), joints.end());
    renameBodies(named, [&](BodyId id) { return id.index < ids.size() ? ids[id.index] : id; });
    while (head.jointIds.size() < named.size()) {
        head.jointIds.push_back({head.nextJointId.serial++});
    }
    validateJoints(named, 0, table);
    replace(head, bodies, std::move(named), std::move(table), {});
    return ids;
}

void Population::restore(const Snapshot& snapshot) {
    queue_.finish();
    auto [table, cache] = unpack(snapshot);
    replace(snapshot, snapshot.bodies, snapshot.joints, std::move(table), cache);
}

void Population::rewind(const Checkpoint& checkpoint) {
    queue_.finish();
    const Snapshot& roster = *checkpoint.roster;
    Snapshot head = checkpoint.head;
    head.jointIds = roster.jointIds;
    head.nextJointId = roster.nextJointId;
    replace(head, roster.bodies, checkpoint.poses.withBreaks(roster.joints), BodyTable::of(roster.ids, roster.freeIds),
            checkpoint.cache);
    const BodyArrays arrays = queue_.views().bodies;
    backend_.memory().write(arrays.transform, checkpoint.poses.transforms);
    backend_.memory().copy(arrays.previousTransform, arrays.transform, table_.size() * sizeof(Transform));
    backend_.memory().write(arrays.velocity, checkpoint.poses.velocities);
    roster_ = checkpoint.roster;
}

Poses Population::readPoses() {
    queue_.awaitAll();
    const BodyArrays arrays = queue_.views().bodies;
    return {backend_.memory().read(arrays.transform, table_.size()),
            backend_.memory().read(arrays.velocity, table_.size()),
            jointSet_ ? jointSet_->readBroken() : std::vector<u32>{}};
}

Poses Population::readPoses(std::span<const BodyId> ids) {
    queue_.awaitAll();
    Memory& memory = backend_.memory();
    const Buffer<u32> slots(memory, table_.slotsOf(ids));
    Buffer<Transform> transforms(memory);
    Buffer<Velocity> velocities(memory);
    transforms.resize(ids.size());
    velocities.resize(ids.size());
    backend_.edit(static_cast<u32>(ids.size()),
                  GatherStates{queue_.views().bodies, slots.data(), transforms.data(), velocities.data()});
    return {memory.read(transforms.data(), ids.size()), memory.read(velocities.data(), ids.size()), {}};
}

StepCache Population::readCache() {
    queue_.awaitAll();
    StepCache cache = StepCache::read(backend_, queue_.views(), table_.size());
    if (jointSet_) {
        jointSet_->readStates(cache.joints);
    }
    return cache;
}

std::vector<ContactEvent> Population::readTouches() {
    queue_.awaitAll();
    const StepData data = queue_.views();
    Memory& memory = backend_.memory();
    return memory.read(data.touches.last,
                       data.room.watched == 0 ? 0 : memory.read(&data.control->touchCount, 1).front());
}

std::shared_ptr<const Snapshot> Population::roster() {
    if (!roster_) {
        Snapshot roster{.ids = table_.idsBySlot(),
                        .freeIds = table_.freeIds(),
                        .joints = joints_.defs,
                        .jointIds = joints_.ids,
                        .nextJointId = nextJointId_};
        roster.bodies.reserve(roster.ids.size());
        for (const BodyId id : roster.ids) {
            roster.bodies.push_back(defOf(id));
        }
        roster_ = std::make_shared<const Snapshot>(std::move(roster));
    }
    return roster_;
}

void Population::replace(const Snapshot& head, std::span<const BodyDef> bodies, std::vector<JointDef> joints,
                         BodyTable table, const StepCache& cache) {
    validate(head.physics);
    Capacities room = growRoom(guessRoom(table.size(), bufferScale_), {.pairs = cache.pairs.size()});
    room.detailed = !joints.empty() || !cache.parts.empty() || !head.materialPairs.empty();
    room.watched = static_cast<u32>(head.touching.size());
    room = largerOf(room, roomFor(bodies));
    auto materials = std::make_unique<MaterialSet>(backend_.memory(), head.materialPairs);
    Rigging rigging = rig({head.jointIds, std::move(joints), cache.joints.states, cache.joints.rowImpulses}, table,
                          [&](BodyId id) -> const BodyDef& { return bodies[table.slotOf(id)]; });
    insert(bodies, table.idsBySlot(), slotsFrom(0, bodies.size()), table.size(), room);

    table_ = std::move(table);
    for (const BodyId id : table_.freeIds()) {
        if (id.index < defs_.size()) {
            defs_[id.index] = {};
        }
    }
    defs_.resize(table_.size() + table_.freeIds().size());
    shapes_.keepOnly(bodies);
    nextJointId_ = head.nextJointId;
    noteEdit();
    install(std::move(rigging));
    queue_.amend([&](auto& orders) {
        orders.physics = head.physics;
        orders.fields = head.fields;
        orders.grab = head.grab;
    });
    queue_.setMaterials(std::move(materials));
    const StepData data = queue_.views();
    cache.write(backend_, data);
    backend_.memory().write(data.touches.last, head.touching);
    backend_.memory().write(&data.control->touchCount, {u64{head.touching.size()}});
    queue_.restart(head.step);
    queue_.resize(room);
}

/// All that can fail for lack of memory comes before any body is touched.
void Population::insert(std::span<const BodyDef> bodies, std::span<const BodyId> ids, std::span<const u32> slots,
                        u32 bodyCount, Capacities room) {
    try {
        std::vector<BodyRecord> records;
        std::vector<Detail> details;
        records.reserve(bodies.size());
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            records.push_back(makeRecord(bodies[i], ids[i].index));
            records.back().generation = ids[i].generation;
            if (records.back().surface.hasDetail) {
                records.back().detail = static_cast<u32>(details.size());
                shapes_.lodge(bodies[i], details.emplace_back(makeDetail(bodies[i])));
            }
            defs_.resize(std::max<std::size_t>(defs_.size(), ids[i].index + 1));
        }
        const Buffer<BodyRecord> uploaded(backend_.memory(), records);
        const Buffer<Detail> uploadedDetails(backend_.memory(), details);
        const Buffer<u32> uploadedSlots(backend_.memory(), slots);
        queue_.resize(largerOf(queue_.room(), room));
        backend_.edit(static_cast<u32>(ids.size()), InsertBodies{queue_.views().bodies, uploaded.data(), 0,
                                                                 uploadedSlots.data(), uploadedDetails.data()});
    } catch (const OutOfMemory& error) {
        constexpr double kMegabytesPerBody = 0.0035;
        throw OutOfMemory(fmt::format("{} bodies need about {:.0f} MB; {}", bodyCount,
                                      std::ceil(kMegabytesPerBody * bodyCount), error.what()));
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        defs_[ids[i].index] = bodies[i];
    }
}

/// What these bodies need beyond the room that any would.
Capacities Population::roomFor(std::span<const BodyDef> bodies) const {
    const auto asking = static_cast<u32>(std::ranges::count(bodies, true, &BodyDef::events));
    return {.detailed = std::ranges::any_of(bodies, needsDetail),
            .watched = asking == 0 ? 0 : guessRoom(asking, bufferScale_).pairs};
}

void Population::noteEdit() {
    if (shapes_.hasDoubled()) {
        shapes_.keepOnly(defs_);
    }
    roster_.reset();
    ++edits_;
    queue_.setModels(shapes_.models());
    queue_.noteEdit(table_.size());
}

}  // namespace scree
