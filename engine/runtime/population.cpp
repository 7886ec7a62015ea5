#include "runtime/population.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "runtime/body_record.h"
#include "runtime/validation.h"

namespace scree {
namespace {

template <class Def>
void validateAll(std::span<const Def> defs, std::size_t present, u32 limit, const char* one, const char* many) {
    if (present + defs.size() > limit) {
        throw InputError(fmt::format("{} {} are more than the limit of {}", present + defs.size(), many, limit));
    }
    validateEach(defs, one);
}

void validateBodies(std::span<const BodyDef> bodies, std::size_t present) {
    validateAll(bodies, present, kMaxBodies, "body", "bodies");
}

void validateJoints(std::span<const JointDef> joints, std::size_t present, const BodyTable& table) {
    validateAll(joints, present, kMaxJoints, "joint", "joints");
    for (const JointDef& joint : joints) {
        for (const std::optional<BodyId>& body : {joint.bodyA, joint.bodyB}) {
            if (body && !table.contains(*body)) {
                throw InputError(fmt::format("joint {}: there is no body {}", &joint - joints.data(), body->index));
            }
        }
    }
}

std::pair<BodyTable, StepCache> unpack(const Snapshot& snapshot) {
    validate(snapshot.physics);
    validateBodies(snapshot.bodies, 0);
    const std::vector<JointId>& jointIds = snapshot.jointIds;
    if (snapshot.ids.size() != snapshot.bodies.size() || jointIds.size() != snapshot.joints.size()) {
        throw InputError("a snapshot needs one id for each body and each joint");
    }
    if (std::ranges::adjacent_find(jointIds, std::greater_equal{}) != jointIds.end() ||
        (!jointIds.empty() && jointIds.back() >= snapshot.nextJointId)) {
        throw InputError("the ids of a snapshot's joints must rise");
    }
    BodyTable table = BodyTable::of(snapshot.ids, snapshot.freeIds);
    validateJoints(snapshot.joints, 0, table);
    validateAll<FieldDef>(snapshot.fields, 0, kMaxFields, "field", "fields");
    if (snapshot.grab) {
        validate(*snapshot.grab);
        static_cast<void>(table.slotOf(snapshot.grab->body));
    }
    const bool usable = snapshot.physicsVersion == kPhysicsVersion && !snapshot.cache.empty();
    return {std::move(table),
            usable ? StepCache::decode(snapshot.cache, snapshot.bodies.size(), snapshot.joints) : StepCache{}};
}

std::vector<u32> slotsFrom(u32 first, std::size_t count) {
    std::vector<u32> slots(count);
    std::iota(slots.begin(), slots.end(), first);
    return slots;
}

}  // namespace

void validate(const Snapshot& snapshot) {
    unpack(snapshot);
}

std::vector<BodyId> Population::add(std::span<const BodyDef> bodies) {
    queue_.awaitAll();
    validateBodies(bodies, table_.size());
    const u32 total = table_.size() + static_cast<u32>(bodies.size());
    const u32 present = queue_.room().bodies;
    const u32 room = total <= present ? present : std::min(std::max(total, present / 4 * 5), kMaxBodies);
    std::vector<BodyId> ids = table_.nextIds(static_cast<u32>(bodies.size()));
    insert(bodies, ids, slotsFrom(table_.size(), ids.size()), guessRoom(room, bufferScale_));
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
    static_cast<void>(table_.planRemoval(ids));  // It refuses stale and repeated ids.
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
    insert(bodies, ids, table_.slotsOf(ids), queue_.room());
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

std::vector<JointId> Population::addJoints(std::span<const JointDef> joints) {
    JointList list = readJointList();
    validateJoints(joints, list.ids.size(), table_);
    std::vector<JointId> ids;
    for (const JointDef& joint : joints) {
        ids.push_back({nextJointId_.serial + static_cast<u32>(ids.size())});
        list.ids.push_back(ids.back());
        list.defs.push_back(joint);
    }
    Rigging rigging = rig(std::move(list), table_, std::bind_front(&Population::defOf, this));
    queue_.resize(largerOf(queue_.room(), {.detailed = !joints.empty()}));
    install(std::move(rigging));
    nextJointId_.serial += static_cast<u32>(ids.size());
    noteEdit();
    return ids;
}

void Population::removeJoints(std::span<const JointId> ids) {
    JointList list = readJointList();
    std::vector<JointId> sorted(ids.begin(), ids.end());
    std::sort(sorted.begin(), sorted.end());
    for (const JointId id : sorted) {
        if (!std::binary_search(list.ids.begin(), list.ids.end(), id)) {
            throw InputError(fmt::format("there is no joint {}", id.serial));
        }
    }
    list.eraseIf([&](JointId id, const JointDef&) { return std::binary_search(sorted.begin(), sorted.end(), id); });
    install(rig(std::move(list), table_, std::bind_front(&Population::defOf, this)));
    noteEdit();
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

std::vector<JointDef> Population::readJoints() {
    queue_.awaitAll();
    return jointSet_ ? Poses{.brokenJoints = jointSet_->readBroken()}.withBreaks(joints_.defs) : joints_.defs;
}

JointList Population::readJointList() {
    std::vector<JointDef> defs = readJoints();
    JointList list{joints_.ids, std::move(defs), {}, {}};
    if (jointSet_) {
        jointSet_->readStates(list);
    }
    return list;
}

StepCache Population::readCache() {
    queue_.awaitAll();
    StepCache cache = StepCache::read(backend_, queue_.views(), table_.size());
    if (jointSet_) {
        jointSet_->readStates(cache.joints);
    }
    return cache;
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
    room.detailed = !joints.empty() || !cache.parts.empty() || std::ranges::any_of(bodies, needsDetail);
    Rigging rigging = rig({head.jointIds, std::move(joints), cache.joints.states, cache.joints.rowImpulses}, table,
                          [&](BodyId id) -> const BodyDef& { return bodies[table.slotOf(id)]; });
    insert(bodies, table.idsBySlot(), slotsFrom(0, bodies.size()), room);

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
    cache.write(backend_, queue_.views());
    queue_.restart(head.step);
    queue_.resize(room);
}

/// All that can fail for lack of memory comes before any body is touched.
void Population::insert(std::span<const BodyDef> bodies, std::span<const BodyId> ids, std::span<const u32> slots,
                        Capacities room) {
    try {
        std::vector<BodyRecord> records;
        std::vector<Detail> details;
        records.reserve(bodies.size());
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            records.push_back(makeRecord(bodies[i], ids[i].index));
            if (records.back().surface.hasDetail) {
                records.back().detail = static_cast<u32>(details.size());
                shapes_.lodge(bodies[i], details.emplace_back(makeDetail(bodies[i])));
            }
            defs_.resize(std::max<std::size_t>(defs_.size(), ids[i].index + 1));
        }
        const Buffer<BodyRecord> uploaded(backend_.memory(), records);
        const Buffer<Detail> uploadedDetails(backend_.memory(), details);
        const Buffer<u32> uploadedSlots(backend_.memory(), slots);
        room.detailed = room.detailed || !details.empty();
        queue_.resize(largerOf(queue_.room(), room));
        backend_.edit(static_cast<u32>(ids.size()), InsertBodies{queue_.views().bodies, uploaded.data(), 0,
                                                                 uploadedSlots.data(), uploadedDetails.data()});
    } catch (const OutOfMemory& error) {
        constexpr double kMegabytesPerBody = 0.0035;
        const std::size_t total = slots.empty() ? 0 : slots.back() + 1;
        throw OutOfMemory(fmt::format("{} bodies need about {:.0f} MB; {}", total,
                                      std::ceil(kMegabytesPerBody * static_cast<double>(total)), error.what()));
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        defs_[ids[i].index] = bodies[i];
    }
}

Population::Rigging Population::rig(JointList list, const BodyTable& table,
                                    const std::function<const BodyDef&(BodyId)>& defOf) {
    if (list.defs.empty()) {
        return {};
    }
    list.fillStates();
    auto set = std::make_unique<JointSet>(backend_.memory(), list, [&](BodyId id) {
        const BodyDef& body = defOf(id);
        const Vec3 centre = centreOfMassOf(body);
        const float inverseMass = makeRecord(body, 0).inverseMass.linear;
        return JointedBody{table.slotOf(id), inverseMass > 0, centre,
                           greater(boundOf(body.shape) - length(centre), 0.01F),
                           inverseMass > tolerance::kImmovable ? 1 / inverseMass : 0};
    });
    return {{std::move(list.ids), std::move(list.defs), {}, {}}, std::move(set)};
}

/// Wakes every body, since any may have lost or gained a hold.
void Population::install(Rigging rigging) {
    if (jointSet_ || rigging.set) {
        backend_.edit(table_.size(), WakeBodies{queue_.views().bodies.rest});
        queue_.setJoints(rigging.set ? rigging.set->view() : Joints{},
                         rigging.set ? rigging.set->exemptions() : Exemptions{});
    }
    joints_ = std::move(rigging.list);
    jointSet_ = std::move(rigging.set);
}

void Population::noteEdit() {
    if (shapes_.hasDoubled()) {
        shapes_.keepOnly(defs_);
    }
    roster_.reset();
    queue_.setModels(shapes_.models());
    queue_.noteEdit(table_.size());
}

}  // namespace scree
