#include "scree/world.h"

#include <fmt/format.h>

#include <bit>
#include <limits>

#include "runtime/prober.h"
#include "runtime/validation.h"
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

}  // namespace

struct World::Parts {
    explicit Parts(const WorldDef& def)
        : checkpointInterval(1000 * def.checkpointSeconds),
          backend(makeBackend(def)),
          queue(*backend),
          population(*backend, queue, def.bufferScale) {
        queue.removeBrokenBodies = [this] { soundPoses(); };
    }

    /// Removes the bodies that the next step would, and returns the poses of the rest.
    Poses soundPoses() {
        Poses poses = population.readPoses();
        const std::vector<BodyId> broken = population.removeBroken(poses);
        for (const BodyId id : broken) {
            if (brokenListener) {
                brokenListener(id);
            }
        }
        return broken.empty() ? std::move(poses) : population.readPoses();
    }

    Checkpoint checkpointWith(Poses poses) {
        const StepQueue::Orders& orders = queue.orders();
        return {population.roster(),
                std::move(poses),
                {.physics = orders.physics, .step = queue.stepsTaken(), .fields = orders.fields, .grab = orders.grab}};
    }

    void keepCheckpoint(Poses poses) {
        checkpoint = checkpointWith(std::move(poses));
        nextCheckpoint = nowMilliseconds() + checkpointInterval;
    }

    /// Calls `make(id, slot)` for every body, in id order.
    template <class Make>
    auto listBodies(const Make& make) const {
        const BodyTable& table = population.table();
        std::vector<decltype(make(BodyId{}, 0))> list;
        list.reserve(table.size());
        for (const BodyId id : table.ids()) {
            list.push_back(make(id, table.slotOf(id)));
        }
        return list;
    }

    double checkpointInterval;
    double nextCheckpoint = 0;
    Checkpoint checkpoint;
    std::function<void(BodyId)> brokenListener;
    std::unique_ptr<Backend> backend;
    StepQueue queue;
    Population population;
    Prober prober{*backend, queue, population.table()};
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

void World::changeBodies(std::span<const BodyId> ids, std::span<const BodyDef> bodies) {
    parts_->population.change(ids, bodies);
}

std::vector<JointId> World::addJoints(std::span<const JointDef> joints) {
    return parts_->population.addJoints(joints);
}

void World::removeJoints(std::span<const JointId> ids) {
    parts_->population.removeJoints(ids);
}

void World::setFields(std::span<const FieldDef> fields) {
    if (fields.size() > kMaxFields) {
        throw InputError(fmt::format("a world holds at most {} fields", kMaxFields));
    }
    validateEach(fields, "field");
    awaitSteps();
    parts_->queue.amend([&](auto& orders) { orders.fields.assign(fields.begin(), fields.end()); });
}

void World::setGrab(const std::optional<Grab>& grab) {
    awaitSteps();
    if (grab) {
        validate(*grab);
        static_cast<void>(definitionOf(grab->body));
    }
    parts_->queue.amend([&](auto& orders) { orders.grab = grab; });
}

void World::blast(const Blast& blast) {
    validate(blast);
    awaitSteps();
    parts_->backend->edit(bodyCount(), ApplyBlast{parts_->queue.views().bodies, blast});
    parts_->queue.noteEdit(bodyCount());
}

std::vector<BodyId> World::reset(const PhysicsSettings& physics, std::span<const BodyDef> bodies) {
    return reset(physics, bodies, {});
}

std::vector<BodyId> World::reset(const PhysicsSettings& physics, std::span<const BodyDef> bodies,
                                 std::span<const JointDef> joints) {
    std::vector<BodyId> ids = parts_->population.reset(physics, bodies, joints);
    parts_->keepCheckpoint({});
    return ids;
}

Snapshot World::snapshot() {
    parts_->keepCheckpoint(parts_->soundPoses());
    Snapshot saved = lastCheckpoint();
    saved.cache = parts_->population.readCache().encode();
    return saved;
}

std::shared_ptr<const Checkpoint> World::checkpoint() {
    const auto taken = std::make_shared<Checkpoint>(parts_->checkpointWith(parts_->population.readPoses()));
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

void World::setPhysics(const PhysicsSettings& physics) {
    validate(physics);
    parts_->queue.amend([&](auto& orders) { orders.physics = physics; });
}

void World::setSwitches(const PipelineSwitches& switches) {
    parts_->queue.amend([&](auto& orders) { orders.switches = switches; });
}

void World::setProfiling(bool on) {
    parts_->queue.amend([&](auto& orders) { orders.profiling = on; });
}

void World::setPublishing(bool on) {
    parts_->queue.amend([&](auto& orders) { orders.publishing = on; });
}

void World::setGauge(Gauge gauge) {
    parts_->queue.amend([&](auto& orders) { orders.gauge = gauge; });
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
    return parts_->listBodies([&](BodyId id, u32 slot) { return poses.stateOf(slot, id); });
}

std::vector<BodyDef> World::describeBodies() {
    const Poses poses = parts_->soundPoses();
    return parts_->listBodies([&](BodyId id, u32 slot) { return poses.posed(definitionOf(id), slot); });
}

std::vector<BodyDef> World::describeBodies(std::span<const BodyId> ids) {
    const Poses poses = parts_->population.readPoses(ids);
    std::vector<BodyDef> bodies;
    for (u32 i = 0; i < ids.size(); ++i) {
        bodies.push_back(poses.posed(definitionOf(ids[i]), i));
    }
    return bodies;
}

std::vector<BodyId> World::bodyIds() const {
    return parts_->population.table().ids();
}

const BodyDef& World::definitionOf(BodyId id) const {
    static_cast<void>(parts_->population.table().slotOf(id));  // It refuses a stale id.
    return parts_->population.defOf(id);
}

std::vector<JointDef> World::describeJoints() {
    return parts_->population.readJoints();
}

std::optional<RayHit> World::castRay(const Ray& ray) {
    return parts_->prober.castRay(ray);
}

std::vector<BodyId> World::bodiesWithin(const Ball& ball) {
    return parts_->prober.bodiesWithin(ball);
}

std::optional<Bounds> World::extent() {
    return parts_->prober.extent();
}

std::vector<ContactInfo> World::contactsOf(BodyId id) {
    return parts_->prober.contactsOf(id);
}

std::vector<ContactInfo> World::contactsWithin(const Ball& ball, std::uint32_t most) {
    return parts_->prober.contactsWithin(ball, most);
}

std::vector<GridBounds> World::boundsWithin(const Ball& ball, std::uint32_t most) {
    return parts_->prober.boundsWithin(ball, most);
}

std::vector<TriggerOverlap> World::triggerOverlaps() {
    return parts_->prober.triggerOverlaps();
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

const std::vector<FieldDef>& World::fields() const {
    return parts_->queue.orders().fields;
}

const std::optional<Grab>& World::grab() const {
    return parts_->queue.orders().grab;
}

std::uint32_t World::jointCount() const {
    return parts_->population.jointCount();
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
