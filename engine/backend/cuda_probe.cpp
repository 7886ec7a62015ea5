#include <fmt/format.h>

#include <map>

#include "backend/cuda_fault.h"
#include "exec/cuda/cuda_resources.h"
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

GpuProbe probe(int number) {
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
        return unusable("no NVIDIA driver is installed");
    }
    int count = 0;
    if (cudaGetDeviceCount(&count) == cudaSuccess && (number < 0 || number >= count)) {
        return unusable(fmt::format("there is no GPU number {}: this machine has {}, counted from 0", number, count));
    }
    cudaDeviceProp device{};
    const cudaError_t status = cudaGetDeviceProperties(&device, number);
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
    const DeviceScope scope(number);
    if (const cudaError_t image = checkKernelImage(); image != cudaSuccess) {
        return unusable(fmt::format("this build cannot run on {} (sm_{}{}): {}", device.name, device.major,
                                    device.minor, cudaGetErrorString(image)));
    }
    return {GpuInfo{device.name, fmt::format("{}.{}", device.major, device.minor), versionText(driver),
                    versionText(CUDART_VERSION), device.totalGlobalMem, device.multiProcessorCount,
                    device.asyncEngineCount, number},
            {}};
}

}  // namespace

const GpuProbe& probeGpu(std::optional<int> device) {
    int current = 0;
    if (!device && cudaGetDevice(&current) != cudaSuccess) {
        cudaGetLastError();  // The probe meets the same error, and reports it.
    }
    const int number = device.value_or(current);
    static std::mutex mutex;
    static std::map<int, GpuProbe> probed;
    const std::scoped_lock lock(mutex);
    if (!probed.contains(number)) {
        probed.emplace(number, probe(number));
    }
    return probed.at(number);
}

}  // namespace scree
