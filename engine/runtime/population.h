#pragma once

#include <memory>

#include "runtime/body_table.h"
#include "runtime/checkpoint.h"
#include "runtime/shape_store.h"
#include "runtime/step_queue.h"

namespace scree {

/// Who is in a world: keeps the host's tables and the backend's arrays in step. Each call waits for the steps in
/// flight, and either does all that it says or changes nothing.
class Population {
public:
    Population(Backend& backend, StepQueue& queue, float bufferScale)
        : backend_(backend), queue_(queue), bufferScale_(bufferScale) {}

    std::vector<BodyId> add(std::span<const BodyDef> bodies);
    void change(std::span<const BodyId> ids, std::span<const BodyDef> bodies);
    void remove(std::span<const BodyId> ids);
    /// Removes and returns the bodies that are not sound in these, the present poses.
    std::vector<BodyId> removeBroken(const Poses& poses);
    std::vector<JointId> addJoints(std::span<const JointDef> joints);
    void removeJoints(std::span<const JointId> ids);

    std::vector<BodyId> reset(const PhysicsSettings& physics, std::span<const BodyDef> bodies,
                              std::span<const JointDef> joints);
    void restore(const Snapshot& snapshot);
    void rewind(const Checkpoint& checkpoint);

    Poses readPoses();
    /// In the order of the ids, and not by slot.
    Poses readPoses(std::span<const BodyId> ids);
    std::vector<JointDef> readJoints();
    StepCache readCache();
    std::vector<ContactEvent> readTouches();
    /// The bodies and joints as they were made, and their ids. It is shared until the next edit.
    std::shared_ptr<const Snapshot> roster();

    [[nodiscard]] const BodyTable& table() const { return table_; }
    [[nodiscard]] const BodyDef& defOf(BodyId id) const { return defs_[id.index]; }
    /// Rises with every change to who is in the world.
    [[nodiscard]] u64 edits() const { return edits_; }
    [[nodiscard]] u32 jointCount() const { return static_cast<u32>(joints_.ids.size()); }

private:
    /// Joints that are ready to take the place of the present ones.
    struct Rigging {
        JointList list;
        std::unique_ptr<JointSet> set;
    };

    /// `head` gives the settings, the step, the forces, the touches and the joints' ids.
    void replace(const Snapshot& head, std::span<const BodyDef> bodies, std::vector<JointDef> joints, BodyTable table,
                 const StepCache& cache);
    void insert(std::span<const BodyDef> bodies, std::span<const BodyId> ids, std::span<const u32> slots, u32 bodyCount,
                Capacities room);
    [[nodiscard]] Capacities roomFor(std::span<const BodyDef> bodies) const;
    JointList readJointList();
    Rigging rig(JointList list, const BodyTable& table, const std::function<const BodyDef&(BodyId)>& defOf);
    void install(Rigging rigging);
    void noteEdit();

    Backend& backend_;
    StepQueue& queue_;
    float bufferScale_;
    BodyTable table_;
    std::vector<BodyDef> defs_;  ///< By id index.
    ShapeStore shapes_{backend_.memory()};
    JointList joints_;  ///< Without states, which are the set's.
    std::unique_ptr<JointSet> jointSet_;
    JointId nextJointId_;
    u64 edits_ = 0;
    std::shared_ptr<const Snapshot> roster_;
};

}  // namespace scree
