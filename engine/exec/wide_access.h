#pragma once

// Loads and stores of records in 16-byte words. Left to itself, nvcc moves a record that holds vectors one float at a
// time, which takes four times the requests and bounds a stage that gathers.

#include <array>
#include <cstring>

#include "exec/portable.h"

namespace scree {

template <class T>
concept WideRecord = sizeof(T) % 16 == 0 && alignof(T) == 16;

/// Starts to fetch a line into the cache.
SCREE_HD void prefetch(const void* address) {
#ifdef __CUDA_ARCH__
    asm volatile("prefetch.global.L2 [%0];" : : "l"(__cvta_generic_to_global(address)));
#else
    __builtin_prefetch(address);
#endif
}

template <WideRecord T>
SCREE_HD T loadWide(const T& stored) {
#ifdef __CUDA_ARCH__
    std::array<uint4, sizeof(T) / 16> words;
    SCREE_UNROLL
    for (u32 i = 0; i < words.size(); ++i) {
        words[i] = reinterpret_cast<const uint4*>(&stored)[i];
    }
    T record;
    std::memcpy(&record, &words, sizeof(T));
    return record;
#else
    return stored;
#endif
}

/// One word of a record, by a number that need not be a constant.
template <WideRecord Word, WideRecord T>
SCREE_HD Word loadWord(const T& stored, u32 index) {
#ifdef __CUDA_ARCH__
    return loadWide(reinterpret_cast<const Word*>(&stored)[index]);
#else
    Word word;
    std::memcpy(&word, reinterpret_cast<const char*>(&stored) + index * sizeof(Word), sizeof(Word));
    return word;
#endif
}

/// The record must be the same as what is stored outside the bytes from `kBegin` to `kEnd`, which may be left alone.
template <std::size_t kBegin = 0, std::size_t kEnd = ~std::size_t{0}, WideRecord T>
SCREE_HD void storeWide(T& stored, const T& record) {
#ifdef __CUDA_ARCH__
    std::array<uint4, sizeof(T) / 16> words;
    std::memcpy(&words, &record, sizeof(T));
    SCREE_UNROLL
    for (u32 i = kBegin / 16; i < words.size() && 16 * i < kEnd; ++i) {
        reinterpret_cast<uint4*>(&stored)[i] = words[i];
    }
#else
    stored = record;
#endif
}

template <WideRecord Word, WideRecord T>
SCREE_HD void storeWord(T& stored, u32 index, const Word& word) {
#ifdef __CUDA_ARCH__
    storeWide(reinterpret_cast<Word*>(&stored)[index], word);
#else
    std::memcpy(reinterpret_cast<char*>(&stored) + index * sizeof(Word), &word, sizeof(Word));
#endif
}

}  // namespace scree
