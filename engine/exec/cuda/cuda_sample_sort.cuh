#pragma once

#include "exec/cuda/cuda_kernels.cuh"
#include "exec/sort_job.h"

namespace scree {

/// The items that a block of a sample sort should have on average.
inline constexpr u32 kItemsOfSampleBlock = 160;

/// One block's part in the sort of a short list, for which a counting sort would spend its time at barriers across the
/// grid. This needs none. All blocks sort the same sample, and each takes the keys between two of its quantiles. A
/// block then reads the whole list, counts the keys below its own, and sorts those by itself.
template <class Keys>
class SampleSorter {
public:
    /// A block sorts at most this many words, one for each thread.
    static constexpr u32 kMostHeld = 512;

    struct Shared {
        u64 words[kMostHeld];
        u64 exchanged[2][kMostHeld];
        u32 held, below;
    };

    /// Every block reads every item, so a long list is quicker by digits, and sooner the fewer those are.
    __device__ static bool suits(const SortJob<Keys>& job) {
        constexpr u32 kItemsPerPass = 8192;
        const u32 bits = job.keys.bits();
        const u32 passes = SortPlan(bits).passes;
        const u32 most = min((passes - 1) * kItemsPerPass, max(gridDim.x * kItemsOfSampleBlock, kMostHeld));
        return passes > 1 && bits + kIndexBits < 64 && job.count.get() <= min(most, 1U << kIndexBits);
    }

    __device__ SampleSorter(const SortJob<Keys>& job, Shared& shared)
        : job_(job), shared_(shared), size_(job.count.get()) {}

    __device__ void sort() const {
        const u32 blocks = size_ <= kMostHeld ? 1 : min(size_ / kLeastOfBlock, gridDim.x);
        if (blockIdx.x >= blocks || size_ == 0) {
            return;
        }
        u64 low = 0;
        u64 high = kAbove;
        if (blocks > 1) {
            // The places are scattered, since a list may well repeat itself at a regular stride.
            const u32 i = threadIdx.x % kMostHeld;
            share(sorted(wordAt((i * size_ + scramble(i) % size_) / kMostHeld), kMostHeld));
            low = blockIdx.x == 0 ? low : shared_.words[blockIdx.x * kMostHeld / blocks];
            high = blockIdx.x + 1 == blocks ? high : shared_.words[(blockIdx.x + 1) * kMostHeld / blocks];
        }
        // If an unlucky sample leaves the block more than it can hold, it takes those in parts.
        for (u64 end = high; low < high;) {
            const u32 found = collect(low, end);
            const u32 held = min(found, kMostHeld);
            const u64 word = sorted(threadIdx.x < held ? shared_.words[threadIdx.x] : kAbove, held);
            if (found > held) {
                share(word);
                end = shared_.words[kMostHeld / 2];
                continue;
            }
            if (threadIdx.x < held) {
                job_.output[shared_.below + threadIdx.x] = job_.keys.input(word % (1U << kIndexBits));
            }
            low = end;
            end = high;
        }
    }

private:
    static constexpr u32 kIndexBits = 16;
    static constexpr u32 kLeastOfBlock = 64;
    static constexpr u32 kLoadsInFlight = 8;
    static constexpr u64 kAbove = ~u64{0};

    /// With the index below the key, no two words are equal, and the sort is stable.
    [[nodiscard]] __device__ u64 wordAt(u32 index) const {
        return job_.keys.key(job_.keys.input(index)) << kIndexBits | index;
    }

    __device__ void share(u64 word) const {
        if (threadIdx.x < kMostHeld) {
            shared_.words[threadIdx.x] = word;
        }
        __syncthreads();
    }

    /// Holds the words from `low` up to, but without, `end`, and returns how many there are.
    [[nodiscard]] __device__ u32 collect(u64 low, u64 end) const {
        __syncthreads();
        if (threadIdx.x == 0) {
            shared_.held = shared_.below = 0;
        }
        __syncthreads();
        u32 below = 0;
        for (u32 first = 0; first < size_; first += kLoadsInFlight * kWideBlockSize) {
            u64 words[kLoadsInFlight];
            SCREE_UNROLL
            for (u32 row = 0; row < kLoadsInFlight; ++row) {
                const u32 index = first + row * kWideBlockSize + threadIdx.x;
                words[row] = wordAt(min(index, size_ - 1)) | (index < size_ ? 0 : kAbove);
            }
            SCREE_UNROLL
            for (const u64 word : words) {
                below += __popc(__ballot_sync(kAllLanes, word < low));
                if (word >= low && word < end) {
                    if (const u32 place = atomicAdd(&shared_.held, 1U); place < kMostHeld) {
                        shared_.words[place] = word;
                    }
                }
            }
        }
        if (laneIndex() == 0) {
            atomicAdd(&shared_.below, below);
        }
        __syncthreads();
        return shared_.held;
    }

    /// Batcher's bitonic sort of the first `count` threads' words. The others' must be kAbove. CUB's sorts take their
    /// length at compile time, and so would always do the most work.
    [[nodiscard]] __device__ u64 sorted(u64 word, u32 count) const {
        const u32 i = threadIdx.x;
        const u32 padded = max(1U << bitWidth(max(count, 1U) - 1), kWarpSize);
        const auto keep = [&](u64 other, u32 run, u32 stride) {
            word = (other < word) == (((i & run) == 0) == ((i & stride) == 0)) ? other : word;
        };
        u32 side = 0;
        SCREE_ROLLED
        for (u32 run = 2; run <= padded; run *= 2) {
            SCREE_ROLLED
            for (u32 stride = run / 2; stride >= kWarpSize; stride /= 2, side = 1 - side) {
                if (i < padded) {
                    shared_.exchanged[side][i] = word;
                }
                __syncthreads();
                if (i < padded) {
                    keep(shared_.exchanged[side][i ^ stride], run, stride);
                }
            }
            SCREE_UNROLL
            for (u32 stride = kWarpSize / 2; stride > 0; stride /= 2) {
                if (i < padded && stride < run) {
                    keep(__shfl_xor_sync(kAllLanes, word, stride), run, stride);
                }
            }
        }
        return word;
    }

    const SortJob<Keys>& job_;
    Shared& shared_;
    u32 size_;
};

}  // namespace scree
