#include "backend/cuda_fault.h"

namespace scree {
namespace {

__global__ void faultyKernel() {
    __trap();
}

}  // namespace

void launchFaultyKernel(cudaStream_t stream) {
    faultyKernel<<<1, 1, 0, stream>>>();
}

cudaError_t checkKernelImage() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, faultyKernel);
}

}  // namespace scree
