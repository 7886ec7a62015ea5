#pragma once

// Reads and writes scattered rows of an array in a backend's memory, at a cost that follows their number.

#include "backend/backend.h"
#include "exec/scratch_arena.h"

namespace scree {

/// New values for some rows, each named once.
template <class T>
class RowPatch {
public:
    void set(u32 row, const T& value) {
        isOneRun_ = isOneRun_ && (moves_.empty() || row == moves_.back().to + 1);
        moves_.push_back({static_cast<u32>(values_.size()), row});
        values_.push_back(value);
    }
    void setFrom(u32 firstRow, std::span<const T> values) {
        for (const T& value : values) {
            set(firstRow++, value);
        }
    }

    /// The targets are the copies of one column.
    void writeTo(std::initializer_list<T*> targets, Backend& backend, ScratchArena& scratch) const {
        if (values_.empty()) {
            return;
        }
        if (isOneRun_) {
            for (T* target : targets) {
                backend.memory().write(target + moves_.front().to, values_);
            }
            return;
        }
        const ScratchArena::Scope scope(scratch);
        const auto* values = reinterpret_cast<const std::byte*>(scratch.upload<T>(values_));
        CopyRows stage{{}, scratch.upload<RowMove>(moves_)};
        for (T* target : targets) {
            stage.copies.add({values, reinterpret_cast<std::byte*>(target), sizeof(T)});
        }
        backend.forEach(static_cast<u32>(moves_.size()), stage);
    }

private:
    std::vector<RowMove> moves_;
    std::vector<T> values_;
    bool isOneRun_ = true;
};

template <class T>
std::vector<T> readRows(const T* column, std::span<const u32> rows, Backend& backend, ScratchArena& scratch) {
    if (rows.empty()) {
        return {};
    }
    if (std::ranges::adjacent_find(rows, [](u32 row, u32 next) { return next != row + 1; }) == rows.end()) {
        return backend.memory().read(column + rows.front(), rows.size());
    }
    std::vector<RowMove> moves;
    for (const u32 row : rows) {
        moves.push_back({row, static_cast<u32>(moves.size())});
    }
    const ScratchArena::Scope scope(scratch);
    T* gathered = scratch.take<T>(rows.size());
    CopyRows stage{{}, scratch.upload<RowMove>(moves)};
    stage.copies.add({reinterpret_cast<const std::byte*>(column), reinterpret_cast<std::byte*>(gathered), sizeof(T)});
    backend.forEach(static_cast<u32>(rows.size()), stage);
    return backend.memory().read(gathered, rows.size());
}

}  // namespace scree
