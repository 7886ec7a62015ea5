#pragma once

#include <set>
#include <unordered_map>

#include "rigid/store/joints/joint_list.h"
#include "rigid/store/name_index.h"

namespace scree {

/// The joints' ids, definitions and names on the host, by entry. Entries are in the order of the ids. A joint that is
/// removed leaves its entry unused, so that no other joint has to move.
class JointTable {
public:
    JointTable() = default;
    /// Its joints get their places as entries.
    explicit JointTable(JointList list);

    /// The id must be above all that it has had.
    void add(JointId id, JointDef def);
    /// The joint must have no coupling.
    void remove(u32 entry);
    /// Only its limits and drives may differ.
    void change(const ChangedJoint& joint) { defs_[joint.entry] = joint.def; }

    [[nodiscard]] bool contains(JointId id) const;
    /// Throws InputError for an id that is not there.
    [[nodiscard]] u32 entryOf(JointId id) const;
    [[nodiscard]] JointId idAt(u32 entry) const { return ids_[entry]; }
    /// Whether they are broken, and their turns, are as they were when they were last uploaded.
    [[nodiscard]] std::span<const JointDef> defsByEntry() const { return defs_; }
    /// These give rising entries: all that are in use, those of some ids, or those of the joints of some bodies.
    [[nodiscard]] std::vector<u32> entries() const;
    [[nodiscard]] std::vector<u32> entriesOf(std::span<const JointId> ids) const;
    [[nodiscard]] std::vector<u32> entriesAt(std::span<const BodyId> bodies) const;
    [[nodiscard]] bool isCoupled(u32 entry) const { return coupled_.contains(ids_[entry]); }
    [[nodiscard]] std::optional<JointId> find(std::string_view name) const;

    /// Of the joints that are there.
    [[nodiscard]] u32 size() const { return size_; }
    [[nodiscard]] std::vector<JointId> ids() const;
    [[nodiscard]] std::vector<JointDef> defs() const { return listOf(entries()).defs; }
    [[nodiscard]] const std::vector<CouplingDef>& couplings() const { return couplings_; }
    /// Only the ids and the definitions.
    [[nodiscard]] JointList listOf(std::span<const u32> entries) const;

private:
    std::vector<JointId> ids_;
    std::vector<JointDef> defs_;
    std::vector<bool> isRemoved_;
    u32 size_ = 0;
    std::unordered_map<u32, std::vector<u32>> entriesAt_;  ///< By the index in a body's id. Removed ones stay in it.
    NameIndex names_;
    std::vector<CouplingDef> couplings_;
    std::set<JointId> coupled_;
};

/// Sorts entries, and drops the repeated ones.
void makeDistinct(std::vector<u32>& entries);

}  // namespace scree
