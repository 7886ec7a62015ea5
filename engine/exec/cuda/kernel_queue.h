#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "exec/control_flow.h"
#include "exec/cuda/cuda_resources.h"
#include "exec/memory.h"
#include "scree/statistics.h"

namespace scree {

/// Puts kernels on a stream, or into a graph. It is the part of the CUDA executor that needs no nvcc. To launch on the
/// stream, the caller holds the EnqueueLock.
///
/// Graphs are built node by node. Stream capture would be shorter, but a cudaDeviceSynchronize from any thread of the
/// host program makes both the capture and that call fail.
class KernelQueue {
public:
    struct Shape {
        u32 blocks;  ///< No more are launched than fit on the device at once, so kernels must stride.
        u32 blockSize;
        bool isCooperative;
        u32 sharedBytes = 0;
        bool comesInWaves = false;  ///< It may have more blocks than the device holds at once.
    };
    using LoopPart = std::function<void(cudaGraphConditionalHandle)>;

    KernelQueue(cudaStream_t stream, Memory& memory);

    /// Lets this many branches of a fork sort, or run teams. Graphs that were recorded before must not be launched
    /// again.
    void reserveBranches(u32 branches);
    /// The kernels that `launchAll` launches, as a graph. Nothing runs, so it needs no lock.
    GraphLaunch record(const std::function<void()>& launchAll);
    /// Calls `launchAll` with timing on: each kernel writes its start time to `stamps`, and the result names them in
    /// that order. A loop counts as one kernel. Throws Error if there are more kernels than stamps.
    std::vector<KernelSpan> stamp(std::span<u64> stamps, const std::function<void()>& launchAll);
    /// The kernels that have been launched so far.
    [[nodiscard]] std::vector<KernelInfo> kernels() const;

    // What CudaExecutor calls.
    void section(const char* name) { section_ = name; }
    u64* nextStamp(const char* name);
    void launch(const char* name, void* kernel, Shape shape, void** arguments);
    void fork(u32 branches, const Branch& launchBranch);
    /// Each part must end with a kernel that sets the condition.
    void loop(const LoopPart& start, const LoopPart& body);
    [[nodiscard]] u32 multiprocessors() const { return static_cast<u32>(multiprocessors_); }
    /// The most shared memory that a block can ask for.
    [[nodiscard]] u32 sharedBytesOfBlock() const { return static_cast<u32>(sharedBytesOfBlock_); }
    /// Two words that the blocks of one cooperative kernel share. Each branch has its own.
    [[nodiscard]] u32* roundScratch() const;
    /// The same with enough words for a sort or for teams. Only the reserved branches have them.
    [[nodiscard]] u32* gridScratch() const;

private:
    struct Known {
        KernelInfo info;
        u32 residentBlocks;
    };

    /// Where the next kernel goes.
    struct Position {
        cudaStream_t stream;
        cudaGraph_t graph = nullptr;  ///< If set, the kernel becomes a node of it, after `dependencies`.
        std::vector<cudaGraphNode_t> dependencies{};
        u32 branch = 0;
        bool isInFork = false;
        bool isInLoop = false;
    };

    [[nodiscard]] std::size_t wordsPerBranch() const;
    const Known& describe(const char* name, const void* kernel, u32 blockSize);
    /// Launches from another position, and returns where that ended.
    Position launchAt(Position position, const std::function<void()>& launchAll);
    Position launchOnSideStream(Position position, const std::function<void()>& launchAll);

    Position position_;
    Buffer<u32> gridScratch_;
    int multiprocessors_ = 0;
    int threadsPerMultiprocessor_ = 0;
    int sharedBytesOfBlock_ = 0;
    std::array<Stream, kMaxBranches> sideStreams_;  ///< Made when a fork first needs them.
    Event forked_ = makeEvent(), joined_ = makeEvent();
    std::map<const void*, Known> known_;
    std::vector<KernelSpan> spans_;
    std::span<u64> stamps_;
    const char* section_ = "";
};

}  // namespace scree
