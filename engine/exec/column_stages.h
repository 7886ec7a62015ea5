#pragma once

// The stages that work on any columns, as words of four bytes.

#include <array>
#include <cstring>

#include "exec/block.h"
#include "exec/math.h"

namespace scree {

struct ClearWords {
    static constexpr const char* kName = "clear words";
    u32* words;

    SCREE_HD void operator()(u32 i) const { words[i] = 0; }
};

/// Writes a value in the order of the stream, without the wait that an upload has.
template <class T>
struct StoreValue {
    static constexpr const char* kName = "store value";
    T* target;
    T value;

    SCREE_HD void operator()(u32 /*only*/) const { *target = value; }
};

/// Arrays to copy between. A launch holds the list by value, which is why it has a fixed size.
struct ColumnCopies {
    static constexpr u32 kMost = 40;

    struct Copy {
        const std::byte* source;
        std::byte* target;
        u64 bytes;
    };

    std::array<Copy, kMost> list{};
    u32 count = 0;

    void add(const Copy& copy) { list.at(count++) = copy; }
};

SCREE_HD void copyWord(std::byte* target, const std::byte* source) {
#ifdef __CUDA_ARCH__
    *reinterpret_cast<u32*>(target) = *reinterpret_cast<const u32*>(source);  // memcpy would go byte by byte.
#else
    std::memcpy(target, source, sizeof(u32));
#endif
}

struct RowMove {
    u32 from, to;
};

/// For each move. The `bytes` of each copy are those of one row.
struct CopyRows {
    static constexpr const char* kName = "copy rows";
    ColumnCopies copies;
    const RowMove* moves;

    SCREE_HD void operator()(u32 i) const {
        const RowMove move = moves[i];
        for (u32 column = 0; column < copies.count; ++column) {
            const auto [source, target, bytes] = copies.list[column];
            for (u64 at = 0; at < bytes; at += sizeof(u32)) {
                copyWord(target + move.to * bytes + at, source + move.from * bytes + at);
            }
        }
    }
};

/// For each of `chunks()` groups. The `bytes` of each copy are those of the whole column.
struct CopyColumns {
    static constexpr const char* kName = "copy columns";
    static constexpr u64 kChunkBytes = 1U << 16U;
    ColumnCopies copies;

    [[nodiscard]] u32 chunks() const {
        u64 longest = 0;
        for (const ColumnCopies::Copy& copy : copies.list) {
            longest = max(longest, copy.bytes);
        }
        return static_cast<u32>((longest + kChunkBytes - 1) / kChunkBytes);
    }

    SCREE_HD void operator()(u32 chunk, Block block) const {
        const u64 begin = chunk * kChunkBytes;
        for (u32 column = 0; column < copies.count; ++column) {
            const ColumnCopies::Copy copy = copies.list[column];
            const u64 bytes = clamp(copy.bytes, begin, begin + kChunkBytes) - begin;
            block.forEach(static_cast<u32>(bytes / sizeof(u32)), [&](u32 word) {
                const u64 at = begin + word * sizeof(u32);
                copyWord(copy.target + at, copy.source + at);
            });
        }
    }
};

}  // namespace scree
