#pragma once

#include "scree/scene.h"
#include "scree/world.h"

namespace scree {

class DriveFeed;

/// Runs a scene's emitters, spouts, drains, behaviour and script in a world. It follows the world's count of steps, so
/// a step that fails can be tried again, or saved and resumed, with the same result. To rewind, keep a copy of it with
/// each checkpoint. While it has thrusters or animations to run, it needs the world's list of driven bodies for itself.
class Playback {
public:
    Playback() = default;
    /// Replaces all that is in the world with the scene, or with the moment that it holds.
    Playback(World& world, const Scene& scene);

    /// Takes steps and finishes, as World::step does.
    void advance(World& world, std::uint64_t steps = 1);
    /// For a caller that queues the steps itself: performs the cues that are due, and runs the emitters, the spouts,
    /// the drains and the behaviour.
    void beforeStep(World& world);
    /// Performs the cues that are due, with no step to follow, as at the end of a recording.
    void catchUp(World& world);
    /// Returns the ids of the bodies that the action has added, in the order of its list.
    std::vector<BodyId> perform(World& world, const Action& action);

    /// The present moment, with what is left of all that it runs.
    [[nodiscard]] Scene capture(World& world) const;
    /// The same for World::lastCheckpoint. It needs no device, so it outlives a DeviceError.
    [[nodiscard]] Scene captureLastCheckpoint(const World& world) const;

    /// The steps that have been prepared. After a failed step, it is ahead of the world until the next edit or step.
    [[nodiscard]] std::uint64_t step() const { return progress_.step; }
    /// How far changes of the time step have put the count of steps times their length ahead of the camera's clock.
    [[nodiscard]] float timeShift() const { return progress_.timeShift; }
    /// The camera's clock once the queued steps are done.
    [[nodiscard]] double seconds(const World& world) const {
        return static_cast<double>(world.stepsQueued()) * world.physics().timestep - progress_.timeShift;
    }
    [[nodiscard]] const std::vector<EmitterDef>& emitters() const { return progress_.emitters; }
    [[nodiscard]] const std::vector<SpoutDef>& spouts() const { return progress_.spouts; }
    [[nodiscard]] const std::vector<DrainDef>& drains() const { return progress_.drains; }
    [[nodiscard]] const Behaviour& behaviour() const { return progress_.behaviour; }
    [[nodiscard]] const std::vector<InputKey>& heldKeys() const { return progress_.heldKeys; }
    [[nodiscard]] std::span<const Cue> cuesLeft() const {
        return std::span(origin_->script).subspan(progress_.nextCue);
    }

private:
    struct Progress {
        std::vector<EmitterDef> emitters;
        std::vector<SpoutDef> spouts;
        std::vector<DrainDef> drains;
        Behaviour behaviour;
        std::vector<InputKey> heldKeys;
        std::size_t nextCue = 0;
        std::uint64_t step = 0;
        float timestep = 0;  ///< Of the steps that the world may not have finished.
        float timeShift = 0;
        std::optional<Float3> lastSighting{};  ///< Of the body that the camera followed, once it has been removed.

        void moveTo(std::uint64_t worldStep);
        /// Takes back steps of the first so many emitters and spouts.
        void rewind(std::uint64_t steps, std::size_t emitterCount, std::size_t spoutCount);
    };

    void synchronize(const World& world);
    /// Makes an edit that may remove the body that the camera follows.
    void watchRemoval(World& world, const std::function<void()>& edit);
    std::vector<BodyId> add(World& world, const AddBodies& added);
    [[nodiscard]] Scene sceneAt(Snapshot snapshot, Progress progress) const;

    std::shared_ptr<const Scene> origin_ = std::make_shared<Scene>();  ///< Without its large lists.
    Progress progress_;
    std::shared_ptr<const Progress> atCheckpoint_ = std::make_shared<Progress>();
    std::uint64_t checkpointSerial_ = 0;
    std::optional<std::uint64_t> openingSerial_;
    std::shared_ptr<DriveFeed> drives_;  ///< Copies share it, as they do the world.
};

}  // namespace scree
