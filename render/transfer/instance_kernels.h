#pragma once

#include <cuda_runtime_api.h>

#include <functional>

#include "exec/memory.h"
#include "render/fluid/fluid_job.h"
#include "render/skin/skin_job.h"

namespace scree {

/// Each enqueues a job's kernels on one stream. Hold the EnqueueLock to call it.
struct InstanceKernels {
    std::function<void(const InstanceJob&)> instances;
    std::function<void(const SkinJob&)> skins;
    std::function<void(const FluidJob&)> fluidSurvey;
    std::function<void(const FluidJob&, const FluidCounts&)> fluidSprites;
};

InstanceKernels makeInstanceKernels(cudaStream_t stream, Memory& memory);

}  // namespace scree
