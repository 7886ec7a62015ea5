#pragma once

// The memory behind a ColumnSet.

#include <deque>
#include <span>
#include <vector>

#include "exec/column_set.h"
#include "exec/column_stages.h"
#include "exec/memory.h"

namespace scree {

struct ColumnInfo {
    std::vector<std::byte> blankRow;
    u32 flags;

    [[nodiscard]] bool is(ColumnFlags flag) const { return (flags & flag) != 0; }
};

using ColumnLayout = std::span<const ColumnInfo>;

/// The columns that `Arrays` declares, in order.
template <class Arrays>
ColumnLayout layoutOf() {
    struct Recorder final : ColumnBinder {
        std::vector<ColumnInfo> columns;

        Recorder() { static_cast<void>(Arrays{{this}}); }
        void* bind(std::size_t rowBytes, u32 flags, const void* blankRow) override {
            const auto* blank = static_cast<const std::byte*>(blankRow);
            columns.push_back({{blank, blank + rowBytes}, flags});
            return nullptr;
        }
    };
    static const Recorder kRecorded;
    return kRecorded.columns;
}

/// A view in which column number i is at `addressOf(i)`.
template <class Arrays, class AddressOf>
Arrays bindColumns(const AddressOf& addressOf) {
    struct Binder final : ColumnBinder {
        const AddressOf& locate;
        std::size_t next = 0;

        explicit Binder(const AddressOf& function) : locate(function) {}
        void* bind(std::size_t /*rowBytes*/, u32 /*flags*/, const void* /*blankRow*/) override {
            return locate(next++);
        }
    } binder(addressOf);
    Arrays arrays{{&binder}};
    arrays.binder = nullptr;
    return arrays;
}

enum class ColumnChoice { Required, All, Saved };

/// Rows of some of a table's columns, in one block on the host. They start blank.
class HostRows {
public:
    HostRows() = default;
    HostRows(ColumnLayout layout, std::size_t count, ColumnChoice choice, u32 threads = 1);

    /// The columns that were not chosen are null. `Arrays` must be the type that gave the layout. Views are never
    /// const, so the caller must not write through a view of const rows.
    template <class Arrays>
    [[nodiscard]] Arrays view() const {
        SCREE_ASSERT(layoutOf<Arrays>().size() == spans_.size());
        return bindColumns<Arrays>(
            [&](std::size_t i) { return spans_[i].bytes == 0 ? nullptr : const_cast<std::byte*>(column(i).data()); });
    }

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] std::size_t columnCount() const { return spans_.size(); }
    /// Empty for a column that was not chosen.
    [[nodiscard]] std::span<std::byte> column(std::size_t i) {
        return {block_.data() + spans_[i].offset, spans_[i].bytes};
    }
    [[nodiscard]] std::span<const std::byte> column(std::size_t i) const {
        return block().subspan(spans_[i].offset, spans_[i].bytes);
    }
    [[nodiscard]] std::span<const std::byte> block() const { return block_; }

private:
    struct Span {
        std::size_t offset, bytes;
    };

    std::size_t count_ = 0;
    std::vector<Span> spans_;
    std::vector<std::byte> block_;
};

struct Capacity {
    u32 rows = 0;
    bool hasOptionalColumns = false;

    friend bool operator==(const Capacity&, const Capacity&) = default;
};

/// Columns in a backend's memory. A `copy` is 0 or 1, and matters only to those that are kStepped.
class ColumnTable {
public:
    ColumnTable(Memory& memory, ColumnLayout layout);

    /// `grow` enlarges the columns that are too small, and `shrink` cuts those that are too large. Both keep the rows
    /// that fit, also when they throw. They go in opposite orders, so a shrink that undoes a failed growth has the
    /// memory.
    void grow(Capacity capacity);
    void shrink(Capacity capacity);

    /// The first rows of the saved columns.
    [[nodiscard]] HostRows readSaved(u32 copy, std::size_t count) const;
    /// Overwrites the first rows of the columns that `rows` has.
    void write(u32 copy, const HostRows& rows) const;

    /// The stage that puts rows into both copies. `uploaded` is their block, in the backend's memory.
    [[nodiscard]] CopyRows insertRows(const HostRows& rows, const std::byte* uploaded, const RowMove* moves) const;
    /// The stage that moves rows within both copies. No row may be both a source and a target.
    [[nodiscard]] CopyRows moveRows(const RowMove* moves) const;
    /// Adds the stepped columns to a stage that copies them from this copy to the other.
    void addCarryOver(u32 copy, CopyColumns& stage) const;

protected:
    [[nodiscard]] const Buffer<std::byte>& buffer(std::size_t column, u32 copy) const {
        return buffers_[2 * column + (layout_[column].is(kStepped) ? copy : 0)];
    }

private:
    [[nodiscard]] std::size_t bytesOf(std::size_t buffer, Capacity capacity) const;

    Memory& memory_;
    ColumnLayout layout_;
    std::deque<Buffer<std::byte>>
        buffers_;  ///< Two for each column, of which the second is empty unless it is stepped.
};

template <class Arrays>
class Columns : public ColumnTable {
public:
    explicit Columns(Memory& memory) : ColumnTable(memory, layoutOf<Arrays>()) {}

    [[nodiscard]] Arrays view(u32 copy) const {
        // The captures are explicit: nvcc and the host's compiler order implicit ones differently, and the linker may
        // mix their copies of this function.
        return bindColumns<Arrays>([this, copy](std::size_t column) { return buffer(column, copy).data(); });
    }
};

}  // namespace scree
