#include "exec/cuda/cuda_executor.cuh"
#include "render/fluid/fluid_stages.h"
#include "render/skin/skin_stages.h"
#include "render/transfer/instance_kernels.h"
#include "render/transfer/instance_stages.h"

namespace scree {
namespace {

struct BuildInstances {
    static constexpr const char* kName = "build instances";
    InstanceJob job;

    __device__ void operator()(FusedExecutor& run) const { buildInstances(run, job); }
};

}  // namespace

InstanceKernels makeInstanceKernels(cudaStream_t stream, Memory& memory) {
    const auto queue = std::make_shared<KernelQueue>(stream, memory);
    const auto instances = [queue](const InstanceJob& job) {
        CudaExecutor(*queue).fuse(job.bodyCount, BuildInstances{job});
    };
    const auto skins = [queue](const SkinJob& job) {
        CudaExecutor executor(*queue);
        buildSkins(executor, job);
    };
    const auto fluidSurvey = [queue](const FluidJob& job) {
        CudaExecutor executor(*queue);
        surveyFluid(executor, job);
    };
    const auto fluidSprites = [queue](const FluidJob& job, const FluidCounts& counts) {
        CudaExecutor executor(*queue);
        writeFluidSprites(executor, job, counts);
    };
    return {instances, skins, fluidSurvey, fluidSprites};
}

}  // namespace scree
