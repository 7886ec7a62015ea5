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
};

struct GpuProbe {
    std::optional<GpuInfo> gpu;
    std::string whyNot;  ///< Set when there is no usable GPU.
};

/// Looks for a GPU that can run this build. Never throws, and needs no driver.
const GpuProbe& probeGpu();

/// Guards the CUDA context. Hold it to enqueue work, never to wait for any.
std::mutex& contextMutex();

}  // namespace scree
