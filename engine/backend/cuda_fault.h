#pragma once

#include <cuda_runtime_api.h>

namespace scree {

/// Launches a kernel that traps, to try out the handling of a failed device.
void launchFaultyKernel(cudaStream_t stream);
/// Whether this build holds code for the current device.
cudaError_t checkKernelImage();

}  // namespace scree
