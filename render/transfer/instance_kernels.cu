#include "exec/cuda/cuda_executor.cuh"
#include "render/transfer/instance_kernels.h"

namespace scree {

std::function<void(const InstanceJob&)> makeInstanceKernels(cudaStream_t stream, Memory& memory) {
    return [queue = std::make_shared<KernelQueue>(stream, memory)](const InstanceJob& job) {
        CudaExecutor executor(*queue);
        buildInstances(executor, job);
    };
}

}  // namespace scree
