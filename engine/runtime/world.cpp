#include "scree/world.h"

#include <fmt/format.h>

#include <limits>

#include "runtime/admission.h"
#include "runtime/world_parts.h"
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

World::Parts::Parts(const WorldDef& def)
    : checkpointInterval(1000 * def.checkpointSeconds),
      backend(makeBackend(def)),
      queue(*backend),
      population(*backend, queue, def.bufferScale) {
    queue.removeBrokenBodies = [this] { soundPoses(); };
    queue.mirrorListener = [this](const MirrorFrame& frame) { deliverMirror(frame); };
}

void World::Parts::applySwitches(const PipelineSwitches& wanted) {
    if (wanted.mirror != switches.mirror) {
        queue.finish();  // The frames on their way belong to the old setting.
    }
    std::erase_if(mirrorSubscribers, [](const auto& subscriber) { return subscriber.expired(); });
    queue.amend([&](auto& orders) {
        orders.switches = wanted;
        orders.switches.mirror = wanted.mirror || !mirrorSubscribers.empty();
    });
    switches = wanted;
}

void World::Parts::deliverMirror(const MirrorFrame& frame) const {
    for (const std::weak_ptr<MirrorListener>& subscriber : mirrorSubscribers) {
        if (const std::shared_ptr<MirrorListener> listener = subscriber.lock()) {
            (*listener)(frame);
        }
    }
    if (switches.mirror && mirrorListener) {
        mirrorListener(frame);
    }
}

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

void World::setMaterialPairs(std::span<const MaterialPair> pairs) {
    validate(pairs);
    if (std::ranges::equal(pairs, materialPairs())) {
        return;
    }
    StepQueue& queue = parts_->queue;
    queue.finish();
    auto materials = std::make_unique<MaterialSet>(parts_->backend->memory(), pairs);
    queue.resize(largerOf(queue.room(), {.detailed = true}));
    queue.setMaterials(std::move(materials));
    parts_->backend->edit(bodyCount(), WakeBodies{queue.views().bodies.rest});
    queue.noteEdit(bodyCount());
}

void World::setFields(std::span<const FieldDef> fields) {
    validateFields(fields);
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

std::vector<BodyId> World::reset(const PhysicsSettings& physics, std::span<const BodyDef> bodies,
                                 std::span<const JointDef> joints) {
    std::vector<BodyId> ids = parts_->population.reset(physics, bodies, joints);
    parts_->keepCheckpoint({});
    return ids;
}

void World::setPhysics(const PhysicsSettings& physics) {
    validate(physics);
    parts_->queue.amend([&](auto& orders) { orders.physics = physics; });
}

void World::setSwitches(const PipelineSwitches& switches) {
    parts_->applySwitches(switches);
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
    parts_->mirrorListener = std::move(listener);
}

std::shared_ptr<void> World::subscribeToMirror(std::function<void(const MirrorFrame&)> listener) {
    if (!listener) {
        throw InputError("a subscription to the mirror needs a listener");
    }
    auto handle = std::make_shared<Parts::MirrorListener>(std::move(listener));
    parts_->mirrorSubscribers.emplace_back(handle);
    parts_->applySwitches(parts_->switches);
    return handle;
}

void World::onBroken(std::function<void(BodyId)> listener) {
    parts_->brokenListener = std::move(listener);
}

bool World::publishNow() {
    return parts_->queue.publishNow();
}

std::vector<BodyId> World::bodyIds() const {
    return parts_->population.table().ids();
}

const BodyDef& World::definitionOf(BodyId id) const {
    static_cast<void>(parts_->population.table().slotOf(id));  // It refuses a stale id.
    return parts_->population.defOf(id);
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

std::optional<BodyId> World::findBody(std::string_view name) const {
    const std::vector<BodyId> ids = bodyIds();
    const auto found = std::ranges::find(ids, name, [&](BodyId id) { return definitionOf(id).name; });
    return found == ids.end() || name.empty() ? std::nullopt : std::optional(*found);
}

std::optional<JointId> World::findJoint(std::string_view name) const {
    const std::shared_ptr<const Snapshot> roster = parts_->population.roster();
    const auto found = std::ranges::find(roster->joints, name, &JointDef::name);
    return found == roster->joints.end() || name.empty()
               ? std::nullopt
               : std::optional(roster->jointIds[found - roster->joints.begin()]);
}

int World::device() const {
    return onGpu() ? probeGpu().gpu.value_or(GpuInfo{}).device : -1;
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
    return parts_->switches;
}

const std::vector<MaterialPair>& World::materialPairs() const {
    return parts_->queue.materials().pairs();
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

std::uint64_t World::stepsQueued() const {
    return parts_->queue.stepsQueued();
}

std::uint64_t World::checkpointSerial() const {
    return parts_->checkpointSerial;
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
