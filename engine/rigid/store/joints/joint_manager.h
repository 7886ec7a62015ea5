#pragma once

#include "pipeline/step_queue.h"
#include "rigid/store/bodies/body_table.h"
#include "rigid/store/joints/joint_batch.h"
#include "rigid/store/joints/joint_table.h"
#include "scree/events.h"

namespace scree {

struct JointEdit {
    std::vector<u32> removed{};  ///< Rising entries.
    std::vector<u32> remade{};   ///< Likewise: the joints of bodies that change.
    JointList added{};           ///< Without states. Its couplings name its own joints.
};

/// The joints' table on the host, and their batch on the backend. An edit is made in two parts, so that the part that
/// can fail comes before anything is changed. No step may be in flight during one.
class JointManager {
public:
    /// Either a batch that replaces the present one, or a patch for it, or neither if no joints are left.
    struct Prepared {
        JointList list{};  ///< The joints of the batch, or of the patch.
        std::unique_ptr<JointBatch> batch{};
        std::unique_ptr<JointLayout> patch{};
        std::vector<u32> removed{};
        std::vector<BodyId> disturbed{};  ///< The bodies that may lose or gain their support, some more than once.
    };

    explicit JointManager(StepQueue& queue) : queue_(queue) {}

    /// `bodyOf` describes the bodies as they will be. This one replaces all joints, and finds no disturbed bodies.
    [[nodiscard]] Prepared prepare(JointList list, const BodyOf& bodyOf) const;
    /// The cost of this one follows the size of the mechanisms that the edit reaches, unless they have couplings.
    [[nodiscard]] Prepared prepare(const JointEdit& edit, const BodyOf& bodyOf) const;
    void install(Prepared prepared);
    /// Writes new values into the present batch. Returns false, and changes nothing, if they need a new one.
    bool changeInPlace(std::span<const ChangedJoint> changed);
    /// Must follow a removal of bodies, with its moves.
    void followMoves(std::span<const RowMove> moves, const BodyTable& bodies) const;

    /// Must follow a change in which bodies are dormant.
    void invalidateOrder() { isOrdered_ = false; }
    /// Must come before each step. See JointBatch::sortActive.
    void updateOrder(const BodyArrays& bodies, u64* activeCount);

    /// The bodies of those of these joints that have not broken, and of the joints that are coupled to them.
    [[nodiscard]] std::vector<BodyId> bodiesHeldBy(std::span<const u32> entries) const;
    /// Throws InputError for an id that is not there.
    [[nodiscard]] std::vector<JointReading> read(std::span<const JointId> wanted, const BodyArrays& bodies) const;
    /// Appends the `count` joints that broke in the step that has just committed in this lane.
    void fetchEvents(u32 lane, u64 count, u64 step, std::vector<JointEvent>& events) const;

    /// These wait for the steps in flight, and give all joints in the order of their ids.
    [[nodiscard]] JointProgress readProgress() const;
    [[nodiscard]] std::vector<JointDef> readDefs() const;
    [[nodiscard]] JointList readList() const;
    /// Fills only the list's states and impulses.
    void readStates(JointList& list) const;

    [[nodiscard]] const JointBatch* batch() const { return batch_.get(); }
    [[nodiscard]] const JointTable& table() const { return table_; }

private:
    /// The rising entries of the joints that stay, but whose mechanisms the edit changes.
    [[nodiscard]] std::vector<u32> reachedBy(const JointEdit& edit, const BodyOf& bodyOf) const;
    [[nodiscard]] std::optional<Prepared> preparePatch(const JointEdit& edit, const BodyOf& bodyOf) const;
    [[nodiscard]] JointList readListAfter(const JointEdit& edit) const;

    StepQueue& queue_;
    JointTable table_;
    std::unique_ptr<JointBatch> batch_;  ///< Null until there are joints.
    bool isOrdered_ = false;
};

}  // namespace scree
