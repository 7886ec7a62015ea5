#pragma once

#include "exec/crew.h"
#include "exec/cuda/cuda_kernels.cuh"

namespace scree {

/// As CpuTeam: the whole grid, or a squad of kBlockSize threads or of its whole block. Each call ends in a barrier, so
/// all of the team's threads must make it. A multiprocessor's squads are in one block, since a barrier across the grid
/// costs more for each block.
class CudaTeam {
public:
    static constexpr u32 kScratchWords = 2;

    /// `lastFound` is null for a squad. For the grid it holds kScratchWords words that start at zero.
    __device__ explicit CudaTeam(u32* lastFound) : lastFound_(lastFound) {}

    [[nodiscard]] __device__ bool isWhole() const { return lastFound_ != nullptr; }
    __device__ void splitIntoSquads(u32 size) {
        lastFound_ = nullptr;
        squadSize_ = size;
    }

    /// A squad that has a whole block gives kBlockSize threads to `first`, unless that has more elements. The others
    /// run `second` meanwhile.
    template <class First, class Second>
    __device__ __forceinline__ void fork(u32 elementsOfFirst, const First& first, const Second& second) {
        const bool splits = !isWhole() && squadSize_ > kBlockSize && elementsOfFirst <= kBlockSize;
        if (splits) {
            squadSize_ = threadIdx.x < kBlockSize ? kBlockSize : blockDim.x - kBlockSize;
        }
        if (!splits || threadIdx.x < kBlockSize) {
            first();
        }
        if (!splits || threadIdx.x >= kBlockSize) {
            second();
        }
        if (splits) {
            squadSize_ = blockDim.x;
            barrier();
        }
    }

    [[nodiscard]] __device__ u32 threadsForEach(u32 elements) const {
        return 1U << (bitWidth(clamp(size() / max(elements, 1U), 1U, Crew::kMostThreads)) - 1);
    }

    template <class Work>
    __device__ __forceinline__ void forEach(Range range, const Work& work) const {
        visit(range, rank(), work);
    }
    template <class Work>
    __device__ __forceinline__ void forEachApart(Range range, const Work& work) const {
        visit(range, laneIndex() * (size() / kWarpSize) + rank() / kWarpSize, work);
    }

    /// If each thread has at most one element, all begin at once, and only `finish` waits for its colour.
    template <class ColourOf, class Begin, class Finish, class Meanwhile = NoWork>
    __device__ __forceinline__ void sweep(Range range, u32 colours, const ColourOf& colourOf, const Begin& begin,
                                          const Finish& finish, const Meanwhile& meanwhile = {}) const {
        if (colours == 0 || range.size() == 0) {
            return meanwhile();
        }
        const bool beginsAtOnce = range.size() <= size();
        SCREE_ROLLED
        for (u32 colour = 0; colour < colours; colour = beginsAtOnce ? colours : colour + 1) {
            SCREE_ROLLED
            for (u32 first = range.begin; first < range.end; first += size()) {
                const u32 i = min(first + rank(), range.end - 1);
                const u32 own = i == first + rank() ? colourOf(i) : kNone;
                const u32 last = beginsAtOnce ? colours - 1 : colour;
                decltype(begin(0)) work{};
                if (own >= colour && own <= last) {
                    work = begin(i);
                }
                if (colour == 0 && first == range.begin) {
                    meanwhile();
                }
                SCREE_ROLLED
                for (u32 due = colour; due <= last; ++due) {
                    if (own == due) {
                        finish(work);
                    }
                    if (first + size() >= range.end) {
                        barrier();
                    }
                }
            }
        }
    }

    template <class Test>
    [[nodiscard]] __device__ __forceinline__ bool any(Range range, const Test& test) {
        bool found = false;
        SCREE_ROLLED
        for (u32 i = range.begin + rank(); i < range.end; i += size()) {
            found = test(i) || found;
        }
        if (!isWhole()) {
            return anyInSquad(found);
        }
        found = __syncthreads_or(found ? 1 : 0) != 0;
        // Alternate calls use different words, so that a fast block cannot overwrite what a slow one has yet to read.
        ++calls_;
        if (found && threadIdx.x == 0) {
            relaxedStore(lastFound_[calls_ % 2], calls_);
        }
        cooperative_groups::this_grid().sync();
        return relaxedLoad(lastFound_[calls_ % 2]) == calls_;
    }

private:
    template <class Work>
    __device__ __forceinline__ void visit(Range range, u32 first, const Work& work) const {
        if (range.size() == 0) {
            return;
        }
        SCREE_ROLLED
        for (u32 i = range.begin + first; i < range.end; i += size()) {
            work(i);
        }
        barrier();
    }

    /// A squad of more than kBlockSize threads ends with its block.
    [[nodiscard]] __device__ u32 firstOfSquad() const {
        return squadSize_ > kBlockSize ? blockDim.x - squadSize_ : threadIdx.x / kBlockSize * kBlockSize;
    }

    /// A barrier of the squad's own. Number 0 is the block's.
    __device__ bool anyInSquad(bool value) const {
        u32 result = value ? 1 : 0;
        __syncwarp();
        asm volatile("{ .reg .pred p; setp.ne.u32 p, %0, 0; bar.red.or.pred p, %1, %2, p; selp.u32 %0, 1, 0, p; }"
                     : "+r"(result)
                     : "r"(squadSize_ == blockDim.x ? 0 : 1 + firstOfSquad() / kBlockSize), "r"(squadSize_)
                     : "memory");
        return result != 0;
    }
    __device__ void barrier() const { isWhole() ? cooperative_groups::this_grid().sync() : void(anyInSquad(false)); }
    /// Consecutive warps go to different blocks, so that a short range uses every multiprocessor.
    [[nodiscard]] __device__ u32 rank() const {
        return isWhole() ? (threadIdx.x / kWarpSize * gridDim.x + blockIdx.x) * kWarpSize + threadIdx.x % kWarpSize
                         : threadIdx.x - firstOfSquad();
    }
    [[nodiscard]] __device__ u32 size() const { return isWhole() ? gridDim.x * blockDim.x : squadSize_; }

    u32* lastFound_;
    u32 squadSize_ = kBlockSize;
    u32 calls_ = 0;
};

/// Calls `visit(group, team)` for the large groups with the whole grid, and then for the small ones with the squads of
/// its first `blocks`. One loop serves both kinds of group, so that the stage is compiled once.
template <class Visit>
__device__ __forceinline__ void visitGroups(Count large, Count small, u32 blocks, u32* lastFound, const Visit& visit) {
    if (large.get() > 0) {
        if (blockIdx.x == 0 && threadIdx.x < CudaTeam::kScratchWords) {
            lastFound[threadIdx.x] = 0;
        }
        cooperative_groups::this_grid().sync();
    }
    CudaTeam team(lastFound);
    for (u32 group = 0;; group += team.isWhole() ? 1 : blocks * (blockDim.x / kBlockSize)) {
        if (team.isWhole() && group == large.get()) {
            const bool hasBlockForEach = small.get() <= blocks;
            team.splitIntoSquads(hasBlockForEach ? blockDim.x : kBlockSize);
            group = (hasBlockForEach ? 0 : threadIdx.x / kBlockSize * blocks) + blockIdx.x;
        }
        if (!team.isWhole() && group >= small.get()) {
            return;
        }
        visit(group, team);
    }
}

/// Cooperative.
template <class Stage>
__global__ void __launch_bounds__(kMinBlocks<Stage>* kBlockSize, 1)
    teamKernel(u64* stamp, Count large, Count small, u32* lastFound, const __grid_constant__ Stage stage) {
    stampTime(stamp);
    visitGroups(large, small, gridDim.x, lastFound, stage);
}

}  // namespace scree
