#include "exec/columns.h"

#include "exec/large_batches.h"

namespace scree {

HostRows::HostRows(ColumnLayout layout, std::size_t count, ColumnChoice choice, u32 threads) : count_(count) {
    constexpr std::size_t kAlignment = 16;
    std::size_t end = 0;
    for (const ColumnInfo& info : layout) {
        const bool isChosen =
            choice == ColumnChoice::Saved ? info.is(kSaved) : choice == ColumnChoice::All || !info.is(kOptional);
        spans_.push_back({end, isChosen ? count * info.blankRow.size() : 0});
        end += (spans_.back().bytes + kAlignment - 1) / kAlignment * kAlignment;
    }
    reserveLarge(block_, end, threads);
    block_.resize(end);
    for (std::size_t i = 0; i < layout.size(); ++i) {
        const std::vector<std::byte>& blank = layout[i].blankRow;
        if (std::ranges::any_of(blank, [](std::byte byte) { return byte != std::byte{}; })) {
            for (std::size_t at = 0; at < spans_[i].bytes; at += blank.size()) {
                std::ranges::copy(blank, &column(i)[at]);
            }
        }
    }
}

ColumnTable::ColumnTable(Memory& memory, ColumnLayout layout) : memory_(memory), layout_(layout) {
    while (buffers_.size() < 2 * layout.size()) {
        buffers_.emplace_back(memory);
    }
}

void ColumnTable::grow(Capacity capacity) {
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
        buffers_[i].resizeKeeping(std::max(buffers_[i].capacity(), bytesOf(i, capacity)));
    }
}

void ColumnTable::shrink(Capacity capacity) {
    for (std::size_t i = buffers_.size(); i-- > 0;) {
        buffers_[i].resizeKeeping(std::min(buffers_[i].capacity(), bytesOf(i, capacity)));
    }
}

std::size_t ColumnTable::bytesOf(std::size_t buffer, Capacity capacity) const {
    const ColumnInfo& column = layout_[buffer / 2];
    const bool isWanted =
        (capacity.hasOptionalColumns || !column.is(kOptional)) && (buffer % 2 == 0 || column.is(kStepped));
    return isWanted ? capacity.rows * column.blankRow.size() : 0;
}

HostRows ColumnTable::readSaved(u32 copy, std::size_t count) const {
    HostRows rows(layout_, count, ColumnChoice::Saved);
    for (std::size_t i = 0; i < layout_.size(); ++i) {
        SCREE_ASSERT(rows.column(i).size() <= buffer(i, copy).capacity());
        buffer(i, copy).download(rows.column(i));
    }
    return rows;
}

void ColumnTable::write(u32 copy, const HostRows& rows) const {
    for (std::size_t i = 0; i < rows.columnCount(); ++i) {
        SCREE_ASSERT(rows.column(i).size() <= buffer(i, copy).capacity());
        memory_.upload(buffer(i, copy).data(), rows.column(i).data(), rows.column(i).size());
    }
}

CopyRows ColumnTable::insertRows(const HostRows& rows, const std::byte* uploaded, const RowMove* moves) const {
    CopyRows stage{{}, moves};
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
        const std::span<const std::byte> source = rows.column(i / 2);
        if (!source.empty() && buffers_[i].data() != nullptr) {
            stage.copies.add(
                {uploaded + (source.data() - rows.block().data()), buffers_[i].data(), layout_[i / 2].blankRow.size()});
        }
    }
    return stage;
}

CopyRows ColumnTable::moveRows(const RowMove* moves) const {
    CopyRows stage{{}, moves};
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
        if (buffers_[i].data() != nullptr) {
            stage.copies.add({buffers_[i].data(), buffers_[i].data(), layout_[i / 2].blankRow.size()});
        }
    }
    return stage;
}

void ColumnTable::addCarryOver(u32 copy, CopyColumns& stage) const {
    for (std::size_t i = 0; i < layout_.size(); ++i) {
        if (layout_[i].is(kStepped) && buffer(i, copy).data() != nullptr) {
            stage.copies.add({buffer(i, copy).data(), buffer(i, 1 - copy).data(), buffer(i, copy).capacity()});
        }
    }
}

}  // namespace scree
