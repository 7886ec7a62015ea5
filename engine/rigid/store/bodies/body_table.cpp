#include "rigid/store/bodies/body_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "scree/error.h"

namespace scree {

std::vector<BodyId> BodyTable::nextIds(u32 count) const {
    std::vector<BodyId> ids(count);
    const std::size_t reused = std::min<std::size_t>(count, freeIndices_.size());
    for (std::size_t i = 0; i < count; ++i) {
        const u32 index =
            i < reused ? freeIndices_[freeIndices_.size() - 1 - i] : static_cast<u32>(entries_.size() + i - reused);
        ids[i] = {index, i < reused ? entries_[index].generation : 0};
    }
    return ids;
}

void BodyTable::add(std::span<const BodyId> ids) {
    for (const BodyId id : ids) {
        SCREE_ASSERT(id.index == (freeIndices_.empty() ? entries_.size() : freeIndices_.back()));
        if (freeIndices_.empty()) {
            entries_.emplace_back();
        } else {
            freeIndices_.pop_back();
        }
        entries_[id.index].slot = size();
        indexAtSlot_.push_back(id.index);
    }
}

std::vector<u32> BodyTable::sortedSlotsOf(std::span<const BodyId> ids) const {
    std::vector<u32> slots = slotsOf(ids);
    std::sort(slots.begin(), slots.end());
    if (const auto twice = std::adjacent_find(slots.begin(), slots.end()); twice != slots.end()) {
        throw InputError(fmt::format("body {} is named twice", indexAtSlot_[*twice]));
    }
    return slots;
}

std::vector<RowMove> BodyTable::planRemoval(std::span<const BodyId> ids) const {
    const std::vector<u32> holes = sortedSlotsOf(ids);
    std::vector<RowMove> moves;
    for (u32 slot = size() - static_cast<u32>(holes.size()); slot < size(); ++slot) {
        if (!std::binary_search(holes.begin(), holes.end(), slot)) {
            moves.push_back({slot, holes[moves.size()]});
        }
    }
    return moves;
}

void BodyTable::remove(std::span<const BodyId> ids, std::span<const RowMove> moves) {
    for (const BodyId id : ids) {
        entries_[id.index] = {kNone, id.generation + 1};
        freeIndices_.push_back(id.index);
    }
    for (const auto [from, to] : moves) {
        SCREE_ASSERT(to < size() - ids.size() && from >= size() - ids.size());
        indexAtSlot_[to] = indexAtSlot_[from];
        entries_[indexAtSlot_[to]].slot = to;
    }
    indexAtSlot_.resize(indexAtSlot_.size() - ids.size());
}

void BodyTable::clear() {
    remove(ids(), {});
    std::iota(freeIndices_.rbegin(), freeIndices_.rend(), 0U);
}

BodyTable BodyTable::of(std::span<const BodyId> bySlot, std::span<const BodyId> free) {
    BodyTable table;
    table.entries_.resize(bySlot.size() + free.size());
    std::vector<bool> used(table.entries_.size());
    const auto enter = [&](BodyId id, u32 slot, std::vector<u32>& indices) {
        if (id.index >= std::min<std::size_t>(used.size(), kMaxBodies) || used[id.index]) {
            throw InputError(fmt::format("body id {} is repeated or out of range", id.index));
        }
        used[id.index] = true;
        table.entries_[id.index] = {slot, id.generation};
        indices.push_back(id.index);
    };
    for (const BodyId id : bySlot) {
        enter(id, table.size(), table.indexAtSlot_);
    }
    for (const BodyId id : free) {
        enter(id, kNone, table.freeIndices_);
    }
    return table;
}

std::vector<BodyId> BodyTable::idsOf(std::span<const u32> indices) const {
    std::vector<BodyId> ids(indices.size());
    std::transform(indices.begin(), indices.end(), ids.begin(), [&](u32 index) { return idOf(index); });
    return ids;
}

u32 BodyTable::slotOf(BodyId id) const {
    if (!contains(id)) {
        throw InputError(fmt::format("there is no body {} of generation {}", id.index, id.generation));
    }
    return entries_[id.index].slot;
}

std::vector<u32> BodyTable::slotsOf(std::span<const BodyId> ids) const {
    std::vector<u32> slots(ids.size());
    std::transform(ids.begin(), ids.end(), slots.begin(), [&](BodyId id) { return slotOf(id); });
    return slots;
}

std::vector<BodyId> BodyTable::ids() const {
    std::vector<BodyId> ids;
    ids.reserve(size());
    for (u32 index = 0; index < entries_.size(); ++index) {
        if (entries_[index].slot != kNone) {
            ids.push_back({index, entries_[index].generation});
        }
    }
    return ids;
}

}  // namespace scree
