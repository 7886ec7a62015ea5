#pragma once

#include <cstring>

#include "exec/cuda/cuda_resources.h"
#include "exec/memory.h"

namespace scree {

/// Memory on the device that is current when this is made, ordered by one stream. Transfers go through a pinned buffer,
/// so that enqueueing never blocks.
class CudaMemory final : public Memory {
public:
    explicit CudaMemory(cudaStream_t stream) : stream_(stream) {
        // In a shared pool, reusing a block can make this stream wait for the one that freed it.
        cudaMemPoolProps properties{};
        properties.allocType = cudaMemAllocationTypePinned;
        properties.location.type = cudaMemLocationTypeDevice;
        SCREE_CUDA(cudaGetDevice(&device_));
        properties.location.id = device_;
        cudaMemPool_t pool = nullptr;
        SCREE_CUDA(cudaMemPoolCreate(&pool, &properties));
        pool_.reset(pool);
    }

    void copy(void* target, const void* source, std::size_t bytes) override {
        const DeviceScope scope(device_);
        const EnqueueLock lock;
        SCREE_CUDA(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, stream_));
    }

    void upload(void* target, const void* source, std::size_t bytes) override {
        const DeviceScope scope(device_);
        for (std::size_t done = 0; done < bytes; done += kStagingBytes) {
            const std::size_t size = std::min(bytes - done, kStagingBytes);
            std::memcpy(staging_.get(), static_cast<const std::byte*>(source) + done, size);
            copy(static_cast<std::byte*>(target) + done, staging_.get(), size);
            SCREE_CUDA(cudaStreamSynchronize(stream_));
        }
    }

    void download(void* target, const void* source, std::size_t bytes) override {
        const DeviceScope scope(device_);
        for (std::size_t done = 0; done < bytes; done += kStagingBytes) {
            const std::size_t size = std::min(bytes - done, kStagingBytes);
            copy(staging_.get(), static_cast<const std::byte*>(source) + done, size);
            SCREE_CUDA(cudaStreamSynchronize(stream_));
            std::memcpy(static_cast<std::byte*>(target) + done, staging_.get(), size);
        }
    }

private:
    static constexpr std::size_t kStagingBytes = std::size_t{4} << 20U;

    void* obtain(std::size_t bytes) override {
        const DeviceScope scope(device_);
        const EnqueueLock lock;
        void* block = nullptr;
        const cudaError_t status = cudaMallocFromPoolAsync(&block, bytes, pool_.get(), stream_);
        if (status == cudaErrorMemoryAllocation) {
            cudaGetLastError();
            return nullptr;
        }
        checkCuda(status, "cudaMallocFromPoolAsync");
        return block;
    }

    void deallocate(void* block) noexcept override {
        const DeviceScope scope(device_);
        const EnqueueLock lock;
        cudaFreeAsync(block, stream_);
    }

    cudaStream_t stream_;
    int device_ = 0;
    CudaOwner<cudaMemPool_t, cudaMemPoolDestroy> pool_;
    Pinned<std::byte> staging_ = makePinned<std::byte>(kStagingBytes);
};

}  // namespace scree
