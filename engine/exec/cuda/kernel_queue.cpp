#include "exec/cuda/kernel_queue.h"

#include "exec/cuda/kernel_stamps.h"
#include "exec/cuda/partitions.h"
#include "exec/sort_job.h"

namespace scree {
namespace {

/// They come first in the scratch.
constexpr std::size_t kRoundWordsOfBranch = 2, kRoundWords = kMaxBranches * kRoundWordsOfBranch;

}  // namespace

KernelQueue::KernelQueue(cudaStream_t stream, Memory& memory) : position_{stream}, gridScratch_(memory) {
    int device = 0;
    SCREE_CUDA(cudaGetDevice(&device));
    multiprocessors_ = static_cast<int>(multiprocessorsInReach());
    SCREE_CUDA(cudaDeviceGetAttribute(&threadsPerMultiprocessor_, cudaDevAttrMaxThreadsPerMultiProcessor, device));
    SCREE_CUDA(cudaDeviceGetAttribute(&sharedBytesOfBlock_, cudaDevAttrMaxSharedMemoryPerBlockOptin, device));
    reserveBranches(1);
}

void KernelQueue::reserveBranches(u32 branches) {
    gridScratch_.resizeKeeping(std::max(gridScratch_.capacity(), kRoundWords + branches * wordsPerBranch()));
}

GraphLaunch KernelQueue::record(const std::function<void()>& launchAll) {
    cudaGraph_t created = nullptr;
    SCREE_CUDA(cudaGraphCreate(&created, 0));
    const Graph graph(created);
    Position start = position_;
    start.graph = graph.get();
    start.dependencies.clear();
    launchAt(std::move(start), launchAll);
    cudaGraphExec_t instance = nullptr;
    SCREE_CUDA(cudaGraphInstantiate(&instance, graph.get(), cudaGraphInstantiateFlagUseNodePriority));
    return GraphLaunch(instance);
}

std::vector<KernelSpan> KernelQueue::stamp(std::span<u64> stamps, const std::function<void()>& launchAll) {
    spans_.clear();
    stamps_ = stamps;
    try {
        launchAll();
    } catch (...) {
        stamps_ = {};
        throw;
    }
    stamps_ = {};
    return std::move(spans_);
}

std::vector<KernelInfo> KernelQueue::kernels() const {
    std::vector<KernelInfo> list;
    for (const auto& [kernel, known] : known_) {
        list.push_back(known.info);
    }
    return list;
}

u64* KernelQueue::nextStamp(const char* name) {
    if (stamps_.empty() || position_.isInLoop) {
        return nullptr;
    }
    if (spans_.size() == stamps_.size()) {
        throw Error("there are more kernels to time than the " + std::to_string(stamps_.size()) + " that were counted");
    }
    spans_.push_back({section_, name, {}, position_.branch});
    return &stamps_[spans_.size() - 1];
}

void KernelQueue::launch(const char* name, void* kernel, Shape shape, void** arguments) {
    constexpr u32 kMostWaves = 32;
    const u32 resident = describe(name, kernel, shape.blockSize).residentBlocks;
    const dim3 grid(clamp(shape.blocks, 1U, shape.comesInWaves ? kMostWaves * resident : resident));
    const dim3 block(shape.blockSize);
    if (shape.sharedBytes > 0) {
        // The limit is the kernel's, so it must also suit every other world.
        SCREE_CUDA(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytesOfBlock_));
    }
    cudaLaunchAttribute cooperative{};
    cooperative.id = cudaLaunchAttributeCooperative;
    cooperative.val.cooperative = 1;
    if (position_.graph == nullptr) {
        const cudaLaunchConfig_t config{
            grid, block, shape.sharedBytes, position_.stream, &cooperative, shape.isCooperative ? 1U : 0U};
        SCREE_CUDA(cudaLaunchKernelExC(&config, kernel, arguments));
        return;
    }
    const cudaKernelNodeParams parameters{kernel, grid, block, shape.sharedBytes, arguments, nullptr};
    std::vector<cudaGraphNode_t>& dependencies = position_.dependencies;
    cudaGraphNode_t node = nullptr;
    SCREE_CUDA(cudaGraphAddKernelNode(&node, position_.graph, dependencies.data(), dependencies.size(), &parameters));
    if (shape.isCooperative) {
        SCREE_CUDA(cudaGraphKernelNodeSetAttribute(node, cooperative.id, &cooperative.val));
    }
    if (position_.branch > 0) {
        // Otherwise each kernel of a side branch would wait until the first branch's had started all their blocks.
        cudaLaunchAttributeValue urgency{};
        urgency.priority = -static_cast<int>(position_.branch);
        SCREE_CUDA(cudaGraphKernelNodeSetAttribute(node, cudaLaunchAttributePriority, &urgency));
    }
    dependencies = {node};
}

void KernelQueue::fork(u32 branches, const Branch& launchBranch) {
    if (branches == 1) {
        return launchBranch(0);
    }
    SCREE_ASSERT(branches <= kMaxBranches && !position_.isInFork);
    if (position_.graph == nullptr) {
        SCREE_CUDA(cudaEventRecord(forked_.get(), position_.stream));
    }
    const auto markIfTiming = [&](const char* mark) {
        return stamps_.empty() || spans_.empty() || isMark(spans_.back()) ? nullptr : nextStamp(mark);
    };
    markIfTiming(kForkMark);
    std::vector<cudaGraphNode_t> ends;
    for (u32 branch = 0; branch < branches; ++branch) {
        Position start = position_;
        start.branch = branch;
        start.isInFork = true;
        const auto launchAll = [&] {
            launchBranch(branch);
            if (u64* end = markIfTiming(kBranchEndMark)) {
                void* argument = static_cast<void*>(&end);
                launch(kBranchEndMark, stampingKernel(), {1, 1, false}, &argument);
            }
        };
        const Position end = start.graph == nullptr ? launchOnSideStream(start, launchAll) : launchAt(start, launchAll);
        // A branch without a kernel ends where it began. An edge from there would slow the chain that the others form.
        if (end.dependencies != position_.dependencies) {
            ends.insert(ends.end(), end.dependencies.begin(), end.dependencies.end());
        }
    }
    if (!ends.empty()) {
        position_.dependencies = std::move(ends);
    }
}

void KernelQueue::loop(const LoopPart& start, const LoopPart& body) {
    if (position_.graph == nullptr) {
        // Only a graph can loop without the host waiting for the count. CUDA frees it once it has run.
        SCREE_CUDA(cudaGraphLaunch(record([&] { loop(start, body); }).get(), position_.stream));
        return;
    }
    cudaGraphNodeParams parameters{cudaGraphNodeTypeConditional};
    parameters.conditional = {};
    parameters.conditional.type = cudaGraphCondTypeWhile;
    parameters.conditional.size = 1;
    SCREE_CUDA(cudaGraphConditionalHandleCreate(&parameters.conditional.handle, position_.graph));
    start(parameters.conditional.handle);

    cudaGraphNode_t node = nullptr;
#if CUDART_VERSION >= 13000
    SCREE_CUDA(cudaGraphAddNode(&node, position_.graph, position_.dependencies.data(), nullptr, 1, &parameters));
#else
    SCREE_CUDA(cudaGraphAddNode(&node, position_.graph, position_.dependencies.data(), 1, &parameters));
#endif
    position_.dependencies = {node};
    Position inside = position_;
    inside.graph = parameters.conditional.phGraph_out[0];
    inside.dependencies.clear();
    inside.isInLoop = true;
    launchAt(std::move(inside), [&] { body(parameters.conditional.handle); });
}

u32* KernelQueue::roundScratch() const {
    return gridScratch_.data() + kRoundWordsOfBranch * position_.branch;
}

u32* KernelQueue::gridScratch() const {
    SCREE_ASSERT(kRoundWords + wordsPerBranch() * (position_.branch + 1) <= gridScratch_.capacity());
    return gridScratch_.data() + kRoundWords + wordsPerBranch() * position_.branch;
}

std::size_t KernelQueue::wordsPerBranch() const {
    return std::size_t{kMaxDigits} * multiprocessors();
}

const KernelQueue::Known& KernelQueue::describe(const char* name, const void* kernel, u32 blockSize) {
    constexpr u32 kThreadsPerWarp = 32;
    if (!known_.contains(kernel)) {
        cudaFuncAttributes attributes{};
        int blocks = 0;
        SCREE_CUDA(cudaFuncGetAttributes(&attributes, kernel));
        SCREE_CUDA(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, static_cast<int>(blockSize), 0));
        const double occupancy = double(blocks) * max(blockSize, kThreadsPerWarp) / threadsPerMultiprocessor_;
        known_[kernel] = {{name, attributes.numRegs, attributes.localSizeBytes, attributes.sharedSizeBytes, occupancy},
                          static_cast<u32>(blocks * multiprocessors_)};
    }
    return known_.at(kernel);
}

KernelQueue::Position KernelQueue::launchAt(Position position, const std::function<void()>& launchAll) {
    std::swap(position_, position);
    try {
        launchAll();
    } catch (...) {
        position_ = std::move(position);
        throw;
    }
    return std::exchange(position_, std::move(position));
}

KernelQueue::Position KernelQueue::launchOnSideStream(Position position, const std::function<void()>& launchAll) {
    Stream& side = sideStreams_.at(position.branch);
    if (!side) {
        side = makeStream();
    }
    position.stream = side.get();
    SCREE_CUDA(cudaStreamWaitEvent(side.get(), forked_.get()));
    Position end = launchAt(std::move(position), launchAll);
    SCREE_CUDA(cudaEventRecord(joined_.get(), side.get()));
    SCREE_CUDA(cudaStreamWaitEvent(position_.stream, joined_.get()));
    return end;
}

}  // namespace scree
