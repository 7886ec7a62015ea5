#pragma once

// Runs a whole task in one kernel. While a step fills the device, each kernel of another stream waits for one of the
// step's to end, so a chain of short ones takes as long as the step does.

#include "exec/cuda/cuda_sort.cuh"

namespace scree {

/// The executor within that kernel. All threads make each call, which ends in a barrier across the grid.
class FusedExecutor {
public:
    __device__ explicit FusedExecutor(u32* gridScratch) : gridScratch_(gridScratch) {}

    template <class Stage>
    __device__ void forEach(u32 count, const Stage& stage) const {
        // Consecutive warps go to different blocks, since the slow elements of a list often lie together.
        const u32 warp = threadIdx.x / kWarpSize * gridDim.x + blockIdx.x;
        SCREE_ROLLED
        for (u32 i = warp * kWarpSize + laneIndex(); i < count; i += gridDim.x * kWideBlockSize) {
            stage(i);
        }
        cooperative_groups::this_grid().sync();
    }

    template <class Keys>
    __device__ void sort(const SortJob<Keys>& job) const {
        sortInGrid(job, gridScratch_);
        cooperative_groups::this_grid().sync();
    }

private:
    u32* gridScratch_;
};

/// Cooperative.
template <class Task>
__global__ void __launch_bounds__(kWideBlockSize, 1)
    fusedKernel(u64* stamp, u32* gridScratch, const __grid_constant__ Task task) {
    stampTime(stamp);
    FusedExecutor executor(gridScratch);
    task(executor);
}

}  // namespace scree
