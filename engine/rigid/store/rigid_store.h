#pragma once

#include "rigid/store/bodies/body_manager.h"
#include "rigid/store/driven_bodies.h"
#include "rigid/store/joints/joint_manager.h"
#include "rigid/store/material_set.h"
#include "rigid/store/saving/rigid_state.h"

namespace scree {

/// What is in a world of rigid bodies, and the edits that World offers for it. Each edit checks its input, waits for
/// the steps in flight, and either does all that it says or changes nothing.
class RigidStore {
public:
    RigidStore(StepQueue& queue, float bufferScale, u32 threads);

    std::vector<BodyId> addBodies(std::span<const BodyDef> defs, std::span<const JointDef> jointDefs,
                                  std::span<const CouplingDef> couplings);
    void changeBodies(std::span<const BodyId> ids, std::span<const BodyDef> defs);
    void removeBodies(std::span<const BodyId> ids);
    /// Removes the bodies whose state is not finite or is out of range, and returns the states of the rest.
    BodyStates removeInvalidBodies();
    std::vector<JointId> addJoints(std::span<const JointDef> defs);
    void removeJoints(std::span<const JointId> ids);
    void setJointDrives(std::span<const JointDriveChange> changes);
    void setJointLimits(std::span<const JointLimitChange> changes);
    void addCouplings(std::span<const CouplingDef> couplings);
    void removeCouplings(std::span<const CouplingDef> couplings);

    void setMaterialPairs(std::span<const MaterialPair> pairs);
    void setFields(std::span<const FieldDef> fields);
    void setGrab(const std::optional<Grab>& grab);
    void blast(const Blast& blast);
    /// As in DrivenBodies.
    void drive(std::span<const BodyId> ids, DriveCallback callback, const Drive* array);
    void stopDriving();
    /// Gets the drives of the next step to be queued from the callback, if there is one.
    void askForDrives();
    /// Must follow any change to the arrays.
    void markEdited();

    // These are in rigid_store_saving.cpp.
    std::vector<BodyId> reset(std::span<const BodyDef> bodyDefs, std::span<const JointDef> jointDefs,
                              std::span<const CouplingDef> couplings);
    void restore(const Snapshot& snapshot);
    void rewind(const RigidState& state);
    std::shared_ptr<const RigidState> save(SaveDepth depth);

    [[nodiscard]] StepQueue& queue() const { return queue_; }
    [[nodiscard]] const RigidStorage& storage() const { return storage_; }
    [[nodiscard]] BodyManager& bodies() { return bodies_; }
    [[nodiscard]] JointManager& joints() { return joints_; }
    [[nodiscard]] DormantBodies& dormant() { return dormant_; }
    [[nodiscard]] const MaterialSet& materials() const { return *materials_; }
    [[nodiscard]] const std::vector<FieldDef>& fields() const { return fields_; }
    [[nodiscard]] const std::optional<Grab>& grab() const { return grab_; }
    [[nodiscard]] const DrivenBodies* driven() const { return driven_.get(); }
    /// It stays true after the first field or grab, so that letting go does not have the step planned again.
    [[nodiscard]] bool hasForces() const { return hasHadForces_ || driven_; }

    std::function<void(BodyId)> invalidBodyListener;

private:
    void load(const Snapshot& rest, std::span<const BodyDef> bodyDefs, std::vector<JointDef> jointDefs, BodyTable table,
              const StepCache& cache);
    [[nodiscard]] JointedBody jointedBody(BodyId id) const;
    /// New joints, whose ids follow on from `nextJointId_`. The couplings name them by place.
    [[nodiscard]] JointList newJoints(std::span<const JointDef> defs, std::span<const CouplingDef> couplings,
                                      const std::function<bool(BodyId)>& bodyExists) const;
    void editJoints(const JointEdit& edit);
    /// Lays all joints out anew, and wakes the bodies that those of these ids hold.
    void replaceJoints(JointList list, std::span<const JointId> changed);
    void changeJoints(std::span<const ChangedJoint> changed);
    void installJoints(JointManager::Prepared prepared);
    void setForces(std::vector<FieldDef> fields, std::optional<Grab> grab);
    void noteNewDefinitions();

    StepQueue& queue_;
    RigidStorage storage_;
    BodyManager bodies_;
    JointManager joints_{queue_};
    DormantBodies dormant_{queue_, storage_, bodies_, joints_};
    JointId nextJointId_;
    std::unique_ptr<MaterialSet> materials_;
    std::vector<FieldDef> fields_;
    std::optional<Grab> grab_;
    bool hasHadForces_ = false;
    std::shared_ptr<DrivenBodies> driven_;         ///< Shared, since its callback may replace it.
    std::shared_ptr<const Snapshot> definitions_;  ///< See RigidState::definitions. Null until a save needs it.
    std::optional<u64> revisionAsDefined_;         ///< The queue's revision when every body matched its definition.
};

}  // namespace scree
