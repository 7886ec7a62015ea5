#pragma once

#include <cuda_runtime_api.h>

#include <functional>

#include "exec/memory.h"
#include "render/transfer/instances.h"

namespace scree {

/// Returns a function that enqueues a job's kernels on the stream. Hold the EnqueueLock to call it.
std::function<void(const InstanceJob&)> makeInstanceKernels(cudaStream_t stream, Memory& memory);

}  // namespace scree
