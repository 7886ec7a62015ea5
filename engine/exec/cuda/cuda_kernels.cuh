#pragma once

// The loops that run stages on the GPU. Each reads its count on the device, so one graph serves every step.

#include <cooperative_groups.h>

#include "exec/block.h"
#include "exec/control_flow.h"
#include "exec/list.h"
#include "exec/math.h"

namespace scree {

inline constexpr u32 kWarpSize = 32;
inline constexpr u32 kAllLanes = ~0U;
inline constexpr u32 kBlockSize = 128;
/// For kernels with barriers across the grid, which are cheaper among few large blocks.
inline constexpr u32 kWideBlockSize = 768;

/// The blocks that must fit on a multiprocessor. Without this bound the compiler spills registers to fit more. A stage
/// that needs many registers declares a lower one.
template <class Stage>
inline constexpr u32 kMinBlocks = 3;
template <class Stage>
requires requires {
    Stage::kMinBlocks;
}
inline constexpr u32 kMinBlocks<Stage> = Stage::kMinBlocks;

/// Notes the device's time, in nanoseconds, at the start of a kernel.
__device__ inline void stampTime(u64* stamp) {
    if (stamp != nullptr && blockIdx.x == 0 && threadIdx.x == 0) {
        u64 now = 0;
        asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
        *stamp = now;
    }
}

__device__ inline u32 sizeOf(Count count) {
    return count.get();
}
__device__ inline u32 sizeOf(u32 count) {
    return count;
}

template <class Stage>
__global__ void onceKernel(u64* stamp, const __grid_constant__ Stage stage) {
    stampTime(stamp);
    stage();
}

template <class Stage, class Size>
__global__ void __launch_bounds__(kBlockSize, kMinBlocks<Stage>)
    forEachKernel(u64* stamp, Size count, const __grid_constant__ Stage stage) {
    stampTime(stamp);
    const u32 size = sizeOf(count);
    for (u32 i = blockIdx.x * kBlockSize + threadIdx.x; i < size; i += gridDim.x * kBlockSize) {
        stage(i);
    }
}

template <class Stage, class Size>
__global__ void __launch_bounds__(kBlockSize, kMinBlocks<Stage>)
    groupKernel(u64* stamp, Size groups, const __grid_constant__ Stage stage) {
    stampTime(stamp);
    const u32 size = sizeOf(groups);
    for (u32 group = blockIdx.x; group < size; group += gridDim.x) {
        stage(group, Block{});
    }
}

/// Starts or advances a DeviceLoop, and tells the graph whether to run its body.
template <bool kIsFirst>
__global__ void loopKernel(u64* stamp, DeviceLoop loop, cudaGraphConditionalHandle condition) {
    stampTime(stamp);
    *loop.index = kIsFirst ? 0 : *loop.index + 1;
    cudaGraphSetConditional(condition, *loop.index < *loop.count ? 1 : 0);
}

/// Cooperative. `lastBusyRound` holds two words, used by alternate rounds so that a fast block cannot overwrite what
/// a slow one has yet to read. A short list is left to one block, whose barrier is much cheaper than the grid's.
template <class Stage>
__global__ void __launch_bounds__(kWideBlockSize, 1)
    untilDoneKernel(u64* stamp, Count count, u32* lastBusyRound, const __grid_constant__ Stage stage) {
    stampTime(stamp);
    const u32 size = count.get();
    const bool alone = size <= kWideBlockSize;
    if (alone && blockIdx.x > 0) {
        return;
    }
    if (!alone) {
        if (blockIdx.x == 0 && threadIdx.x < 2) {
            lastBusyRound[threadIdx.x] = 0;
        }
        cooperative_groups::this_grid().sync();
    }
    // Consecutive warps go to different blocks, so that a list of middling length uses every multiprocessor.
    const u32 warp = alone ? threadIdx.x / kWarpSize : threadIdx.x / kWarpSize * gridDim.x + blockIdx.x;
    bool busy = true;
    for (u32 round = 1; busy; ++round) {
        bool done = true;
        for (u32 i = warp * kWarpSize + threadIdx.x % kWarpSize; i < size; i += gridDim.x * kWideBlockSize) {
            done = stage(i, round) && done;
        }
        busy = __syncthreads_or(done ? 0 : 1) != 0;
        if (!alone) {
            if (busy && threadIdx.x == 0) {
                fetchMax(lastBusyRound[round % 2], round);
            }
            cooperative_groups::this_grid().sync();
            busy = relaxedLoad(lastBusyRound[round % 2]) == round;
        }
    }
}

/// Cooperative, so that every warp is resident. Warps take elements in rising order and an element waits only for
/// lower ones, so the lowest unfinished element can always run: no deadlock, and no barrier between colours.
template <class Stage>
__global__ void __launch_bounds__(kBlockSize, kMinBlocks<Stage>)
    sweepKernel(u64* stamp, Count count, const __grid_constant__ Stage stage) {
    stampTime(stamp);
    const u32 size = count.get();
    const u32 warp = threadIdx.x / kWarpSize * gridDim.x + blockIdx.x;
    for (u32 first = warp * kWarpSize; first < size; first += gridDim.x * kBlockSize) {
        const u32 i = min(first + threadIdx.x % kWarpSize, size - 1);
        const u32 colour = stage.colour(i);
        const auto work = stage.begin(i);
        // A warp that straddles colours runs them one after another.
        u32 waiting = __ballot_sync(kAllLanes, first + threadIdx.x % kWarpSize < size);
        while (waiting != 0) {
            const u32 lowest = __shfl_sync(kAllLanes, colour, __ffs(waiting) - 1);
            const u32 lanes = __ballot_sync(kAllLanes, colour == lowest) & waiting;
            if ((lanes >> (threadIdx.x % kWarpSize) & 1U) != 0) {
                stage.finish(work, lanes);
            }
            waiting &= ~lanes;
        }
    }
}

}  // namespace scree
