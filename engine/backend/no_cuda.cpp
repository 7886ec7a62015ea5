// Takes the place of the CUDA backend in a build without the toolkit.

#include "backend/backend.h"
#include "scree/device.h"
#include "scree/error.h"

namespace scree {

const GpuProbe& probeGpu(std::optional<int> /*device*/) {
    static const GpuProbe kFound{std::nullopt, "this build has no CUDA backend"};
    return kFound;
}

std::unique_ptr<Backend> makeCudaBackend(int /*device*/) {
    throw Error(probeGpu().whyNot);
}

void copyFromDevice(int /*device*/, void* /*hostTarget*/, const void* /*source*/, std::size_t /*bytes*/) {
    throw Error(probeGpu().whyNot);
}

}  // namespace scree
