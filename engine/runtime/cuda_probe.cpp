#include <fmt/format.h>

#include "runtime/cuda_launcher.h"
#include "scree/device.h"

namespace scree {
namespace {

std::string versionText(int version) {
    return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

GpuProbe unusable(std::string why) {
    cudaGetLastError();
    return {std::nullopt, std::move(why)};
}

GpuProbe probe() {
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
        return unusable("no NVIDIA driver is installed");
    }
    cudaDeviceProp device{};
    const cudaError_t status = cudaGetDeviceProperties(&device, 0);
    if (status == cudaErrorInsufficientDriver) {
        return unusable(fmt::format("the driver offers CUDA {} and this build needs {}", versionText(driver),
                                    versionText(CUDART_VERSION)));
    }
    if (status != cudaSuccess) {
        return unusable(cudaGetErrorString(status));
    }
    if (device.cooperativeLaunch == 0 || device.memoryPoolsSupported == 0) {
        return unusable(fmt::format("{} offers no cooperative launch or no memory pools", device.name));
    }
    if (const cudaError_t image = CudaLauncher::checkKernelImage(); image != cudaSuccess) {
        return unusable(fmt::format("this build cannot run on {} (sm_{}{}): {}", device.name, device.major,
                                    device.minor, cudaGetErrorString(image)));
    }
    return {GpuInfo{device.name, fmt::format("{}.{}", device.major, device.minor), versionText(driver),
                    versionText(CUDART_VERSION), device.totalGlobalMem, device.multiProcessorCount,
                    device.asyncEngineCount},
            {}};
}

}  // namespace

const GpuProbe& probeGpu() {
    static const GpuProbe kFound = probe();
    return kFound;
}

}  // namespace scree
