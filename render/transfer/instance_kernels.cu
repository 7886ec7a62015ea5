#include "exec/cuda/cuda_executor.cuh"
#include "render/skin/skin_stages.h"
#include "render/transfer/instance_kernels.h"

namespace scree {

InstanceKernels makeInstanceKernels(cudaStream_t stream, Memory& memory) {
    const auto queue = std::make_shared<KernelQueue>(stream, memory);
    const auto instances = [queue](const InstanceJob& job) {
        CudaExecutor executor(*queue);
        buildInstances(executor, job);
    };
    const auto skins = [queue](const SkinJob& job) {
        CudaExecutor executor(*queue);
        buildSkins(executor, job);
    };
    return {instances, skins};
}

}  // namespace scree
