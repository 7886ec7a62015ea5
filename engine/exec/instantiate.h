#pragma once

// For the files that `scree_add_kernels` names, which are compiled twice: by the host's compiler for the CPU, and by
// nvcc for the GPU. Such a file says SCREE_INSTANTIATE for each task that a Launcher is to run.

#include "exec/launcher.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type.
#ifdef __CUDACC__

#include "exec/cuda/cuda_executor.cuh"

template <class Task>
void scree::runTask(KernelQueue& queue, const Task& task) {
    CudaExecutor executor(queue);
    task(executor);
}

#define SCREE_INSTANTIATE(...) template void runTask(KernelQueue&, const __VA_ARGS__&)

#else

#include "exec/cpu/cpu_executor.h"
#include "exec/dry_run_executor.h"

template <class Task>
void scree::runTask(CpuExecutor& executor, const Task& task) {
    task(executor);
}

template <class Task>
void scree::runTask(DryRunExecutor& executor, const Task& task) {
    task(executor);
}

#define SCREE_INSTANTIATE(...)                               \
    template void runTask(CpuExecutor&, const __VA_ARGS__&); \
    template void runTask(DryRunExecutor&, const __VA_ARGS__&)

#endif
// NOLINTEND(bugprone-macro-parentheses)
