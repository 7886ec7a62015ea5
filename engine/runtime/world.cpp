#include "scree/world.h"

#include <fmt/format.h>

#include <bit>

#include "runtime/body_record.h"
#include "runtime/body_table.h"
#include "runtime/step_cache.h"
#include "runtime/step_queue.h"
#include "scree/device.h"

namespace scree {
namespace {

std::unique_ptr<Backend> makeBackend(const WorldDef& def) {
    if (def.backend != BackendChoice::Cpu && probeGpu().gpu) {
        return makeCudaBackend();
    }
    if (def.backend == BackendChoice::Cuda) {
        throw Error("the CUDA backend cannot be used: " + probeGpu().whyNot);
    }
    return makeCpuBackend(def.threads);
}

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

std::vector<BodyRecord> makeRecords(std::span<const BodyDef> bodies, std::span<const BodyId> ids) {
    std::vector<BodyRecord> records;
    records.reserve(bodies.size());
    for (u32 i = 0; i < bodies.size(); ++i) {
        records.push_back(makeRecord(bodies[i], ids[i].index));
    }
    return records;
}

}  // namespace

struct World::Parts {
    explicit Parts(const WorldDef& def) : bufferScale(def.bufferScale), backend(makeBackend(def)), queue(*backend) {}

    template <class Change>
    void amendOrders(const Change& change) {
        StepQueue::Orders orders = queue.orders();
        change(orders);
        queue.apply(orders);
    }

    void remember(std::span<const BodyDef> bodies, std::span<const BodyId> ids) {
        for (std::size_t i = 0; i < ids.size(); ++i) {
            defs.resize(std::max<std::size_t>(defs.size(), ids[i].index + 1));
            defs[ids[i].index] = bodies[i];
        }
    }

    void replace(const PhysicsSettings& physics, u64 step, std::span<const BodyDef> bodies, BodyTable newTable,
                 const StepCache& cache) {
        validate(physics);
        queue.finish();
        // All that can fail for lack of memory comes before the old world is touched.
        const auto pairs = static_cast<u32>(cache.pairs.size());
        const Capacities room = growRoom(guessRoom(newTable.size(), bufferScale), {.pairs = pairs});
        queue.resize(largerOf(queue.room(), room));
        const std::vector<BodyId> ids = newTable.idsBySlot();
        const Buffer<BodyRecord> records(backend->memory(), makeRecords(bodies, ids));
        remember(bodies, ids);

        backend->edit(newTable.size(), InsertBodies{queue.views().bodies, records.data(), 0});
        cache.write(*backend, queue.views());
        table = std::move(newTable);
        amendOrders([&](auto& orders) {
            orders.physics = physics;
            orders.bodyCount = table.size();
        });
        queue.restart(step, pairs);
        queue.resize(room);
    }

    template <class T>
    std::vector<T> download(const T* bySlot) {
        std::vector<T> items(table.size());
        backend->memory().download(items.data(), bySlot, items.size() * sizeof(T));
        return items;
    }

    std::vector<BodyState> read(std::span<const BodyId> ids) {
        queue.awaitAll();
        const BodyArrays arrays = queue.views().bodies;
        const std::vector<Transform> transforms = download(arrays.transform);
        const std::vector<Velocity> velocities = download(arrays.velocity);
        std::vector<BodyState> states;
        states.reserve(ids.size());
        for (const BodyId id : ids) {
            const u32 slot = table.slotOf(id);
            states.push_back({id, transforms[slot].position, transforms[slot].rotation,
                              toFloat3(velocities[slot].linear.value), toFloat3(velocities[slot].angular.value)});
        }
        return states;
    }

    std::vector<BodyDef> describe(std::span<const BodyId> ids) {
        std::vector<BodyDef> bodies;
        bodies.reserve(ids.size());
        for (const BodyState& state : read(ids)) {
            BodyDef& body = bodies.emplace_back(defs[state.id.index]);
            body.position = state.position;
            body.rotation = state.rotation;
            body.velocity = state.velocity;
            body.angularVelocity = state.angularVelocity;
        }
        return bodies;
    }

    float bufferScale;
    std::unique_ptr<Backend> backend;
    StepQueue queue;
    BodyTable table;
    std::vector<BodyDef> defs;  ///< By id index, as the bodies were made.
};

World::World(const WorldDef& def) : parts_(std::make_unique<Parts>(def)) {
    setSwitches(def.switches);
    reset(def.physics, {});
}

World::~World() = default;

std::vector<BodyId> World::addBodies(std::span<const BodyDef> bodies) {
    validateAll(bodies, bodyCount());
    StepQueue& queue = parts_->queue;
    queue.awaitAll();
    const u32 total = bodyCount() + static_cast<u32>(bodies.size());
    if (total > queue.room().bodies) {
        const u32 room = std::min(std::max(total, queue.room().bodies / 2 * 3), kMaxBodies);
        queue.resize(largerOf(queue.room(), guessRoom(room, parts_->bufferScale)));
    }
    std::vector<BodyId> ids = parts_->table.nextIds(static_cast<u32>(bodies.size()));
    const Buffer<BodyRecord> records(parts_->backend->memory(), makeRecords(bodies, ids));
    parts_->remember(bodies, ids);
    parts_->backend->edit(static_cast<u32>(ids.size()),
                          InsertBodies{queue.views().bodies, records.data(), bodyCount()});
    parts_->table.add(ids);
    parts_->amendOrders([&](auto& orders) { orders.bodyCount = total; });
    return ids;
}

void World::removeBodies(std::span<const BodyId> ids) {
    const std::vector<SlotMove> moves = parts_->table.planRemoval(ids);
    parts_->queue.awaitAll();
    const Buffer<SlotMove> uploaded(parts_->backend->memory(), moves);
    parts_->backend->edit(static_cast<u32>(moves.size()), FillSlots{parts_->queue.views().bodies, uploaded.data()});
    parts_->table.remove(ids, moves);
    parts_->amendOrders([&](auto& orders) { orders.bodyCount = parts_->table.size(); });
}

std::vector<BodyId> World::reset(const PhysicsSettings& physics, std::span<const BodyDef> bodies) {
    validateAll(bodies, 0);
    BodyTable table = parts_->table;
    table.clear();
    std::vector<BodyId> ids = table.nextIds(static_cast<u32>(bodies.size()));
    table.add(ids);
    parts_->replace(physics, 0, bodies, std::move(table), {});
    return ids;
}

Snapshot World::snapshot() {
    awaitSteps();
    const StepData data = parts_->queue.views();
    Snapshot saved{physics(), stepsTaken(), {}, parts_->table.idsBySlot(), parts_->table.freeIds()};
    saved.bodies = parts_->describe(saved.ids);
    saved.cache = StepCache::read(*parts_->backend, data, bodyCount(), parts_->queue.previousPairs()).encode();
    return saved;
}

void World::restore(const Snapshot& snapshot) {
    validateAll(snapshot.bodies, 0);
    if (snapshot.ids.size() != snapshot.bodies.size()) {
        throw InputError("a snapshot needs one id for each body");
    }
    const bool usable = snapshot.physicsVersion == kPhysicsVersion && !snapshot.cache.empty();
    parts_->replace(snapshot.physics, snapshot.step, snapshot.bodies, BodyTable::of(snapshot.ids, snapshot.freeIds),
                    usable ? StepCache::decode(snapshot.cache, snapshot.bodies.size()) : StepCache{});
}

void World::setPhysics(const PhysicsSettings& physics) {
    validate(physics);
    parts_->amendOrders([&](auto& orders) { orders.physics = physics; });
}

void World::setSwitches(const PipelineSwitches& switches) {
    parts_->amendOrders([&](auto& orders) { orders.switches = switches; });
}

void World::setProfiling(bool on) {
    parts_->amendOrders([&](auto& orders) { orders.profiling = on; });
}

void World::setPublishing(bool on) {
    parts_->amendOrders([&](auto& orders) { orders.publishing = on; });
}

void World::onStep(std::function<void(const StepRecord&)> listener) {
    parts_->queue.stepListener = std::move(listener);
}

void World::onMirror(std::function<void(const MirrorFrame&)> listener) {
    parts_->queue.mirrorListener = std::move(listener);
}

void World::enqueueStep() {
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

bool World::publishNow() {
    return parts_->queue.publishNow();
}

std::vector<BodyState> World::readBodies() {
    return parts_->read(parts_->table.ids());
}

std::vector<BodyDef> World::describeBodies() {
    return parts_->describe(parts_->table.ids());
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

FrameExchange& World::frames() {
    return parts_->queue.frames();
}

const PhysicsSettings& World::physics() const {
    return parts_->queue.orders().physics;
}

const PipelineSwitches& World::switches() const {
    return parts_->queue.orders().switches;
}

std::uint32_t World::bodyCount() const {
    return parts_->table.size();
}

std::uint64_t World::stepsTaken() const {
    return parts_->queue.stepsTaken();
}

MemoryUse World::memory() const {
    return {parts_->backend->memory().bytes(), parts_->backend->memory().peakBytes(), parts_->queue.growths()};
}

bool World::onGpu() const {
    return parts_->backend->onGpu();
}

std::string World::deviceName() const {
    return parts_->backend->deviceName();
}

std::vector<KernelInfo> World::kernels() const {
    return parts_->backend->kernels();
}

double StepRecord::hiddenCopy() const {
    return std::max(0.0, std::min(copy.end, compute.end) - std::max(copy.begin, compute.begin));
}

std::mutex& contextMutex() {
    static std::mutex mutex;
    return mutex;
}

}  // namespace scree
