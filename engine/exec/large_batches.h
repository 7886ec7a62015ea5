#pragma once

// Work on the host for edits of up to millions of items.

#include <algorithm>
#include <vector>

#include "exec/cpu/cpu_threads.h"
#include "platform/system.h"

namespace scree {

/// Covers [0, count) with calls of `work`, which must not throw. Only a large batch repays starting the threads.
/// `threads` is as WorldDef::threads.
inline void splitBatch(std::size_t count, u32 threads, const CpuThreads::Work& work) {
    constexpr u32 kGrain = 4096;
    if (count < std::size_t{16} * kGrain) {
        work(0, static_cast<u32>(count));
    } else {
        CpuThreads(threads).split(0, static_cast<u32>(count), kGrain, work);
    }
}

/// Reserves room in a vector that may take hundreds of megabytes. One thread's faults of small pages would take most of
/// the time that filling it does, so all threads fault huge ones in beforehand.
template <class T>
void reserveLarge(std::vector<T>& items, std::size_t size, u32 threads) {
    constexpr std::size_t kBytesInPiece = 1024;
    if (size <= items.capacity()) {
        return;
    }
    items.reserve(std::max(size, 2 * items.size()));
    auto* unused = reinterpret_cast<std::byte*>(items.data() + items.size());
    const std::size_t bytes = (size - items.size()) * sizeof(T);
    preferHugePages(unused, bytes);
    splitBatch(bytes / kBytesInPiece, threads, [&](u32 begin, u32 end) {
        for (u32 piece = begin; piece < end; ++piece) {
            unused[piece * kBytesInPiece] = {};
        }
    });
}

}  // namespace scree
