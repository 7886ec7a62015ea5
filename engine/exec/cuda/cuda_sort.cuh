#pragma once

#include <algorithm>
#include <array>
#include <cub/block/block_scan.cuh>

#include "exec/cuda/cuda_sample_sort.cuh"

namespace scree {

/// One block's part in a counting sort. It owns a contiguous run of the items, which keeps the sort stable, and takes
/// that a tile at a time. A tile is first sorted in shared memory, since the cache is slow to write single items.
template <class Keys>
class BlockSorter {
public:
    using Item = typename Keys::Item;
    static constexpr u32 kWarps = kWideBlockSize / kWarpSize;
    static constexpr u32 kMostRows = sizeof(Item) <= 8 ? 4 : 2;  ///< The items of a tile for each thread.
    static constexpr u32 kTalliesInFlight = 6;
    using Scan = cub::BlockScan<u32, kWideBlockSize, cub::BLOCK_SCAN_WARP_SCANS>;

    struct Shared {
        Item tile[kMostRows * kWideBlockSize];
        std::uint8_t digits[kMostRows * kWideBlockSize];
        std::uint16_t inEarlierWarps[kWarps][kMaxDigits];
        u32 tileStart[kMaxDigits + 1];
        u32 counts[kMaxDigits];
        u32 next[kMaxDigits];  ///< Where the block's next item of each digit goes in the target.
        typename Scan::TempStorage scan;
    };

    __device__ BlockSorter(const SortJob<Keys>& job, Shared& shared, u32* blockTallies)
        : job_(job), keys_(job.keys), plan_(job.keys.bits()), shared_(shared), blockTallies_(blockTallies) {
        const u32 size = job.count.get();
        const u32 rows = max((size + gridDim.x * kWideBlockSize - 1) / (gridDim.x * kWideBlockSize), 1U);
        const u32 run = rows * kWideBlockSize;
        rows_ = min(rows, kMostRows);
        blocks_ = (size + run - 1) / run;
        begin_ = min(blockIdx.x * run, size);
        end_ = min(begin_ + run, size);
    }

    __device__ void sort() {
        if (blocks_ <= 1 && blockIdx.x >= blocks_) {
            return;
        }
        for (u32 pass = 0; pass < plan_.passes; ++pass) {
            const SortPass<Keys> ends(job_, plan_, pass);
            if (pass > 0) {
                meet();
            }
            if (blockIdx.x >= blocks_) {
                meet();
            }
            SCREE_ROLLED
            for (u32 first = begin_; first < end_; first += rows_ * kWideBlockSize) {
                sortTile(ends, pass, first);
                if (first == begin_) {
                    tally(ends, pass);
                    meet();
                    locate();
                }
                writeTile(ends, min(end_ - first, rows_ * kWideBlockSize));
            }
        }
    }

private:
    __device__ static u32 warp() { return threadIdx.x / kWarpSize; }
    __device__ static u32 lane() { return threadIdx.x % kWarpSize; }

    __device__ void meet() const {
        if (blocks_ == 1) {
            __syncthreads();
        } else {
            cooperative_groups::this_grid().sync();
        }
    }

    /// Each warp has a contiguous part of the tile.
    __device__ void sortTile(const SortPass<Keys>& ends, u32 pass, u32 first) {
        const u32 own = first + warp() * rows_ * kWarpSize + lane();
        Item items[kMostRows];
        u32 digits[kMostRows];
        u32 ranks[kMostRows];
        SCREE_UNROLL
        for (u32 row = 0; row < kMostRows; ++row) {
            items[row] = ends.read(keys_, min(own + min(row, rows_ - 1) * kWarpSize, end_ - 1));
        }
        std::uint16_t* counts = shared_.inEarlierWarps[warp()];
        for (u32 digit = lane(); digit < kMaxDigits; digit += kWarpSize) {
            counts[digit] = 0;
        }
        SCREE_UNROLL
        for (u32 row = 0; row < kMostRows; ++row) {
            const u32 digit = plan_.digit(keys_.key(items[row]), pass);
            digits[row] = row < rows_ && own + row * kWarpSize < end_ ? digit : kMaxDigits;
        }
        SCREE_UNROLL
        for (u32 row = 0; row < kMostRows; ++row) {
            ranks[row] = row < rows_ ? countInWarp(counts, digits[row]) : 0;
        }
        __syncthreads();
        findTileStarts();
        SCREE_UNROLL
        for (u32 row = 0; row < kMostRows; ++row) {
            if (const u32 digit = digits[row]; digit < kMaxDigits) {
                const u32 place = shared_.tileStart[digit] + counts[digit] + ranks[row];
                shared_.tile[place] = items[row];
                shared_.digits[place] = static_cast<std::uint8_t>(digit);
            }
        }
        __syncthreads();
    }

    /// Adds a row of the warp to its counts, and returns the earlier items of the warp that have the lane's digit. A
    /// lane without an item has the digit kMaxDigits.
    __device__ static u32 countInWarp(std::uint16_t* counts, u32 digit) {
        __syncwarp();
        const u32 peers = __match_any_sync(kAllLanes, digit);
        const u32 rank = __popc(peers & ((1U << lane()) - 1));
        const u32 before = digit < kMaxDigits ? counts[digit] : 0;
        __syncwarp();
        if (digit < kMaxDigits && rank == 0) {
            counts[digit] = static_cast<std::uint16_t>(before + __popc(peers));
        }
        return before + rank;
    }

    /// From the warps' own counts.
    __device__ void findTileStarts() {
        u32 sum = 0;
        if (threadIdx.x < kMaxDigits) {
            SCREE_UNROLL
            for (u32 w = 0; w < kWarps; ++w) {
                const u32 count = shared_.inEarlierWarps[w][threadIdx.x];
                shared_.inEarlierWarps[w][threadIdx.x] = static_cast<std::uint16_t>(sum);
                sum += count;
            }
        }
        Scan(shared_.scan).ExclusiveSum(sum, sum);
        if (threadIdx.x <= kMaxDigits) {
            shared_.tileStart[threadIdx.x] = sum;
        }
        __syncthreads();
    }

    [[nodiscard]] __device__ u32 countInTile(u32 digit) const {
        return shared_.tileStart[digit + 1] - shared_.tileStart[digit];
    }

    /// After the first tile: publishes the block's count of each digit.
    __device__ void tally(const SortPass<Keys>& ends, u32 pass) {
        if (threadIdx.x < kMaxDigits) {
            shared_.counts[threadIdx.x] = countInTile(threadIdx.x);
        }
        __syncthreads();
        for (u32 first = begin_ + rows_ * kWideBlockSize; first < end_; first += kMostRows * kWideBlockSize) {
            u32 digits[kMostRows];
            SCREE_UNROLL
            for (u32 row = 0; row < kMostRows; ++row) {
                const Item item = ends.read(keys_, min(first + row * kWideBlockSize + threadIdx.x, end_ - 1));
                digits[row] = plan_.digit(keys_.key(item), pass);
            }
            SCREE_UNROLL
            for (u32 row = 0; row < kMostRows; ++row) {
                if (first + row * kWideBlockSize + threadIdx.x < end_) {
                    atomicAdd(&shared_.counts[digits[row]], 1U);
                }
            }
        }
        __syncthreads();
        if (threadIdx.x < kMaxDigits) {
            blockTallies_[blockIdx.x * kMaxDigits + threadIdx.x] = shared_.counts[threadIdx.x];
            shared_.counts[threadIdx.x] = shared_.next[threadIdx.x] = 0;
        }
    }

    /// Finds where this block's items of each digit start in the target.
    __device__ void locate() {
        constexpr u32 kQuads = kMaxDigits / 4;
        constexpr u32 kRowsAtOnce = kWideBlockSize / kQuads;
        const u32 firstDigit = threadIdx.x % kQuads * 4;
        std::array<u32, 4> all{};
        std::array<u32, 4> earlier{};
        for (u32 first = threadIdx.x / kQuads; first < blocks_ && firstDigit >> plan_.digitBits == 0;
             first += kTalliesInFlight * kRowsAtOnce) {
            SCREE_UNROLL
            for (u32 i = 0; i < kTalliesInFlight; ++i) {
                // Without a branch, the loads do not wait for each other.
                const u32 block = first + i * kRowsAtOnce;
                const uint4 quad =
                    *reinterpret_cast<const uint4*>(blockTallies_ + min(block, blocks_ - 1) * kMaxDigits + firstDigit);
                const std::array counts{quad.x, quad.y, quad.z, quad.w};
                SCREE_UNROLL
                for (u32 k = 0; k < 4; ++k) {
                    all[k] += block < blocks_ ? counts[k] : 0;
                    earlier[k] += block < blockIdx.x ? counts[k] : 0;
                }
            }
        }
        SCREE_UNROLL
        for (u32 k = 0; k < 4; ++k) {
            if (all[k] > 0) {
                atomicAdd(&shared_.counts[firstDigit + k], all[k]);
                atomicAdd(&shared_.next[firstDigit + k], earlier[k]);
            }
        }
        __syncthreads();
        u32 lowerDigits = 0;
        Scan(shared_.scan).ExclusiveSum(threadIdx.x < kMaxDigits ? shared_.counts[threadIdx.x] : 0, lowerDigits);
        if (threadIdx.x < kMaxDigits) {
            shared_.next[threadIdx.x] += lowerDigits;
        }
        __syncthreads();
    }

    __device__ void writeTile(const SortPass<Keys>& ends, u32 size) {
        for (u32 i = threadIdx.x; i < size; i += kWideBlockSize) {
            const u32 digit = shared_.digits[i];
            ends.target[shared_.next[digit] + (i - shared_.tileStart[digit])] = shared_.tile[i];
        }
        __syncthreads();
        if (threadIdx.x < kMaxDigits) {
            shared_.next[threadIdx.x] += countInTile(threadIdx.x);
        }
    }

    const SortJob<Keys>& job_;
    const Keys& keys_;
    SortPlan plan_;
    Shared& shared_;
    u32* blockTallies_;
    u32 rows_, blocks_, begin_, end_;
};

/// All passes, as many as the keys turn out to need. All threads of a cooperative launch of wide blocks call it.
template <class Keys>
__device__ __forceinline__ void sortInGrid(const SortJob<Keys>& job, u32* blockTallies) {
    using ByDigits = typename BlockSorter<Keys>::Shared;
    using BySamples = typename SampleSorter<Keys>::Shared;
    __shared__ uint4 shared[(std::max(sizeof(ByDigits), sizeof(BySamples)) + sizeof(uint4) - 1) / sizeof(uint4)];
    if (SampleSorter<Keys>::suits(job)) {
        SampleSorter<Keys>(job, *reinterpret_cast<BySamples*>(shared)).sort();
    } else {
        BlockSorter<Keys>(job, *reinterpret_cast<ByDigits*>(shared), blockTallies).sort();
    }
}

template <class Keys>
__global__ void __launch_bounds__(kWideBlockSize, 1)
    sortKernel(u64* stamp, u32* blockTallies, const __grid_constant__ SortJob<Keys> job) {
    stampTime(stamp);
    sortInGrid(job, blockTallies);
}

}  // namespace scree
