#pragma once

#include "runtime/step_cache.h"
#include "scree/world.h"

namespace scree {

/// A world's moving parts on the host, by slot.
struct Poses {
    std::vector<Transform> transforms;
    std::vector<Velocity> velocities;
    std::vector<u32> brokenJoints;

    [[nodiscard]] BodyState stateOf(u32 slot, BodyId id) const;
    [[nodiscard]] BodyDef posed(BodyDef body, u32 slot) const;
    [[nodiscard]] std::vector<JointDef> withBreaks(std::vector<JointDef> joints) const;
};

struct Checkpoint {
    std::shared_ptr<const Snapshot> roster;
    Poses poses;    ///< Empty while the roster's own still hold.
    Snapshot head;  ///< Only the settings, the step, the forces and the touches.
    StepCache cache{};

    /// Without the cache, and without the bodies that are not sound, which no world would take.
    [[nodiscard]] Snapshot toSnapshot() const;
};

}  // namespace scree
