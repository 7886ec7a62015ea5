#pragma once

#include <map>
#include <vector>

#include "exec/cuda/cuda_memory.h"
#include "exec/cuda/cuda_sort.cuh"
#include "scree/statistics.h"

namespace scree {

/// Enqueues stages as kernels on one stream. The calls mean what CpuExecutor's do. The caller holds the EnqueueLock.
class CudaExecutor {
public:
    CudaExecutor(cudaStream_t stream, Memory& memory) : stream_(stream), scratch_(memory) {
        int device = 0;
        SCREE_CUDA(cudaGetDevice(&device));
        SCREE_CUDA(cudaDeviceGetAttribute(&multiprocessors_, cudaDevAttrMultiProcessorCount, device));
        SCREE_CUDA(cudaDeviceGetAttribute(&threadsEach_, cudaDevAttrMaxThreadsPerMultiProcessor, device));
        scratch_.resize(std::size_t{kMaxDigits} * multiprocessors_);
    }

    void section(const char* name) { section_ = name; }

    template <class Stage>
    void once(const Stage& stage) {
        launch(Stage::kName, onceKernel<Stage>, {1, 1, false}, stage);
    }

    template <class Stage>
    void forEach(Count count, const Stage& stage) {
        launch(Stage::kName, forEachKernel<Stage, Count>, {count.capacity, kBlockSize, false}, count, stage);
    }
    template <class Stage>
    void forEach(u32 count, const Stage& stage) {
        launch(Stage::kName, forEachKernel<Stage, u32>, {count, kBlockSize, false}, count, stage);
    }

    template <class Stage>
    void untilDone(Count count, const Stage& stage) {
        launch(Stage::kName, untilDoneKernel<Stage>, wide(count), count, scratch_.data(), stage);
    }

    template <class Stage>
    void sweep(Count count, const Stage& stage) {
        launch(Stage::kName, sweepKernel<Stage>, {count.capacity, kBlockSize, true}, count, stage);
    }

    template <class Keys>
    void sort(const SortJob<Keys>& job) {
        launch(Keys::kName, sortKernel<Keys>, wide(job.count), scratch_.data(), job);
    }

    /// From now on each kernel adds its name to `spans` and writes its start time to the same place in `stamps`.
    void recordInto(std::vector<KernelSpan>* spans, u64* stamps) {
        spans_ = spans;
        stamps_ = stamps;
    }

    [[nodiscard]] std::vector<KernelInfo> kernels() const {
        std::vector<KernelInfo> list;
        for (const auto& entry : known_) {
            list.push_back(entry.second.info);
        }
        return list;
    }

private:
    struct Shape {
        u32 elements;
        u32 blockSize;
        bool cooperative;
    };
    struct Known {
        KernelInfo info;
        u32 residentBlocks;
    };

    /// At most one block on each multiprocessor.
    [[nodiscard]] Shape wide(Count count) const {
        return {std::min(count.capacity, multiprocessors_ * kWideBlockSize), kWideBlockSize, true};
    }

    const Known& describe(const char* name, const void* kernel, u32 blockSize) {
        if (!known_.contains(kernel)) {
            cudaFuncAttributes attributes{};
            int blocks = 0;
            SCREE_CUDA(cudaFuncGetAttributes(&attributes, kernel));
            SCREE_CUDA(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, blockSize, 0));
            const double occupancy = double(blocks) * std::max(blockSize, kWarpSize) / threadsEach_;
            known_[kernel] = {
                {name, attributes.numRegs, attributes.localSizeBytes, attributes.sharedSizeBytes, occupancy},
                static_cast<u32>(blocks * multiprocessors_)};
        }
        return known_.at(kernel);
    }

    template <class... Parameters, class... Arguments>
    void launch(const char* name, void (*kernel)(u64*, Parameters...), Shape shape, const Arguments&... arguments) {
        const u32 resident = describe(name, reinterpret_cast<const void*>(kernel), shape.blockSize).residentBlocks;
        u64* stamp = nullptr;
        if (spans_ != nullptr) {
            stamp = stamps_ + spans_->size();
            spans_->push_back({section_, name, {}});
        }
        cudaLaunchAttribute cooperative{};
        cooperative.id = cudaLaunchAttributeCooperative;
        cooperative.val.cooperative = 1;
        cudaLaunchConfig_t config{};
        config.gridDim = clamp((shape.elements + shape.blockSize - 1) / shape.blockSize, 1U, resident);
        config.blockDim = shape.blockSize;
        config.stream = stream_;
        config.attrs = &cooperative;
        config.numAttrs = shape.cooperative ? 1 : 0;
        SCREE_CUDA(cudaLaunchKernelEx(&config, kernel, stamp, arguments...));
    }

    cudaStream_t stream_;
    Buffer<u32> scratch_;
    int multiprocessors_ = 0;
    int threadsEach_ = 0;
    std::map<const void*, Known> known_;
    std::vector<KernelSpan>* spans_ = nullptr;
    u64* stamps_ = nullptr;
    const char* section_ = "";
};

}  // namespace scree
