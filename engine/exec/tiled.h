#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "exec/portable.h"

namespace scree {

/// Elements in a tile. A Tiled buffer's capacity must be a multiple of this.
inline constexpr u32 kTileSize = 32;

/// Whether the GPU's caches should keep a record. One that passes through would push out what is read again sooner.
enum class Caching { Kept, Streamed };

/// An array of records laid out for its reader. On the GPU the 16-byte words of a warp's records are interleaved, so
/// that every access is coalesced; on the CPU each record is contiguous.
template <class T>
struct Tiled {
    static_assert(sizeof(T) % 16 == 0 && alignof(T) == 16);
    T* records = nullptr;

#ifdef __CUDA_ARCH__
    static constexpr u32 kWords = sizeof(T) / 16;

    [[nodiscard]] __device__ uint4* firstWord(u32 index) const {
        return reinterpret_cast<uint4*>(records + (index & ~(kTileSize - 1))) + index % kTileSize;
    }
#endif

    template <Caching kCaching = Caching::Kept>
    [[nodiscard]] SCREE_HD T load(u32 index) const {
#ifdef __CUDA_ARCH__
        std::array<uint4, kWords> words;
        SCREE_UNROLL
        for (u32 w = 0; w < kWords; ++w) {
            const uint4* word = firstWord(index) + w * kTileSize;
            words[w] = kCaching == Caching::Streamed ? __ldcs(word) : *word;
        }
        T record;
        std::memcpy(&record, &words, sizeof(T));
        return record;
#else
        return records[index];
#endif
    }

    template <Caching kCaching = Caching::Kept>
    SCREE_HD void store(u32 index, const T& record) const {
#ifdef __CUDA_ARCH__
        std::array<uint4, kWords> words;
        std::memcpy(&words, &record, sizeof(T));
        SCREE_UNROLL
        for (u32 w = 0; w < kWords; ++w) {
            uint4* word = firstWord(index) + w * kTileSize;
            kCaching == Caching::Streamed ? __stcs(word, words[w]) : void(*word = words[w]);
        }
#else
        records[index] = record;
#endif
    }
};

}  // namespace scree
