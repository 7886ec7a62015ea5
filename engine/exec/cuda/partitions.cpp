#include "exec/cuda/partitions.h"

#include <cuda.h>
#include <fmt/format.h>

#include "exec/cuda/cuda_resources.h"

namespace scree {
namespace {

/// Linking the driver's library would keep the program from starting without one, so the runtime looks its calls up.
template <class Function, class... Arguments>
void callDriver(const char* name, Arguments... arguments) {
    void* function = nullptr;
#if CUDART_VERSION >= 12050
    SCREE_CUDA(cudaGetDriverEntryPointByVersion(name, &function, 12040, cudaEnableDefault));
#else
    SCREE_CUDA(cudaGetDriverEntryPoint(name, &function, cudaEnableDefault));
#endif
    const CUresult status =
        function == nullptr ? CUDA_ERROR_NOT_FOUND : reinterpret_cast<Function*>(function)(arguments...);
    if (status != CUDA_SUCCESS) {
        throw DeviceError(fmt::format("CUDA failed in {} with error {}", name, static_cast<int>(status)));
    }
}

#define SCREE_DRIVER(name, ...) callDriver<decltype(name)>(#name, __VA_ARGS__)

CUcontext currentContext() {
    SCREE_CUDA(cudaFree(nullptr));  // The runtime makes a context current only when a call needs one.
    CUcontext context = nullptr;
    SCREE_DRIVER(cuCtxGetCurrent, &context);
    return context;
}

CUdevResource multiprocessorsOf(CUcontext context) {
    CUdevResource resource{};
    SCREE_DRIVER(cuCtxGetDevResource, context, &resource, CU_DEV_RESOURCE_TYPE_SM);
    return resource;
}

}  // namespace

u32 multiprocessorsInReach() {
    return multiprocessorsOf(currentContext()).sm.smCount;
}

std::shared_ptr<void> confineToMultiprocessors(u32 count) {
    CUcontext before = currentContext();
    const CUdevResource all = multiprocessorsOf(before);
    if (count > all.sm.smCount) {
        throw InputError(fmt::format("the GPU has {} multiprocessors, and not {}", all.sm.smCount, count));
    }
    CUdevResource share{};
    unsigned shares = 1;
    SCREE_DRIVER(cuDevSmResourceSplitByCount, &share, &shares, &all, nullptr, 0U, count);
    CUdevResourceDesc description = nullptr;
    SCREE_DRIVER(cuDevResourceGenerateDesc, &description, &share, 1U);
    CUdevice device = 0;
    SCREE_DRIVER(cuCtxGetDevice, &device);
    CUgreenCtx green = nullptr;
    SCREE_DRIVER(cuGreenCtxCreate, &green, description, device, unsigned{CU_GREEN_CTX_DEFAULT_STREAM});
    std::shared_ptr<void> owner(green, [before](CUgreenCtx made) {
        try {
            SCREE_DRIVER(cuCtxSetCurrent, before);
            SCREE_DRIVER(cuGreenCtxDestroy, made);
        } catch (const Error&) {  // A device that has failed frees nothing.
        }
    });
    CUcontext context = nullptr;
    SCREE_DRIVER(cuCtxFromGreenCtx, &context, green);
    SCREE_DRIVER(cuCtxSetCurrent, context);
    return owner;
}

}  // namespace scree
