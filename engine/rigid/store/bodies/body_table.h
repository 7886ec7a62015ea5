#pragma once

#include <span>
#include <vector>

#include "exec/column_stages.h"

namespace scree {

/// The host's map between ids and slots. Slots are always dense.
class BodyTable {
public:
    /// The ids that the next `count` bodies will get.
    [[nodiscard]] std::vector<BodyId> nextIds(u32 count) const;
    /// Gives the result of `nextIds` the slots from `size()` on.
    void add(std::span<const BodyId> ids);

    /// Throws InputError for a stale or repeated id.
    void requireDistinct(std::span<const BodyId> ids) const { static_cast<void>(sortedSlotsOf(ids)); }
    /// The moves that would keep the slots dense without these bodies. Throws InputError for a stale or repeated id.
    [[nodiscard]] std::vector<RowMove> planRemoval(std::span<const BodyId> ids) const;
    void remove(std::span<const BodyId> ids, std::span<const RowMove> moves);
    /// Removes every body. Indices start from zero again.
    void clear();

    /// Throws InputError unless the live and the free ids together use each index once.
    static BodyTable of(std::span<const BodyId> bySlot, std::span<const BodyId> free);
    [[nodiscard]] std::vector<BodyId> idsBySlot() const { return idsOf(indexAtSlot_); }
    [[nodiscard]] std::vector<BodyId> freeIds() const { return idsOf(freeIndices_); }

    [[nodiscard]] bool hasIndex(u32 index) const { return index < entries_.size() && entries_[index].slot != kNone; }
    [[nodiscard]] bool contains(BodyId id) const { return hasIndex(id.index) && idOf(id.index) == id; }
    /// Throws InputError for a stale id.
    [[nodiscard]] u32 slotOf(BodyId id) const;
    [[nodiscard]] std::vector<u32> slotsOf(std::span<const BodyId> ids) const;
    /// The id that has this index now.
    [[nodiscard]] BodyId idOf(u32 index) const { return {index, entries_[index].generation}; }
    [[nodiscard]] BodyId idAt(u32 slot) const { return idOf(indexAtSlot_[slot]); }
    /// In rising order of index.
    [[nodiscard]] std::vector<BodyId> ids() const;
    /// One more than the highest index that an id has had.
    [[nodiscard]] u32 indexCount() const { return static_cast<u32>(entries_.size()); }
    [[nodiscard]] u32 size() const { return static_cast<u32>(indexAtSlot_.size()); }

private:
    [[nodiscard]] std::vector<u32> sortedSlotsOf(std::span<const BodyId> ids) const;

    struct Entry {
        u32 slot = kNone;
        u32 generation = 0;
    };

    [[nodiscard]] std::vector<BodyId> idsOf(std::span<const u32> indices) const;

    std::vector<Entry> entries_;
    std::vector<u32> indexAtSlot_;
    std::vector<u32> freeIndices_;  ///< Taken from the back.
};

}  // namespace scree
