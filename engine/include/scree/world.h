#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "scree/body.h"
#include "scree/error.h"
#include "scree/frame.h"
#include "scree/queries.h"
#include "scree/settings.h"
#include "scree/snapshot.h"
#include "scree/statistics.h"

namespace scree {

/// A world between two steps, in the form that is quickest to take and to go back to. Only this process can use it.
struct Checkpoint;
/// The host memory that it holds.
std::size_t bytesOf(const Checkpoint& checkpoint);

/// A simulation on one backend. Use it from one thread; only `frames()` may be shared.
/// Calls that read or edit bodies first finish the steps in flight.
class World {
public:
    /// Enough to have the next step queued before this one ends.
    static constexpr unsigned kMaxStepsInFlight = 2;

    explicit World(const WorldDef& def = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    std::vector<BodyId> addBodies(std::span<const BodyDef> bodies);
    /// Their joints go with them.
    void removeBodies(std::span<const BodyId> ids);
    /// Makes bodies anew under the ids that they have. Their joints stay, and their contacts start afresh.
    void changeBodies(std::span<const BodyId> ids, std::span<const BodyDef> bodies);

    std::vector<JointId> addJoints(std::span<const JointDef> joints);
    void removeJoints(std::span<const JointId> ids);

    void setFields(std::span<const FieldDef> fields);
    void setGrab(const std::optional<Grab>& grab);
    void blast(const Blast& blast);
    /// Starts over at step 0 with these bodies, whose id indices are their places in the list.
    std::vector<BodyId> reset(const PhysicsSettings& physics, std::span<const BodyDef> bodies);
    /// The same with joints, which name their bodies by those indices, whatever the generation.
    std::vector<BodyId> reset(const PhysicsSettings& physics, std::span<const BodyDef> bodies,
                              std::span<const JointDef> joints);

    Snapshot snapshot();
    /// Goes on from a snapshot: bit for bit, unless its cache is missing or of another physics version.
    void restore(const Snapshot& snapshot);
    std::shared_ptr<const Checkpoint> checkpoint();
    /// Goes on from a checkpoint, bit for bit.
    void rewind(const Checkpoint& checkpoint);

    /// The world as it was a few seconds ago at most, without a cache. It needs no device, so it outlives a
    /// DeviceError.
    [[nodiscard]] Snapshot lastCheckpoint() const;

    void setPhysics(const PhysicsSettings& physics);
    void setSwitches(const PipelineSwitches& switches);
    /// Fills StepRecord::kernels.
    void setProfiling(bool on);
    /// Publishes steps to `frames()` whenever its free slot can be claimed.
    void setPublishing(bool on);
    void setGauge(Gauge gauge);

    /// Called for each step as it is found complete.
    void onStep(std::function<void(const StepRecord&)> listener);
    /// Called for each step's mirror frame, in order. The frame is valid during the call.
    void onMirror(std::function<void(const MirrorFrame&)> listener);

    /// Called for each body that the world removes because its state is no longer finite, or is far out of range.
    void onBroken(std::function<void(BodyId)> listener);

    /// Queues a step, after waiting for the oldest if the queue is full.
    void enqueueStep();
    /// Waits for the queued steps. The last one's mirror frame is left to travel beside the next step.
    void awaitSteps();
    /// Waits for the queued steps and their mirror frames.
    void finish();
    /// Takes steps and finishes.
    void step(std::uint64_t count = 1);
    /// Makes the present state the newest frame. False if a reader holds the free slot: try again later.
    bool publishNow();

    /// Every body, in id order.
    std::vector<BodyState> readBodies();
    /// Every body as a definition that would make it again as it is now, in id order.
    std::vector<BodyDef> describeBodies();
    /// The same for some bodies. Only theirs is read from the device.
    std::vector<BodyDef> describeBodies(std::span<const BodyId> ids);
    /// Every body, in rising order of index.
    [[nodiscard]] std::vector<BodyId> bodyIds() const;
    /// The body as it was last made or changed. This reads nothing from the device.
    [[nodiscard]] const BodyDef& definitionOf(BodyId id) const;
    /// Every joint, in the order of the ids.
    std::vector<JointDef> describeJoints();
    /// Sixteen hex digits over the bits of every body's position, rotation and velocities, in id order.
    std::string hash();

    // Queries run on the device, and bring back only their answers.
    std::optional<RayHit> castRay(const Ray& ray);
    /// The bodies whose centre of mass is in the ball, in id order.
    std::vector<BodyId> bodiesWithin(const Ball& ball);
    /// The box around the bodies that are not static, if there are any.
    std::optional<Bounds> extent();
    std::vector<ContactInfo> contactsOf(BodyId id);
    /// These two give at most `most`, by shrinking the ball.
    std::vector<ContactInfo> contactsWithin(const Ball& ball, std::uint32_t most);
    std::vector<GridBounds> boundsWithin(const Ball& ball, std::uint32_t most);
    /// What is in each trigger after the last step, in id order. One of the two is always dynamic.
    std::vector<TriggerOverlap> triggerOverlaps();

    /// For trying out the handling of faults.
    void injectDeviceError();
    void injectNonFinite(BodyId id);

    FrameExchange& frames();
    [[nodiscard]] bool contains(BodyId id) const;
    [[nodiscard]] const PhysicsSettings& physics() const;
    [[nodiscard]] const PipelineSwitches& switches() const;
    [[nodiscard]] const std::vector<FieldDef>& fields() const;
    [[nodiscard]] const std::optional<Grab>& grab() const;
    [[nodiscard]] std::uint32_t bodyCount() const;
    [[nodiscard]] std::uint32_t jointCount() const;
    [[nodiscard]] std::uint64_t stepsTaken() const;
    [[nodiscard]] MemoryUse memory() const;
    [[nodiscard]] bool onGpu() const;
    [[nodiscard]] std::string deviceName() const;
    /// The step's kernels, once it has run. Empty on the CPU.
    [[nodiscard]] std::vector<KernelInfo> kernels() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// A message for World::onBroken.
std::string describeBroken(BodyId id);

}  // namespace scree
