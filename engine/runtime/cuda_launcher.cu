#include "exec/cuda/cuda_executor.cuh"
#include "runtime/cuda_launcher.h"
#include "runtime/step.h"

namespace scree {

struct CudaLauncher::Executor : CudaExecutor {
    using CudaExecutor::CudaExecutor;
};

CudaLauncher::CudaLauncher(cudaStream_t stream, Memory& memory)
    : executor_(std::make_unique<Executor>(stream, memory)) {}

CudaLauncher::~CudaLauncher() = default;

void CudaLauncher::edit(u32 count, const Edit& stage) {
    executor_->recordInto(nullptr, nullptr);
    runEdit(*executor_, count, stage);
}

std::vector<KernelSpan> CudaLauncher::step(const StepData& data, const StepOutputs& outputs, u64* stamps) {
    std::vector<KernelSpan> spans;
    executor_->recordInto(stamps == nullptr ? nullptr : &spans, stamps);
    runStep(*executor_, data, outputs);
    return spans;
}

std::vector<KernelInfo> CudaLauncher::kernels() const {
    return executor_->kernels();
}

cudaError_t CudaLauncher::checkKernelImage() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, onceKernel<BeginStep>);
}

}  // namespace scree
