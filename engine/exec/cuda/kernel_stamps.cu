#include "exec/cuda/cuda_kernels.cuh"
#include "exec/cuda/kernel_stamps.h"

namespace scree {
namespace {

__global__ void stampOnlyKernel(u64* stamp) {
    stampTime(stamp);
}

}  // namespace

void* stampingKernel() {
    return reinterpret_cast<void*>(stampOnlyKernel);
}

}  // namespace scree
