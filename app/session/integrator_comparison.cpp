#include "app/session/integrator_comparison.h"

#include <algorithm>
#include <utility>

#include "app/profiling/timed_run.h"
#include "exec/math.h"
#include "scenes/model/deformable_parts.h"

namespace scree {
namespace {

DeformableDef losslessCopyOf(DeformableDef object) {
    for (const Attachment& attachment : std::exchange(object.attachments, {})) {
        pinInstead(object, attachment);
    }
    object.damping = object.linearDamping = object.airDrag = 0;
    object.selfCollision = false;
    object.model.reset();
    // These keep what it has been through, and are out of reach from now on.
    object.tearStrain = object.tearStrain ? std::optional(1e3F) : std::nullopt;
    object.yieldStress = object.yieldStress ? std::optional(1e12F) : std::nullopt;
    if (object.pins.empty()) {
        object.gravityFactor = 0;  // With no ground, the energy of its fall would soon dwarf all else.
    }
    return object;
}

/// The volume within a closed cloth.
double volumeWithin(std::span<const PointState> points, std::span<const std::uint32_t> triangles) {
    const auto corner = [&](std::size_t i) {
        return glm::dvec3(toVec3(points[triangles[i]].position)) - glm::dvec3(toVec3(points[0].position));
    };
    double volume = 0;
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        volume += glm::dot(corner(i), glm::cross(corner(i + 1), corner(i + 2))) / 6;
    }
    return std::abs(volume);
}

/// One integrator's world.
class TrialRun {
public:
    TrialRun(const WorldDef& def, DeformableDef object, Integrator integrator) : world_(def) {
        object.integrator = integrator;
        id_ = world_.addDeformable(object);
        firstEnergy_ = energyOf(world_.readDeformables().at(0));
    }

    void step(IntegratorTrial& trial) {
        times_.push_back(timeSteps(world_, 1).totals.compute);
        const std::vector<DeformableReading> readings = world_.readDeformables();
        if (readings.empty()) {
            throw Error("the copy flew apart");
        }
        trial.stepMilliseconds = median(times_);
        trial.substeps = std::max(trial.substeps, readings[0].substeps);
        trial.drift = energyOf(readings[0]) - firstEnergy_;
        trial.driftShare = mostHeld_ > 0 ? trial.drift / mostHeld_ : 0;
    }

private:
    double energyOf(const DeformableReading& reading) {
        const double held = reading.kineticEnergy + reading.elasticEnergy;
        mostHeld_ = std::max(mostHeld_, held);
        // The gas does work on a balloon, which a reading leaves out.
        const DeformableDef& object = world_.definitionOf(id_);
        const bool isInflated = object.type == DeformableType::Cloth && object.pressure != 0 && reading.torn == 0;
        const double work = isInflated ? object.pressure * volumeWithin(world_.readPoints(), object.triangles) : 0;
        return held + reading.potentialEnergy - work;
    }

    World world_;
    DeformableId id_;
    std::vector<double> times_;
    double firstEnergy_ = 0, mostHeld_ = 0;
};

/// The copies take turns, so that they share what else the machine is doing, and have come as far when time is up.
void runTrials(const std::stop_token& stop, const WorldDef& def, DeformableId id, const DeformableDef& object,
               const IntegratorComparison::Listener& listener) {
    constexpr double kSimulatedSeconds = 1;
    constexpr double kMostMilliseconds = 5000;
    const double begun = nowMilliseconds();
    IntegratorsCompared result{id};
    listener(result);
    std::array<std::optional<TrialRun>, 3> runs;
    while (!result.isFinished) {
        for (std::size_t i = 0; i < runs.size() && !stop.stop_requested(); ++i) {
            IntegratorTrial& trial = result.trials.at(i);
            std::optional<TrialRun>& run = runs.at(i);
            try {
                if (trial.failure.empty()) {
                    (run ? *run : run.emplace(def, object, trial.integrator)).step(trial);
                }
            } catch (const std::exception& error) {
                trial.failure = error.what();
            }
        }
        if (stop.stop_requested()) {
            return listener({});
        }
        result.seconds += def.physics.timestep;
        result.isFinished = result.seconds >= kSimulatedSeconds || nowMilliseconds() - begun > kMostMilliseconds;
        listener(result);
    }
}

}  // namespace

void IntegratorComparison::start(World& world, const WorldDef& limits, DeformableId id, Listener listener) {
    std::vector<DeformableDef> objects = world.describeDeformables();
    const std::vector<DeformableId> ids = world.deformableIds();
    const auto place = static_cast<std::size_t>(std::ranges::find(ids, id) - ids.begin());
    if (place == ids.size()) {
        return;
    }
    WorldDef def{.backend = world.onGpu() ? BackendChoice::Cuda : BackendChoice::Cpu,
                 .physics = world.physics(),
                 .device = world.onGpu() ? std::optional(world.device()) : std::nullopt};
    def.threads = limits.threads;
    def.memoryLimit = limits.memoryLimit;
    def.physics.sleep = false;
    callOff();
    thread_ = std::jthread([def, id, object = losslessCopyOf(std::move(objects[place])), listener = std::move(listener),
                            earlier = std::move(thread_)](const std::stop_token& stop) mutable {
        earlier = {};  // It may be in a long step, so it is waited for here and not by the caller.
        runTrials(stop, def, id, object, listener);
    });
}

}  // namespace scree
