#include "exec/cuda/cuda_executor.cuh"
#include "tests/engine/exec/sort_check.h"

std::string scree::test::findSortFaultsOnGpu() {
    const Stream stream = makeStream();
    CudaMemory memory(stream.get());
    CudaExecutor executor(stream.get(), memory);
    return findSortFaults(executor, memory);
}
