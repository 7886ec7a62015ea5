#pragma once

#include <cuda_runtime_api.h>

#include "runtime/backend.h"

namespace scree {

/// Enqueues the physics as kernels. It is all of the CUDA backend that needs nvcc. Hold the EnqueueLock to call it.
class CudaLauncher {
public:
    /// More than a step has at the most substeps.
    static constexpr u32 kMaxKernels = 64 + 3 * kMaxBoostedSubsteps;

    CudaLauncher(cudaStream_t stream, Memory& memory);
    CudaLauncher(const CudaLauncher&) = delete;
    CudaLauncher& operator=(const CudaLauncher&) = delete;
    ~CudaLauncher();

    void edit(u32 count, const Edit& stage);
    /// With `stamps`, kernel i writes its start time there, and the result names it.
    std::vector<KernelSpan> step(const StepData& data, const StepOutputs& outputs, u64* stamps);
    [[nodiscard]] std::vector<KernelInfo> kernels() const;

    /// Whether this build holds code for the current device.
    static cudaError_t checkKernelImage();

private:
    struct Executor;
    std::unique_ptr<Executor> executor_;
};

}  // namespace scree
