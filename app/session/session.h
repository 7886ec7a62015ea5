#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "app/session/journal.h"
#include "app/session/replies.h"
#include "app/session/tool_controller.h"

namespace scree {

/// Whether a scene or a file takes the place of the world, or joins it.
enum class LoadMode : std::uint8_t { Replace, Add };

/// The part of the sandbox that lives on the physics worker: the scene, its history and the tools. Only the worker's
/// thread may use it, which SessionClient sees to, except where a call says otherwise. Every change to the world goes
/// through the journal, and every answer through the reply channel.
class Session {
public:
    Session(const WorldDef& def, const Journal::Limits& limits, ReplyChannel& replies)
        : def_(def), replies_(replies), journal_(limits) {}

    void beforeStep(World& world);
    /// Sends the SessionState, and renews the draft if one is kept.
    void publishState(const World& world);
    /// Tells the journal whether the edits that follow are made in a paused world.
    void setPaused(bool paused) { journal_.setPaused(paused); }

    /// To add a scene is to drop its dynamic bodies, deformables and fluids, and its emitters, onto the running world.
    void load(World& world, Scene scene, LoadMode mode);
    /// Loads a file, and returns true. A file without physics is sent back as SceneryOpened instead.
    bool open(World& world, const std::string& path, LoadMode mode);
    /// Goes back to the start of the last scene that replaced the world.
    void reset(World& world);

    void act(World& world, const Action& action, bool continuesGesture);
    void editBody(World& world, BodyId id, const std::function<void(BodyDef&)>& edit, bool continuesGesture);
    /// `edit` gets the settings alone. Of the refusals in one gesture, only the first is thrown.
    void editDeformable(World& world, DeformableId id, const std::function<void(DeformableDef&)>& edit,
                        bool continuesGesture);
    void editFluid(World& world, FluidId id, const std::function<void(FluidDef&)>& edit, bool continuesGesture);
    /// Drops a block of fluid over `target`.
    void spawnFluid(World& world, const FluidOrder& order, Vec3 target);
    void useTool(World& world, const ToolEvent& event);
    /// Without a request, it ends the ride.
    void ride(World& world, const std::optional<RideRequest>& request);
    void steer(const Control& control) { rider_.steer(control); }
    void seek(World& world, std::uint64_t step);
    void undo(World& world);

    void save(World& world, const std::string& path);
    void saveRecording(World& world, const std::string& path);
    /// From now on a copy of the log is kept, so that a recording can be saved while the worker is busy. Any thread may
    /// call these three.
    void keepDraft();
    [[nodiscard]] bool hasDraft();
    void saveDraft(const std::string& path);
    /// Takes these steps as fast as it can, and writes their motion. If another thread sets `stop`, or a step fails,
    /// the file has the frames so far.
    void bake(World& world, const std::string& path, std::uint64_t steps, std::uint64_t stride,
              const std::atomic<bool>& stop);
    /// After a device failure: saves what can be recovered, and sends it as a Rescue.
    void rescue(const World& world);

    /// Makes the device fail before that step, to try out the rescue.
    void failAtStep(std::uint64_t step) { failAtStep_ = step; }
    /// Runs a copy of the world with one pipeline switch on and then off.
    void compare(World& world, std::size_t switchIndex, std::uint64_t steps);
    /// Returns at once. IntegratorsCompared comes as the copies run.
    void compareIntegrators(World& world, DeformableId id);

private:
    void start(World& world, const Scene& scene);
    void add(World& world, Scene scene);
    /// Says where a recording would start, if that is later than the scene's start. Otherwise it is empty.
    [[nodiscard]] std::string describeLateStart(const World& world) const;

    WorldDef def_;
    ReplyChannel& replies_;
    Scene scene_;
    std::vector<BodyId> sceneIds_;  ///< The ids that the scene's bodies were given.
    Journal journal_;
    std::mutex draftMutex_;
    std::optional<Journal::Draft> draft_;
    std::uint64_t announcedTrims_ = 0;
    ToolController tools_;
    Rider rider_;
    bool hasEdited_ = false, hasRefused_ = false;  ///< In the present gesture on a deformable's settings.
    IntegratorComparison integrators_;
    std::optional<std::uint64_t> failAtStep_;
};

}  // namespace scree
