#pragma once

// The kernels of sweeps. They are cooperative, so that every warp is resident. Warps take elements in rising order and
// an element waits only for earlier ones, so the first unfinished element can always run: no deadlock, and no barrier
// between phases.

#include "exec/cuda/cuda_kernels.cuh"
#include "exec/tiled.h"

namespace scree {

/// The most threads that get the registers which a contact needs.
inline constexpr u32 kRoundsBlockSize = 3 * kBlockSize;

/// The blocks that share a sweep, if those are all of the grid's.
struct AllBlocks {
    __device__ static u32 rank() { return blockIdx.x; }
    __device__ static u32 size() { return gridDim.x; }
    __device__ static void barrier() { cooperative_groups::this_grid().sync(); }
};

/// Calls `visit(i, turn, isOwn)` with the whole warp, where `turn` counts the calls. A lane that has no element of its
/// own repeats another's. Consecutive warps go to different blocks, so that a short list uses every multiprocessor.
template <class Blocks, class Visit>
__device__ __forceinline__ void visitElements(u32 size, Blocks blocks, const Visit& visit) {
    const u32 warps = blocks.size() * blockDim.x / kWarpSize;
    const u32 lanes = max(lanesFor(size, warps), 2U);
    u32 turn = 0;
    SCREE_ROLLED
    for (u32 first = (threadIdx.x / kWarpSize * blocks.size() + blocks.rank()) * lanes; first < size;
         first += warps * lanes) {
        const u32 last = min(first + lanes, size) - 1;
        visit(min(first + laneIndex(), last), turn++, first + laneIndex() <= last);
    }
}

/// Calls `finish(isDue)` with the whole warp, once for each phase that it straddles.
template <class Finish>
__device__ __forceinline__ void finishInPhases(u32 phase, bool isOwn, const Finish& finish) {
    u32 present = __shfl_sync(kAllLanes, phase, 0);
    SCREE_ROLLED
    for (;;) {
        finish(isOwn && phase == present);
        const u32 later = __ballot_sync(kAllLanes, phase > present);
        if (later == 0) {
            return;
        }
        present = __shfl_sync(kAllLanes, phase, __ffs(later) - 1);
    }
}

template <class Stage>
__global__ void __launch_bounds__(kBlockSize, kMinBlocks<Stage>)
    sweepKernel(u64* stamp, Count count, const __grid_constant__ Stage stage) {
    stampTime(stamp);
    visitElements(count.get(), AllBlocks{}, [&](u32 i, u32 /*turn*/, bool isOwn) {
        const u32 phase = stage.phase(i);
        const auto work = stage.begin(i);
        finishInPhases(phase, isOwn, [&](bool isDue) { stage.finish(work, isDue); });
    });
}

/// A thread has the same elements in every round, and keeps the first `keptTurns` of them in shared memory.
template <u32 kThreads, class Stage, class Blocks>
__device__ __forceinline__ void sweepRound(const Stage& stage, u32 size, u32 keptTurns, Range rounds, u32 round,
                                           Blocks blocks) {
    using Fixed = typename Stage::Fixed;
    using State = typename Stage::State;
    extern __shared__ uint4 keptWords[];
    const Tiled<Fixed> keptFixed{reinterpret_cast<Fixed*>(keptWords)};
    const Tiled<State> keptStates{reinterpret_cast<State*>(keptFixed.records + keptTurns * kThreads)};

    const bool isLast = round + 1 == rounds.end;
    const bool hasBarriers = stage.needsBarriers();
    visitElements(size, blocks, [&](u32 i, u32 turn, bool isOwn) {
        const u32 place = turn * kThreads + threadIdx.x;
        Fixed fixed;
        State state;
        if (turn < keptTurns && round > rounds.begin) {
            fixed = keptFixed.load(place);
            state = keptStates.load(place);
        } else {
            fixed = stage.loadFixed(i);
            state = stage.loadState(i);
            if (turn < keptTurns && !isLast) {
                keptFixed.store(place, fixed);
            }
        }
        state = stage(i, fixed, state, {rounds.begin, round}, isOwn,
                      [&](u32 phase, const auto& finish) { finishInPhases(phase, isOwn, finish); });
        if (turn < keptTurns && !isLast) {
            keptStates.store(place, state);
        } else if (isOwn) {
            stage.storeState(i, state);
        }
    });
    if (hasBarriers) {
        blocks.barrier();
    }
    if (hasBarriers || isLast) {
        for (u32 i = blocks.rank() * kThreads + threadIdx.x; i < stage.otherCount(); i += blocks.size() * kThreads) {
            stage.passOther(i, {hasBarriers ? round : rounds.begin, round + 1});
        }
    }
    if (hasBarriers && !isLast) {
        blocks.barrier();
    }
}

template <class Stage>
__global__ void __launch_bounds__(kRoundsBlockSize, 1)
    roundsKernel(u64* stamp, Count count, u32 keptTurns, const __grid_constant__ Stage stage) {
    stampTime(stamp);
    const Range rounds = stage.rounds();
    const u32 size = count.get();
    SCREE_ROLLED
    for (u32 round = rounds.begin; round < rounds.end; ++round) {
        sweepRound<kRoundsBlockSize>(stage, size, keptTurns, rounds, round, AllBlocks{});
    }
}

}  // namespace scree
