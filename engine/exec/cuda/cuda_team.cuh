#pragma once

#include "exec/cuda/cuda_kernels.cuh"

namespace scree {

/// As CpuTeam: the whole grid, or a squad of kBlockSize threads. Each call ends in a barrier, so all of the team's
/// threads must make it. A multiprocessor's squads are in one block, since a barrier across the grid costs more for
/// each block.
class CudaTeam {
public:
    /// `lastFound` is null for a squad. For the grid it holds two words that start at zero.
    __device__ explicit CudaTeam(u32* lastFound) : lastFound_(lastFound) {}

    [[nodiscard]] __device__ bool isWhole() const { return lastFound_ != nullptr; }
    __device__ void splitIntoSquads() { lastFound_ = nullptr; }

    template <class Work>
    __device__ __forceinline__ void forEach(Range range, const Work& work) const {
        if (range.size() == 0) {
            return;
        }
        SCREE_ROLLED
        for (u32 i = range.begin + rank(); i < range.end; i += size()) {
            work(i);
        }
        barrier();
    }

    /// If each thread has at most one element, all begin at once, and only `finish` waits for its colour.
    template <class ColourOf, class Begin, class Finish>
    __device__ __forceinline__ void sweep(Range range, u32 colours, const ColourOf& colourOf, const Begin& begin,
                                          const Finish& finish) const {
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
    /// A barrier of the squad's own. Number 0 is the block's.
    __device__ static bool anyInSquad(bool value) {
        u32 result = value ? 1 : 0;
        __syncwarp();
        asm volatile("{ .reg .pred p; setp.ne.u32 p, %0, 0; bar.red.or.pred p, %1, %2, p; selp.u32 %0, 1, 0, p; }"
                     : "+r"(result)
                     : "r"(1 + threadIdx.x / kBlockSize), "n"(kBlockSize)
                     : "memory");
        return result != 0;
    }
    __device__ void barrier() const { isWhole() ? cooperative_groups::this_grid().sync() : void(anyInSquad(false)); }
    /// Consecutive warps go to different blocks, so that a short range uses every multiprocessor.
    [[nodiscard]] __device__ u32 rank() const {
        return isWhole() ? (threadIdx.x / kWarpSize * gridDim.x + blockIdx.x) * kWarpSize + threadIdx.x % kWarpSize
                         : threadIdx.x % kBlockSize;
    }
    [[nodiscard]] __device__ u32 size() const { return isWhole() ? gridDim.x * blockDim.x : kBlockSize; }

    u32* lastFound_;
    u32 calls_ = 0;
};

/// Cooperative. One loop serves both kinds of group, so that the stage is compiled once.
template <class Stage>
__global__ void __launch_bounds__(kMinBlocks<Stage>* kBlockSize, 1)
    teamKernel(u64* stamp, Count large, Count small, u32* lastFound, const __grid_constant__ Stage stage) {
    stampTime(stamp);
    if (large.get() > 0) {
        if (blockIdx.x == 0 && threadIdx.x < 2) {
            lastFound[threadIdx.x] = 0;
        }
        cooperative_groups::this_grid().sync();
    }
    CudaTeam team(lastFound);
    for (u32 group = 0;; group += team.isWhole() ? 1 : gridDim.x * (blockDim.x / kBlockSize)) {
        if (team.isWhole() && group == large.get()) {
            team.splitIntoSquads();
            group = threadIdx.x / kBlockSize * gridDim.x + blockIdx.x;
        }
        if (!team.isWhole() && group >= small.get()) {
            return;
        }
        stage(group, team);
    }
}

}  // namespace scree
