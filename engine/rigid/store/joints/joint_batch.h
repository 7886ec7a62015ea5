#pragma once

#include <unordered_map>

#include "backend/row_transfer.h"
#include "exec/columns.h"
#include "rigid/step/contacts/jointed_pairs.h"
#include "rigid/step/events/joint_breaks.h"
#include "rigid/store/joints/joint_layout.h"
#include "rigid/store/joints/range_pool.h"

namespace scree {

/// Joints in a backend's memory, by entry. The arrays have room to spare, so that most edits patch them where they are
/// and the step need not be planned again. No step may be in flight during a call that reads or changes them.
class JointBatch {
public:
    /// The layout is that of the list, whose joints have their places as entries.
    JointBatch(Backend& backend, ScratchArena& scratch, JointLayout& layout, const JointList& list);

    /// The layout has the mechanisms that an edit leaves different, and its entries from `size()` on are new.
    [[nodiscard]] bool hasRoomFor(const JointLayout& layout, const JointList& list) const;
    void patch(std::span<const u32> removed, JointLayout& layout, const JointList& list);
    void followSlots(std::span<const FollowSlots::Slots> moved) const;
    /// Writes new values into the joints' rows. Returns false, and changes nothing, if they need other rows. `defs` are
    /// the present definitions, by entry.
    [[nodiscard]] bool rewriteRows(std::span<const ChangedJoint> changed, std::span<const JointDef> defs) const;
    /// Lists the joints that steps must run over, in the order of their colours, and counts them.
    void sortActive(const BodyArrays& bodies, u64* activeCount) const;

    /// The entries so far, with those that have been removed.
    [[nodiscard]] u32 size() const { return static_cast<u32>(entries_.size()); }
    /// Of the counts in these two, only the capacities are set. A step points their values at its own counters.
    [[nodiscard]] Joints view(u32 copy) const;
    [[nodiscard]] JointGraph graph() const;
    [[nodiscard]] const u32* active() const { return active_.data(); }
    [[nodiscard]] JointedPairs jointedPairs(u32 copy) const;
    /// Where the step in this lane lists the joints that break. It has no capacity if none can.
    [[nodiscard]] List<JointBreak> breaks(u32 lane, u64* count) const;
    void addCarryOver(u32 copy, CopyColumns& stage) const;

    [[nodiscard]] std::vector<u32> readBroken(u32 copy, std::span<const u32> entries) const;
    [[nodiscard]] JointProgress readProgress(u32 copy, std::span<const u32> entries) const;
    /// Fills the list's states and impulses with those of these entries.
    void readStates(u32 copy, std::span<const u32> entries, JointList& list) const;

private:
    struct JointArrays : ColumnSet {
        Joint* joint = column<Joint>();
        JointState* state = column<JointState>(kStepped);
        u32* isBroken = column<u32>(kStepped);
        i32* turns = column<i32>(kStepped);
    };

    struct RowArrays : ColumnSet {
        JointRow* row = column<JointRow>();
        float* impulse = column<float>(kStepped);
    };

    struct Entry {
        Range rows;
        JointResponse response{};
        u32 firstNode = kNone;  ///< Of its mechanism, if it is in one.
    };

    using Placement = std::array<Range, kGraphArrays>;

    [[nodiscard]] u32 rowCount() const { return entries_.empty() ? 0 : entries_.back().rows.end; }
    void releaseMechanismOf(u32 entry);
    void writeMechanisms(JointLayout& layout);
    void writeNewStates(const JointLayout& layout, const JointList& list) const;
    /// Puts the new joints into `pairTable_`, and returns the places that have changed.
    RowPatch<JointedPair> listNewPairs(const JointLayout& layout, const JointList& list);
    void writeJoints(const JointLayout& layout);
    template <class T>
    void write(const RowPatch<T>& patch, std::initializer_list<T*> targets) const {
        patch.writeTo(targets, backend_, scratch_);
    }

    Backend& backend_;
    ScratchArena& scratch_;
    Memory& memory_ = backend_.memory();
    u32 jointCapacity_, rowCapacity_;
    GraphCounts graphCapacities_{};
    u32 colourCount_ = 0;
    std::vector<Entry> entries_;
    std::array<RangePool, kGraphArrays> pools_;
    std::unordered_map<u32, Placement> placements_;  ///< By first node.
    std::vector<JointedPair> pairTable_;

    Columns<JointArrays> joints_{memory_};
    Columns<RowArrays> rows_{memory_};
    Buffer<u32> active_{memory_};
    Buffer<JointBreak> breaks_{memory_};  ///< A half for each lane.
    Buffer<JointedPair> jointedPairs_{memory_};
    Buffer<Coupling> couplings_{memory_};
    Buffer<JointNode> nodes_{memory_};
    Buffer<FactorBlock> blocks_{memory_};
    Buffer<Product> products_{memory_};
    Buffer<FactorUpdate> updates_{memory_};
};

}  // namespace scree
