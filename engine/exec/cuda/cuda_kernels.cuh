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

/// A stage declares this if a few of its elements take far longer than the rest. Its blocks then each take one turn,
/// so that none has more work waiting behind such an element, and a short list is spread more thinly.
template <class Stage>
inline constexpr bool kIsUneven = requires {
    requires Stage::kIsUneven;
};

/// A stage declares this if another branch of a fork may hold part of the device for a while. Its blocks then each take
/// one turn too, or those that start late would still have their whole share to do. Those of `untilDone` cannot, and
/// are made narrower so that they leave more of the registers.
template <class Stage>
inline constexpr bool kRunsBesideOthers = requires {
    requires Stage::kRunsBesideOthers;
};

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

/// The lanes of each warp that take an element, as a power of two. A short list is spread thinly over `warps`, since a
/// warp runs all the branches that any of its lanes takes, and waits for all of their loads.
__device__ inline u32 lanesFor(u32 size, u32 warps) {
    return size >= warps * kWarpSize ? kWarpSize : 1U << bitWidth((max(size, 1U) - 1) / warps);
}

template <class Stage>
__global__ void onceKernel(u64* stamp, const __grid_constant__ Stage stage) {
    stampTime(stamp);
    stage();
}

template <class Stage, class Size>
__global__ void __launch_bounds__(kBlockSize, kMinBlocks<Stage>)
    forEachKernel(u64* stamp, Size count, u32 leastWarps, const __grid_constant__ Stage stage) {
    stampTime(stamp);
    const u32 size = sizeOf(count);
    const u32 lanes = lanesFor(size, min(leastWarps, gridDim.x * kBlockSize / kWarpSize));
    const u32 first = (blockIdx.x * kBlockSize + threadIdx.x) / kWarpSize * lanes + laneIndex();
    for (u32 i = laneIndex() < lanes ? first : size; i < size; i += gridDim.x * kBlockSize) {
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
    const bool alone = size <= blockDim.x;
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
        for (u32 i = warp * kWarpSize + threadIdx.x % kWarpSize; i < size; i += gridDim.x * blockDim.x) {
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

}  // namespace scree
