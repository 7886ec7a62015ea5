#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <mutex>
#include <string>
#include <type_traits>

#include "scree/device.h"
#include "scree/error.h"

namespace scree {

inline void checkCuda(cudaError_t status, const char* call) {
    if (status != cudaSuccess) {
        cudaGetLastError();
        const std::string text = call;
        const std::string message =
            "CUDA failed in " + text.substr(0, text.find('(')) + ": " + cudaGetErrorString(status);
        if (status == cudaErrorMemoryAllocation) {
            throw OutOfMemory(message);
        }
        throw DeviceError(message);
    }
}

#define SCREE_CUDA(call) ::scree::checkCuda((call), #call)

/// Held while enqueueing, never while waiting.
class EnqueueLock {
    std::scoped_lock<std::mutex> lock_{contextMutex()};
};

/// Makes a GPU the calling thread's current device until the scope ends, since a world may be used from any thread and
/// the caller's own choice must survive. A negative number changes nothing.
class DeviceScope {
public:
    explicit DeviceScope(int device) noexcept {
        int current = -1;
        // A failure here is reported by the next call that is checked.
        if (device >= 0 && cudaGetDevice(&current) == cudaSuccess && current != device &&
            cudaSetDevice(device) == cudaSuccess) {
            previous_ = current;
        }
    }
    DeviceScope(const DeviceScope&) = delete;
    DeviceScope& operator=(const DeviceScope&) = delete;
    ~DeviceScope() {
        if (previous_ >= 0) {
            cudaSetDevice(previous_);
        }
    }

private:
    int previous_ = -1;
};

template <auto Destroy>
struct CudaDeleter {
    template <class T>
    void operator()(T* handle) const {
        Destroy(handle);
    }
};

template <class Handle, auto Destroy>
using CudaOwner = std::unique_ptr<std::remove_pointer_t<Handle>, CudaDeleter<Destroy>>;

using Stream = CudaOwner<cudaStream_t, cudaStreamDestroy>;
using Event = CudaOwner<cudaEvent_t, cudaEventDestroy>;
using Graph = CudaOwner<cudaGraph_t, cudaGraphDestroy>;
using GraphLaunch = CudaOwner<cudaGraphExec_t, cudaGraphExecDestroy>;
template <class T>
using Pinned = CudaOwner<T*, cudaFreeHost>;

enum class Priority { Normal, Highest };

inline Stream makeStream(Priority priority = Priority::Normal) {
    int lowest = 0;
    int highest = 0;
    SCREE_CUDA(cudaDeviceGetStreamPriorityRange(&lowest, &highest));
    cudaStream_t stream = nullptr;
    SCREE_CUDA(
        cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, priority == Priority::Highest ? highest : lowest));
    return Stream(stream);
}

inline Event makeEvent() {
    cudaEvent_t event = nullptr;
    SCREE_CUDA(cudaEventCreate(&event));
    return Event(event);
}

template <class T>
Pinned<T> makePinned(std::size_t count) {
    void* block = nullptr;
    SCREE_CUDA(cudaMallocHost(&block, count * sizeof(T)));
    return Pinned<T>(static_cast<T*>(block));
}

inline double millisecondsBetween(const Event& from, const Event& to) {
    float elapsed = 0;
    SCREE_CUDA(cudaEventElapsedTime(&elapsed, from.get(), to.get()));
    return elapsed;
}

}  // namespace scree
