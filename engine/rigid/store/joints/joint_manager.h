#pragma once

#include "pipeline/step_queue.h"
#include "rigid/store/bodies/body_table.h"
#include "rigid/store/joints/joint_batch.h"
#include "rigid/store/name_index.h"
#include "scree/events.h"

namespace scree {

/// The joints' ids, definitions and names on the host, and their batch on the backend. An edit is made in two parts, so
/// that the part that can fail comes before anything is changed.
class JointManager {
public:
    using DefOf = std::function<const BodyDef&(BodyId)>;

    /// Joints that are uploaded, and ready to replace the present ones.
    struct Prepared {
        std::vector<JointId> ids;
        std::vector<JointDef> defs;
        std::vector<CouplingDef> couplings;
        std::unique_ptr<JointBatch> batch;  ///< Null without joints.
    };

    explicit JointManager(StepQueue& queue) : queue_(queue) {}

    /// `table` and `defOf` describe the bodies as they will be.
    [[nodiscard]] Prepared prepare(JointList list, const BodyTable& table, const DefOf& defOf) const;
    void install(Prepared prepared);
    /// Writes new values into the present batch, with no step in flight. Returns false, and changes nothing, if they
    /// need a new batch.
    bool changeInPlace(std::span<const ChangedJoint> changed);

    /// With no step in flight. Throws InputError for an id that is not there.
    [[nodiscard]] std::vector<JointReading> read(std::span<const JointId> wanted, const BodyArrays& bodies) const;
    /// Appends the `count` joints that broke in the step that has just committed in this lane.
    void fetchEvents(u32 lane, u64 count, u64 step, std::vector<JointEvent>& events) const;
    /// Whether any joint, even a broken one, has a body that passes the test.
    [[nodiscard]] bool hasBody(const std::function<bool(BodyId)>& test) const;

    /// These wait for the steps in flight.
    [[nodiscard]] JointProgress readProgress() const;
    [[nodiscard]] std::vector<JointDef> readDefs() const;
    [[nodiscard]] JointList readList() const;

    [[nodiscard]] const JointBatch* batch() const { return present_.batch.get(); }
    [[nodiscard]] const std::vector<JointId>& ids() const { return present_.ids; }
    /// Whether they are broken, and their turns, are as they were when last installed.
    [[nodiscard]] const std::vector<JointDef>& defs() const { return present_.defs; }
    [[nodiscard]] const std::vector<CouplingDef>& couplings() const { return present_.couplings; }
    [[nodiscard]] std::optional<JointId> find(std::string_view name) const;

private:
    StepQueue& queue_;
    Prepared present_;
    NameIndex names_;
};

}  // namespace scree
