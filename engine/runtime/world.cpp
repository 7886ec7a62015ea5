#include "scree/world.h"

#include <fmt/format.h>

#include <bit>
#include <limits>

#include "runtime/population.h"
#include "scree/device.h"

namespace scree {
namespace {

std::unique_ptr<Backend> makeBackend(const WorldDef& def) {
    const bool onGpu = def.backend != BackendChoice::Cpu && probeGpu().gpu;
    if (def.backend == BackendChoice::Cuda && !onGpu) {
        throw Error("the CUDA backend cannot be used: " + probeGpu().whyNot);
    }
    std::unique_ptr<Backend> backend = onGpu ? makeCudaBackend() : makeCpuBackend(def.threads);
    if (def.memoryLimit > 0) {
        backend->memory().limitTo(def.memoryLimit);
    }
    return backend;
}

/// The world part of a snapshot, in the form that is quickest to take.
struct Checkpoint {
    std::shared_ptr<const Snapshot> roster;
    Poses poses;  ///< Empty while the roster's own still hold.
    PhysicsSettings physics;
    u64 step = 0;

    /// Without the bodies that are not sound, which no world would take.
    [[nodiscard]] Snapshot toSnapshot() const {
        Snapshot saved{.physics = physics, .step = step, .freeIds = roster->freeIds};
        for (u32 slot = 0; slot < roster->bodies.size(); ++slot) {
            const BodyId id = roster->ids[slot];
            if (poses.transforms.empty() || isSound(poses.transforms[slot], poses.velocities[slot])) {
                saved.bodies.push_back(poses.transforms.empty() ? roster->bodies[slot]
                                                                : poses.posed(roster->bodies[slot], slot));
                saved.ids.push_back(id);
            } else {
                saved.freeIds.push_back({id.index, id.generation + 1});
            }
        }
        return saved;
    }
};

}  // namespace

struct World::Parts {
    explicit Parts(const WorldDef& def)
        : checkpointInterval(1000 * def.checkpointSeconds),
          backend(makeBackend(def)),
          queue(*backend),
          population(*backend, queue, def.bufferScale) {
        queue.removeBrokenBodies = [this] { removeBroken(); };
    }

    template <class Change>
    void amendOrders(const Change& change) {
        StepQueue::Orders orders = queue.orders();
        change(orders);
        queue.apply(orders);
    }

    void removeBroken() {
        for (const BodyId id : population.removeBroken()) {
            if (brokenListener) {
                brokenListener(id);
            }
        }
    }

    void keepCheckpoint(Poses poses) {
        checkpoint = {population.roster(), std::move(poses), queue.orders().physics, queue.stepsTaken()};
        nextCheckpoint = nowMilliseconds() + checkpointInterval;
    }

    double checkpointInterval;
    double nextCheckpoint = 0;
    Checkpoint checkpoint;
    std::function<void(BodyId)> brokenListener;
    std::unique_ptr<Backend> backend;
    StepQueue queue;
    Population population;
};

World::World(const WorldDef& def) : parts_(std::make_unique<Parts>(def)) {
    setSwitches(def.switches);
    reset(def.physics, {});
}

World::~World() = default;

std::vector<BodyId> World::addBodies(std::span<const BodyDef> bodies) {
    return parts_->population.add(bodies);
}

void World::removeBodies(std::span<const BodyId> ids) {
    parts_->population.remove(ids);
}

std::vector<BodyId> World::reset(const PhysicsSettings& physics, std::span<const BodyDef> bodies) {
    std::vector<BodyId> ids = parts_->population.reset(physics, bodies);
    parts_->keepCheckpoint({});
    return ids;
}

Snapshot World::snapshot() {
    parts_->removeBroken();  // As the next step would.
    parts_->keepCheckpoint(parts_->population.readPoses());
    Snapshot saved = lastCheckpoint();
    saved.cache = StepCache::read(*parts_->backend, parts_->queue.views(), bodyCount()).encode();
    return saved;
}

void World::restore(const Snapshot& snapshot) {
    parts_->population.restore(snapshot);
    parts_->keepCheckpoint({});
}

Snapshot World::lastCheckpoint() const {
    return parts_->checkpoint.toSnapshot();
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

void World::onBroken(std::function<void(BodyId)> listener) {
    parts_->brokenListener = std::move(listener);
}

void World::enqueueStep() {
    if (nowMilliseconds() >= parts_->nextCheckpoint) {
        parts_->keepCheckpoint(parts_->population.readPoses());
    }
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
    const Poses poses = parts_->population.readPoses();
    const BodyTable& table = parts_->population.table();
    std::vector<BodyState> states;
    states.reserve(table.size());
    for (const BodyId id : table.ids()) {
        states.push_back(poses.stateOf(table.slotOf(id), id));
    }
    return states;
}

std::vector<BodyDef> World::describeBodies() {
    parts_->removeBroken();
    const Poses poses = parts_->population.readPoses();
    const BodyTable& table = parts_->population.table();
    std::vector<BodyDef> bodies;
    bodies.reserve(table.size());
    for (const BodyId id : table.ids()) {
        bodies.push_back(poses.posed(parts_->population.defOf(id), table.slotOf(id)));
    }
    return bodies;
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

void World::injectDeviceError() {
    parts_->backend->injectFault();
}

void World::injectNonFinite(BodyId id) {
    awaitSteps();
    const Vec3 notANumber(std::numeric_limits<float>::quiet_NaN());
    Velocity* velocity = parts_->queue.views().bodies.velocity + parts_->population.table().slotOf(id);
    parts_->backend->memory().write(velocity, {Velocity{{notANumber, 0}, {notANumber, 0}}});
    parts_->queue.noteEdit(bodyCount());
}

bool World::contains(BodyId id) const {
    return parts_->population.table().contains(id);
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
    return parts_->population.table().size();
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

std::string describeBroken(BodyId id) {
    return fmt::format("body {} was removed, because its state was no longer finite or within range", id.index);
}

double StepRecord::hiddenCopy() const {
    return std::max(0.0, std::min(copy.end, compute.end) - std::max(copy.begin, compute.begin));
}

std::mutex& contextMutex() {
    static std::mutex mutex;
    return mutex;
}

}  // namespace scree
