#pragma once

#include <array>
#include <cub/block/block_scan.cuh>

#include "exec/cuda/cuda_kernels.cuh"
#include "exec/sort_job.h"

namespace scree {

/// One block's part in a counting sort. Each warp owns a contiguous run of the items, which keeps the sort stable.
template <class Keys>
class BlockSorter {
public:
    static constexpr u32 kWarps = kWideBlockSize / kWarpSize;
    static constexpr u32 kBatch = 4;  ///< Loads in flight for each thread.
    static constexpr u32 kTalliesInFlight = 6;
    using Scan = cub::BlockScan<u32, kWideBlockSize, cub::BLOCK_SCAN_WARP_SCANS>;
    using Item = typename Keys::Item;

    struct Shared {
        u32 places[kWarps][kMaxDigits];
        u32 inAllBlocks[kMaxDigits];
        u32 blockStart[kMaxDigits];
        typename Scan::TempStorage scan;
    };

    __device__ BlockSorter(const SortJob<Keys>& job, Shared& shared, u32* blockTallies)
        : job_(job), keys_(job.keys), plan_(job.keys.bits()), shared_(shared), blockTallies_(blockTallies) {
        const u32 size = job.count.get();
        const u32 run = max(((size + gridDim.x * kWarps - 1) / (gridDim.x * kWarps) + kWarpSize - 1) & ~(kWarpSize - 1),
                            2 * kWarpSize);
        blocks_ = (size + run * kWarps - 1) / (run * kWarps);
        begin_ = min((blockIdx.x * kWarps + warp()) * run, size);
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
            if (blockIdx.x < blocks_) {
                tally(ends, pass);
            }
            meet();
            if (blockIdx.x < blocks_) {
                locate();
                scatter(ends, pass);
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

    /// Calls `visit(item, digit)` with the whole warp, a row at a time. Past the end the digit is kMaxDigits.
    template <class Visit>
    __device__ void forRows(const SortPass<Keys>& ends, u32 pass, const Visit& visit) const {
        for (u32 first = begin_; first < end_; first += kBatch * kWarpSize) {
            Item items[kBatch];
            u32 digits[kBatch];
            SCREE_UNROLL
            for (u32 row = 0; row < kBatch; ++row) {
                items[row] = ends.read(keys_, min(first + row * kWarpSize + lane(), end_ - 1));
            }
            SCREE_UNROLL
            for (u32 row = 0; row < kBatch; ++row) {
                const u32 digit = plan_.digit(keys_.key(items[row]), pass);
                digits[row] = first + row * kWarpSize + lane() < end_ ? digit : kMaxDigits;
            }
            SCREE_UNROLL
            for (u32 row = 0; row < kBatch; ++row) {
                if (first + row * kWarpSize < end_) {
                    visit(items[row], digits[row]);
                }
            }
        }
    }

    /// Leaves in `places` each digit's count in the block's earlier warps, and publishes the block's totals.
    __device__ void tally(const SortPass<Keys>& ends, u32 pass) {
        for (u32 digit = lane(); digit < kMaxDigits; digit += kWarpSize) {
            shared_.places[warp()][digit] = 0;
        }
        __syncwarp();
        forRows(ends, pass, [&](Item, u32 digit) {
            if (digit < kMaxDigits) {
                atomicAdd(&shared_.places[warp()][digit], 1U);
            }
        });
        __syncthreads();
        if (threadIdx.x < kMaxDigits) {
            u32 sum = 0;
            SCREE_UNROLL
            for (u32 w = 0; w < kWarps; ++w) {
                const u32 count = shared_.places[w][threadIdx.x];
                shared_.places[w][threadIdx.x] = sum;
                sum += count;
            }
            blockTallies_[blockIdx.x * kMaxDigits + threadIdx.x] = sum;
            shared_.inAllBlocks[threadIdx.x] = shared_.blockStart[threadIdx.x] = 0;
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
                atomicAdd(&shared_.inAllBlocks[firstDigit + k], all[k]);
                atomicAdd(&shared_.blockStart[firstDigit + k], earlier[k]);
            }
        }
        __syncthreads();
        u32 lowerDigits = 0;
        Scan(shared_.scan).ExclusiveSum(threadIdx.x < kMaxDigits ? shared_.inAllBlocks[threadIdx.x] : 0, lowerDigits);
        if (threadIdx.x < kMaxDigits) {
            shared_.blockStart[threadIdx.x] += lowerDigits;
        }
        __syncthreads();
    }

    __device__ void scatter(const SortPass<Keys>& ends, u32 pass) {
        forRows(ends, pass, [&](Item item, u32 digit) {
            const u32 peers = __match_any_sync(kAllLanes, digit);
            const u32 rank = __popc(peers & ((1U << lane()) - 1));
            const u32 taken = digit < kMaxDigits ? shared_.places[warp()][digit] : 0;
            __syncwarp();
            if (digit < kMaxDigits) {
                ends.target[shared_.blockStart[digit] + taken + rank] = item;
                if (rank == 0) {
                    shared_.places[warp()][digit] = taken + __popc(peers);
                }
            }
            __syncwarp();
        });
    }

    const SortJob<Keys>& job_;
    const Keys& keys_;
    SortPlan plan_;
    Shared& shared_;
    u32* blockTallies_;
    u32 blocks_, begin_, end_;
};

/// Cooperative: all passes in one launch, as many as the keys turn out to need.
template <class Keys>
__global__ void __launch_bounds__(kWideBlockSize, 1)
    sortKernel(u64* stamp, u32* blockTallies, const __grid_constant__ SortJob<Keys> job) {
    stampTime(stamp);
    __shared__ typename BlockSorter<Keys>::Shared shared;
    BlockSorter<Keys>(job, shared, blockTallies).sort();
}

}  // namespace scree
