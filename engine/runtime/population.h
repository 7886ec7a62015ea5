#pragma once

#include <memory>

#include "runtime/body_table.h"
#include "runtime/step_cache.h"
#include "runtime/step_queue.h"
#include "scree/snapshot.h"

namespace scree {

/// The bodies' moving parts on the host, by slot.
struct Poses {
    std::vector<Transform> transforms;
    std::vector<Velocity> velocities;

    [[nodiscard]] BodyState stateOf(u32 slot, BodyId id) const;
    [[nodiscard]] BodyDef posed(BodyDef body, u32 slot) const;
};

/// Who is in a world: keeps the host's table and the backend's arrays in step. Each call waits for the steps in
/// flight, and either does all that it says or changes nothing.
class Population {
public:
    Population(Backend& backend, StepQueue& queue, float bufferScale)
        : backend_(backend), queue_(queue), bufferScale_(bufferScale) {}

    std::vector<BodyId> add(std::span<const BodyDef> bodies);
    void remove(std::span<const BodyId> ids);
    /// Removes and returns the bodies that are not sound.
    std::vector<BodyId> removeBroken();
    std::vector<BodyId> reset(const PhysicsSettings& physics, std::span<const BodyDef> bodies);
    void restore(const Snapshot& snapshot);

    Poses readPoses();
    /// The bodies as they were made, and their ids. It is shared until the next edit.
    std::shared_ptr<const Snapshot> roster();
    [[nodiscard]] const BodyTable& table() const { return table_; }
    [[nodiscard]] const BodyDef& defOf(BodyId id) const { return defs_[id.index]; }

private:
    void replace(const PhysicsSettings& physics, u64 step, std::span<const BodyDef> bodies, BodyTable table,
                 const StepCache& cache);
    void insert(std::span<const BodyDef> bodies, std::span<const BodyId> ids, u32 firstSlot, Capacities room);

    Backend& backend_;
    StepQueue& queue_;
    float bufferScale_;
    BodyTable table_;
    std::vector<BodyDef> defs_;  ///< By id index.
    std::shared_ptr<const Snapshot> roster_;
};

}  // namespace scree
