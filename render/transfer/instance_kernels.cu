#include "exec/cuda/cuda_executor.cuh"
#include "render/transfer/instance_kernels.h"

namespace scree {

std::function<void(const InstanceJob&)> makeInstanceKernels(cudaStream_t stream, Memory& memory) {
    return [executor = std::make_shared<CudaExecutor>(stream, memory)](const InstanceJob& job) {
        buildInstances(*executor, job);
    };
}

}  // namespace scree
