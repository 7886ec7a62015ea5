#pragma once

#include <tuple>

#include "exec/cuda/cuda_fused.cuh"
#include "exec/cuda/cuda_team_sweeps.cuh"
#include "exec/cuda/kernel_queue.h"

namespace scree {

/// Turns stages into kernels for a KernelQueue. The calls mean what CpuExecutor's do.
class CudaExecutor {
public:
    explicit CudaExecutor(KernelQueue& queue) : queue_(queue) {}

    void section(const char* name) { queue_.section(name); }

    template <class Stage>
    void once(const Stage& stage) {
        launch(Stage::kName, onceKernel<Stage>, kOneThread, stage);
    }

    template <class Stage, class Size>
    void forEach(Size count, const Stage& stage) {
        const u32 leastBlocks = min(blocksFor(mostOf(count), kWarpsOfBlock),
                                    (kIsUneven<Stage> ? 4 : 1) * kSpreadBlocks * queue_.multiprocessors());
        launch(Stage::kName, forEachKernel<Stage, Size>,
               {max(blocksFor(mostOf(count), kBlockSize), leastBlocks), kBlockSize, false, 0,
                kIsUneven<Stage> || kRunsBesideOthers<Stage>},
               count, max(leastBlocks * kWarpsOfBlock, 1U), stage);
    }

    template <class Stage, class Size>
    void forEachGroup(Size groups, const Stage& stage) {
        launch(Stage::kName, groupKernel<Stage, Size>, {mostOf(groups), kBlockSize, false}, groups, stage);
    }

    template <class Stage>
    void forEachTeam(Count large, Count small, const Stage& stage) {
        const u32 squads = clamp(blocksFor(small.capacity, queue_.multiprocessors()), 1U, kMinBlocks<Stage>);
        launch(Stage::kName, teamKernel<Stage>,
               {min(small.capacity, queue_.multiprocessors()), squads * kBlockSize, true}, large, small,
               queue_.gridScratch(), stage);
    }

    template <class Stage>
    void untilDone(Count count, const Stage& stage) {
        constexpr u32 kThreads = kRunsBesideOthers<Stage> ? kWideBlockSize / 2 : kWideBlockSize;
        launch(Stage::kName, untilDoneKernel<Stage>, {wide(count, kThreads).blocks, kThreads, true}, count,
               queue_.roundScratch(), stage);
    }

    template <class Stage>
    void sweep(Count count, const Stage& stage) {
        launch(Stage::kName, sweepKernel<Stage>, {blocksFor(count.capacity, kWarpSize), kBlockSize, true}, count,
               stage);
    }

    template <class Stage>
    void sweepRounds(Count count, const Stage& stage) {
        const u32 blocks = min(blocksFor(max(count.capacity, 1U), kWarpSize), queue_.multiprocessors());
        const KeptTurns kept = keptTurns(count, stage, blocks, kRoundsBlockSize);
        launch(Stage::kName, roundsKernel<Stage>, {blocks, kRoundsBlockSize, true, kept.bytes}, count, kept.count,
               stage);
    }

    template <class Stage, class TeamStage>
    void sweepRounds(Count count, const Stage& stage, TeamRounds plan, const TeamStage& teams) {
        constexpr u32 kThreads = kMinBlocks<TeamStage> * kBlockSize;
        const u32 blocks =
            min(blocksFor(count.capacity, kWarpSize) + plan.small.capacity + 1, queue_.multiprocessors());
        const KeptTurns kept = keptTurns(count, stage, blocks, kThreads);
        launch(plan.sweeps ? TeamStage::kNameWithSweep : TeamStage::kName, teamRoundsKernel<Stage, TeamStage>,
               {blocks, kThreads, true, kept.bytes}, count, kept.count, plan, queue_.gridScratch(), stage, teams);
    }

    [[nodiscard]] u32 sweepWidth() const { return queue_.multiprocessors() * kRoundsBlockSize * 2 / 3; }

    [[nodiscard]] bool hasThreadsToSpare(u32 elements) const { return elements <= sweepWidth(); }

    template <class Keys>
    void sort(const SortJob<Keys>& job) {
        // Keys of a fixed width are those of one pass, which is quickest with few blocks.
        constexpr bool kIsOnePass = requires {
            Keys::bits();
        };
        launch(Keys::kName, sortKernel<Keys>, wide(job.count, kIsOnePass ? kWideBlockSize : kItemsOfSampleBlock),
               queue_.gridScratch(), job);
    }

    /// Calls `task(executor)` within one kernel, with threads for this many elements. The CPU needs no such call.
    template <class Task>
    void fuse(u32 elements, const Task& task) {
        launch(Task::kName, fusedKernel<Task>, wide({nullptr, elements}), queue_.gridScratch(), task);
    }

    void fork(u32 branches, const Branch& branch) { queue_.fork(branches, branch); }

    void loop(DeviceLoop loop, const std::function<void()>& body) {
        queue_.loop([&](auto condition) { launch("loop", loopKernel<true>, kOneThread, loop, condition); },
                    [&](auto condition) {
                        body();
                        launch("advance loop", loopKernel<false>, kOneThread, loop, condition);
                    });
    }

private:
    static constexpr KernelQueue::Shape kOneThread{1, 1, false};
    static constexpr u32 kSpreadBlocks = 2;  ///< On each multiprocessor, for a short list.
    static constexpr u32 kWarpsOfBlock = kBlockSize / kWarpSize;

    /// The elements of each thread that a sweep keeps in shared memory between its rounds.
    struct KeptTurns {
        u32 count, bytes;
    };

    template <class Stage>
    [[nodiscard]] KeptTurns keptTurns(Count count, const Stage& stage, u32 blocks, u32 blockSize) const {
        const u32 bytesOfTurn = (sizeof(typename Stage::Fixed) + sizeof(typename Stage::State)) * blockSize;
        const u32 turns = stage.mostRounds() > 1 ? blocksFor(count.capacity, blocks * blockSize) : 0;
        // The cache of a multiprocessor is what its shared memory leaves, and the bodies need some.
        const u32 kept = min(turns, queue_.sharedBytesOfBlock() * 3 / 4 / bytesOfTurn);
        return {kept, kept * bytesOfTurn};
    }

    static u32 mostOf(Count count) { return count.capacity; }
    static u32 mostOf(u32 count) { return count; }
    static u32 blocksFor(u32 elements, u32 blockSize) { return (elements + blockSize - 1) / blockSize; }

    /// At most one block on each multiprocessor.
    [[nodiscard]] KernelQueue::Shape wide(Count count, u32 itemsOfBlock = kWideBlockSize) const {
        return {min(blocksFor(count.capacity, itemsOfBlock), queue_.multiprocessors()), kWideBlockSize, true};
    }

    template <class... Parameters>
    void launch(const char* name, void (*kernel)(u64*, Parameters...), KernelQueue::Shape shape,
                std::type_identity_t<Parameters>... arguments) {
        u64* stamp = queue_.nextStamp(name);
        void* addresses[] = {&stamp, &arguments...};
        queue_.launch(name, reinterpret_cast<void*>(kernel), shape, addresses);
    }

    KernelQueue& queue_;
};

}  // namespace scree
