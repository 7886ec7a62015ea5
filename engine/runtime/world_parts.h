#pragma once

#include "runtime/caster.h"
#include "runtime/population.h"
#include "runtime/prober.h"
#include "scree/world.h"

namespace scree {

struct World::Parts {
    /// The bodies that a callback drives.
    struct HostDriver {
        std::vector<BodyId> bodies;
        DriveCallback callback;
        // Looked up once for each edit, since a definition is several cache lines. Nothing for a body that has gone.
        std::vector<std::optional<Motion>> motions{};
        std::optional<u64> motionsAtEdit{};
    };

    using MirrorListener = std::function<void(const MirrorFrame&)>;

    explicit Parts(const WorldDef& def);

    /// Removes the bodies that the next step would, and returns the poses of the rest.
    Poses soundPoses();
    Checkpoint checkpointWith(Poses poses);
    void keepCheckpoint(Poses poses);
    /// For the next step to be queued; none without a callback.
    std::vector<Drive> askForDrives();
    /// Gives the queue these switches, with the mirror on while it has a subscriber.
    void applySwitches(const PipelineSwitches& wanted);
    void deliverMirror(const MirrorFrame& frame) const;

    double checkpointInterval;
    double nextCheckpoint = 0;
    Checkpoint checkpoint;
    u64 checkpointSerial = 0;
    u64 checkpointRevision = 0;
    PipelineSwitches switches;  ///< As the caller set them.
    MirrorListener mirrorListener;
    std::vector<std::weak_ptr<MirrorListener>> mirrorSubscribers;
    std::function<void(BodyId)> brokenListener;
    std::shared_ptr<HostDriver> hostDriver;  ///< Shared, since its callback may replace it.
    std::unique_ptr<Backend> backend;
    StepQueue queue;
    Population population;
    Prober prober{*backend, queue, population.table()};
    Caster caster{*backend, queue};
};

}  // namespace scree
