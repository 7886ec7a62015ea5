#pragma once

// The kernel in which teams take their turns between the rounds of a sweep.

#include "exec/cuda/cuda_sweeps.cuh"
#include "exec/cuda/cuda_team.cuh"

namespace scree {

/// The last blocks of the grid, with a barrier of their own.
struct LastBlocks {
    u32 first;
    u32* arrivals;  ///< It must start at zero.

    [[nodiscard]] __device__ u32 rank() const { return blockIdx.x - first; }
    [[nodiscard]] __device__ u32 size() const { return gridDim.x - first; }

    __device__ void barrier() const {
        __syncthreads();
        if (threadIdx.x == 0) {
            __threadfence();
            const u32 all = (atomicAdd(arrivals, 1U) / size() + 1) * size();
            while (*static_cast<volatile u32*>(arrivals) < all) {
            }
            __threadfence();
        }
        __syncthreads();
    }
};

/// The blocks to keep for small groups alone, or zero if the sweep cannot spare enough to give each group a squad. A
/// short sweep is bound by latency, and loses nothing until its threads have to take several elements each.
__device__ inline u32 blocksForSquads(u32 groups, u32 elements) {
    const u32 squadsOfBlock = blockDim.x / kBlockSize;
    const auto spareAt = [&](u32 turns) {
        return gridDim.x -
               clamp((elements + turns * blockDim.x - 1) / (turns * blockDim.x), (gridDim.x + 3) / 4, gridDim.x);
    };
    const u32 needed = (groups + squadsOfBlock - 1) / squadsOfBlock;
    return needed > max(spareAt(2), gridDim.x / 4) ? 0 : clamp(spareAt(1), needed, groups);
}

/// Cooperative. If it can, it gives the teams blocks of their own. They then work while the sweep does, keep their code
/// and data in their own caches, and wait only for the words that they share with it. Otherwise all blocks do both, in
/// lockstep.
template <class Stage, class TeamStage>
__global__ void __launch_bounds__(kMinBlocks<TeamStage>* kBlockSize, 1)
    teamRoundsKernel(u64* stamp, Count count, u32 keptTurns, TeamRounds plan, u32* gridScratch,
                     const __grid_constant__ Stage stage, const __grid_constant__ TeamStage teams) {
    stampTime(stamp);
    const Range rounds = stage.rounds();
    if (rounds.size() == 0) {
        return;
    }
    const bool mayOverlap = plan.sweeps && plan.large.get() == 0 && !stage.needsLockstep();
    const u32 apart = mayOverlap ? blocksForSquads(plan.small.get(), count.get()) : 0;
    const bool isInLockstep = apart == 0 && plan.large.get() + plan.small.get() > 0;
    u32* const arrivals = gridScratch + CudaTeam::kScratchWords;
    if (plan.sweeps && stage.needsBarriers()) {
        if (blockIdx.x == 0 && threadIdx.x == 0) {
            *arrivals = 0;
        }
        cooperative_groups::this_grid().sync();
    }
    SCREE_ROLLED
    for (u32 round = rounds.begin; round < rounds.end; ++round) {
        if (plan.sweeps && blockIdx.x >= apart) {
            sweepRound<kMinBlocks<TeamStage> * kBlockSize>(stage, count.get(), keptTurns, stage.rounds(), round,
                                                           LastBlocks{apart, arrivals});
        }
        if (isInLockstep && plan.sweeps) {
            cooperative_groups::this_grid().sync();
        }
        if (isInLockstep || blockIdx.x < apart) {
            visitGroups(plan.large, plan.small, isInLockstep ? gridDim.x : apart, gridScratch,
                        [&](u32 group, CudaTeam& team) SCREE_INLINED { teams(group, team, round); });
        }
        if (isInLockstep && round + 1 < rounds.end) {
            cooperative_groups::this_grid().sync();
        }
    }
}

}  // namespace scree
