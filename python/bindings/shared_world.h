#pragma once

#include <functional>

#include "python/bindings/arrays.h"
#include "python/bindings/stream_order.h"
#include "python/bindings/turns.h"
#include "scenes/model/body_tracker.h"
#include "scree/model_files.h"
#include "scree/playback.h"

namespace scree::python {

/// The world's list of driven bodies, as Python set it.
struct DrivenList {
    std::vector<BodyId> bodies{};
    std::vector<Drive> values{};  ///< What each step is given, unless there is an array.
    nb::ndarray<nb::ro> array{};  ///< Python's own, which this keeps alive.
};

/// All that Python's World holds.
struct Simulation {
    Simulation(const WorldDef& def, const Scene& scene, const ModelOptions& madeWith);

    /// Throws InputError if the scene needs the list of driven bodies for itself.
    void requireOwnDrives() const;

    DrivenList driven;  ///< It comes first, so that it outlasts the steps in flight.
    World world;
    Playback playback;
    StreamOrder streams{world};
    std::vector<std::string> warnings;  ///< Those that Python has yet to be given.
    std::uint64_t revision = 0;         ///< Rises with each step or edit, after which older views are stale.
    /// What bakes, pictures and replays need of the scene. Its matter is kept only if that came from a model file.
    const Scene origin;
    const ModelOptions model;
    const std::shared_ptr<const void> identity = std::make_shared<char>();  ///< Unlike an address, never used again.

    // For pictures.
    std::optional<CameraFraming> framing;  ///< It is fitted again after Python has added matter.
    BodyTracker tracker;
};

/// Lets Python's threads take turns with a simulation.
class SharedWorld {
public:
    SharedWorld(const WorldDef& def, const Scene& scene, const ModelOptions& model)
        : simulation_(def, scene, model), threads_(def.threads) {}

    /// Calls `use` with the Simulation, or with its World if that is what it takes.
    template <class Use>
    auto read(const Use& use) {
        const Turn turn(mutex_);
        return call(use);
    }

    /// The same, for a call that may change the arrays of a view.
    template <class Use>
    auto edit(const Use& use) {
        const Turn turn(mutex_);
        ++simulation_.revision;
        simulation_.streams.awaitOthers();
        return call(use);
    }

    /// Gives other threads and Python's signal handlers a turn several times a second. Returns the warnings so far.
    nb::list step(std::uint64_t count, bool wait, const std::function<void()>& afterEach = {});

    /// It never changes, so it needs no turn.
    [[nodiscard]] int device() const { return simulation_.world.device(); }
    [[nodiscard]] std::uint32_t threads() const { return threads_; }

private:
    template <class Use>
    auto call(const Use& use) {
        if constexpr (std::is_invocable_v<Use, Simulation&>) {
            return std::invoke(use, simulation_);
        } else {
            return std::invoke(use, simulation_.world);
        }
    }

    FairMutex mutex_;
    Simulation simulation_;
    std::uint32_t threads_;
};

using WorldClass = nb::class_<SharedWorld>;

// Each adds one group of methods.
void bindEditing(WorldClass& methods);
void bindMoving(WorldClass& methods);
void bindReading(WorldClass& methods);
void bindQueries(nb::module_& module, WorldClass& methods);
void bindPictures(WorldClass& methods);
void bindSaving(nb::module_& module, WorldClass& methods);
void bindSharing(nb::module_& module, WorldClass& methods);

}  // namespace scree::python
