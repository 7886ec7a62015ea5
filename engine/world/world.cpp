#include "scree/world.h"

#include <fmt/format.h>

#include <limits>

#include "scree/device.h"
#include "world/world_parts.h"

namespace scree {
namespace {

static_assert(World::kMaxStepsInFlight == kLanes);

std::unique_ptr<Backend> makeBackend(const WorldDef& def) {
    const std::optional<GpuInfo> gpu = def.backend == BackendChoice::Cpu ? std::nullopt : probeGpu(def.device).gpu;
    if (!gpu && (def.backend == BackendChoice::Cuda || (def.backend == BackendChoice::Auto && def.device))) {
        throw Error("the CUDA backend cannot be used: " + probeGpu(def.device).whyNot);
    }
    std::unique_ptr<Backend> backend = gpu ? makeCudaBackend(gpu->device) : makeCpuBackend(def.threads);
    if (def.memoryLimit > 0) {
        backend->memory().limitTo(def.memoryLimit);
    }
    return backend;
}

}  // namespace

World::Parts::Parts(const WorldDef& def)
    : backend(makeBackend(def)),
      store(queue, def.bufferScale, def.threads),
      deformables(store, def.bufferScale),
      fluids(deformables, sceneQueries, def.bufferScale),
      rescue{1000 * def.checkpointSeconds} {
    queue.add(rigid, Matter::Bodies);
    queue.add(fluidSubsystem, Matter::Fluids);
    queue.add(deformableSubsystem, Matter::Deformables);
    deformables.layoutListener = [this] { fluids.forgetProxies(); };
    queue.mirrorListener = [this](const MirrorFrame& frame) { mirrorListeners.deliver(frame, switches.mirror); };
}

void World::Parts::applySwitches(const PipelineSwitches& wanted) {
    if (wanted.mirror != switches.mirror) {
        queue.finish();  // Mirror frames in flight are delivered under the old setting.
    }
    configure([&](StepConfig& config) {
        config.switches = wanted;
        config.switches.mirror = wanted.mirror || mirrorListeners.hasSubscribers();
    });
    switches = wanted;
}

World::World(const WorldDef& def) : parts_(std::make_unique<Parts>(def)) {
    setSwitches(def.switches);
    reset(def.physics, {});
}

World::~World() = default;

std::vector<BodyId> World::addBodies(std::span<const BodyDef> bodies, std::span<const JointDef> joints,
                                     std::span<const CouplingDef> couplings) {
    parts_->deliverToSubscribers();
    return parts_->store.addBodies(bodies, joints, couplings);
}

void World::removeBodies(std::span<const BodyId> ids) {
    parts_->deliverToSubscribers();
    parts_->store.removeBodies(ids);
}

void World::changeBodies(std::span<const BodyId> ids, std::span<const BodyDef> bodies) {
    parts_->store.changeBodies(ids, bodies);
}

void World::reserve(std::uint32_t bodies) {
    parts_->store.bodies().reserve(bodies);
}

std::vector<JointId> World::addJoints(std::span<const JointDef> joints) {
    return parts_->store.addJoints(joints);
}

void World::removeJoints(std::span<const JointId> ids) {
    parts_->store.removeJoints(ids);
}

void World::setJointDrives(std::span<const JointDriveChange> changes) {
    parts_->store.setJointDrives(changes);
}

void World::setJointLimits(std::span<const JointLimitChange> changes) {
    parts_->store.setJointLimits(changes);
}

void World::addCouplings(std::span<const CouplingDef> couplings) {
    parts_->store.addCouplings(couplings);
}

void World::removeCouplings(std::span<const CouplingDef> couplings) {
    parts_->store.removeCouplings(couplings);
}

void World::setMaterialPairs(std::span<const MaterialPair> pairs) {
    parts_->store.setMaterialPairs(pairs);
}

void World::setFields(std::span<const FieldDef> fields) {
    parts_->store.setFields(fields);
}

void World::setGrab(const std::optional<Grab>& grab) {
    parts_->store.setGrab(grab);
}

void World::blast(const Blast& blast) {
    parts_->store.blast(blast);
    parts_->deformables.blast(blast);
    parts_->fluids.blast(blast);
}

void World::setPhysics(const PhysicsSettings& physics) {
    parts_->deliverToSubscribers();
    validate(physics);
    parts_->configure([&](StepConfig& config) { config.physics = physics; });
}

void World::setSwitches(const PipelineSwitches& switches) {
    parts_->applySwitches(switches);
}

void World::setProfiling(bool on) {
    parts_->configure([&](StepConfig& config) { config.profiling = on; });
}

void World::setPublishing(bool on) {
    parts_->configure([&](StepConfig& config) {
        config.publishing = on;
        config.hasPublished |= on;
    });
}

void World::setGauge(Gauge gauge) {
    parts_->rigid.setGauge(gauge);
}

void World::onStep(std::function<void(const StepRecord&)> listener) {
    parts_->queue.stepListener = std::move(listener);
}

void World::onMirror(std::function<void(const MirrorFrame&)> listener) {
    parts_->mirrorListeners.setListener(std::move(listener));
}

std::shared_ptr<void> World::subscribeToMirror(std::function<void(const MirrorFrame&)> listener) {
    if (!listener) {
        throw InputError("a subscription to the mirror needs a listener");
    }
    std::shared_ptr<void> handle = parts_->mirrorListeners.subscribe(std::move(listener));
    parts_->applySwitches(parts_->switches);
    return handle;
}

void World::onBroken(std::function<void(BodyId)> listener) {
    parts_->store.invalidBodyListener = std::move(listener);
}

void World::onRestart(std::function<void(std::uint64_t)> listener) {
    parts_->queue.restartListener = std::move(listener);
}

bool World::publishNow() {
    return parts_->queue.publishNow();
}

std::vector<BodyId> World::bodyIds() const {
    return parts_->store.bodies().table().ids();
}

const BodyDef& World::definitionOf(BodyId id) const {
    static_cast<void>(parts_->store.bodies().table().slotOf(id));  // It refuses a stale id.
    return parts_->store.bodies().defOf(id);
}

void World::checkInvariants() {
    for (Subsystem* subsystem : parts_->queue.subsystems()) {
        subsystem->checkInvariants();
    }
}

void World::injectDeviceError() {
    parts_->backend->injectFault();
    parts_->queue.noteEdit();
}

void World::injectNonFinite(BodyId id) {
    awaitSteps();
    parts_->store.dormant().recallAround({&id, 1});
    parts_->store.dormant().forget({&id, 1}, {});
    const Vec3 notANumber(std::numeric_limits<float>::quiet_NaN());
    Velocity* velocity = parts_->store.bodies().arrays().velocity + parts_->store.bodies().table().slotOf(id);
    parts_->backend->memory().write(velocity, {Velocity{{notANumber, 0}, {notANumber, 0}}});
    parts_->store.markEdited();
}

std::optional<BodyId> World::findBody(std::string_view name) const {
    return parts_->store.bodies().find(name);
}

std::optional<JointId> World::findJoint(std::string_view name) const {
    return parts_->store.joints().table().find(name);
}

int World::device() const {
    return parts_->backend->device();
}

bool World::contains(BodyId id) const {
    return parts_->store.bodies().table().contains(id);
}

bool World::contains(JointId id) const {
    return parts_->store.joints().table().contains(id);
}

std::vector<JointId> World::jointIds() const {
    return parts_->store.joints().table().ids();
}

FrameExchange& World::frames() {
    return parts_->queue.frames();
}

const PhysicsSettings& World::physics() const {
    return parts_->queue.config().physics;
}

const PipelineSwitches& World::switches() const {
    return parts_->switches;
}

const std::vector<MaterialPair>& World::materialPairs() const {
    return parts_->store.materials().pairs();
}

const std::vector<CouplingDef>& World::couplings() const {
    return parts_->store.joints().table().couplings();
}

const std::vector<FieldDef>& World::fields() const {
    return parts_->store.fields();
}

const std::optional<Grab>& World::grab() const {
    return parts_->store.grab();
}

std::uint32_t World::jointCount() const {
    return parts_->store.joints().table().size();
}

std::uint32_t World::bodyCount() const {
    return parts_->store.bodies().table().size();
}

std::uint64_t World::stepsTaken() const {
    return parts_->queue.stepsTaken();
}

std::uint64_t World::stepsQueued() const {
    return parts_->queue.stepsQueued();
}

std::uint64_t World::checkpointSerial() const {
    return parts_->rescue.serial;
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

std::string describeWarning(const Warning& warning, const World& world) {
    const BodyId id = warning.body;
    const std::string body = world.contains(id) && !world.definitionOf(id).name.empty()
                                 ? fmt::format("body \"{}\"", world.definitionOf(id).name)
                                 : fmt::format("body {}", id.index);
    switch (warning.type) {
        case WarningType::TooFast:
            return body + " spins or strikes too fast for its thickness; use a shorter timestep, or make it thicker";
        case WarningType::TooSmall:
            return body + " is too small for the timestep; use a shorter timestep";
        default:
            return body + " bears far more than its own mass can hold; make it heavier, or use a shorter timestep";
    }
}

double StepRecord::hiddenCopy() const {
    return std::max(0.0, std::min(copy.end, compute.end) - std::max(copy.begin, compute.begin));
}

std::mutex& contextMutex() {
    static std::mutex mutex;
    return mutex;
}

}  // namespace scree
