#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <string>

namespace scree {

struct GpuInfo {
    std::string name;
    std::string computeCapability;
    std::string driverVersion;  ///< The CUDA version that the driver offers.
    std::string runtimeVersion;
    std::size_t memoryBytes = 0;
    int multiprocessors = 0;
    int copyEngines = 0;
    int device = 0;  ///< Its number, as CUDA counts.
};

struct GpuProbe {
    std::optional<GpuInfo> gpu;
    std::string whyNot;  ///< Set when there is no usable GPU.
};

/// Says whether the GPU of this number can run this build; without a number, the calling thread's current device.
/// Never throws, and needs no driver.
const GpuProbe& probeGpu(std::optional<int> device = {});

/// Guards the CUDA context. Hold it to enqueue work, never to wait for any.
std::mutex& contextMutex();

}  // namespace scree
