#include "render/transfer/transfer.h"
// CUDA's header wants GL's types, which glad has to define first.
#include <cuda_gl_interop.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "exec/cuda/cuda_memory.h"
#include "render/gl/allocation.h"
#include "render/transfer/instance_kernels.h"
#include "render/transfer/instance_scratch.h"

namespace scree {
namespace {

/// A VBO that CUDA can map.
class SharedBuffer {
public:
    void fit(std::size_t instances) {
        const std::size_t capacity = capacityFor(instances, capacity_);
        if (capacity != capacity_) {
            resource_.reset();
            capacity_ = 0;
            allocateShaderBuffer(buffer_, "the bodies' instances", capacity * sizeof(Instance), nullptr,
                                 GL_DYNAMIC_DRAW);
            cudaGraphicsResource_t resource = nullptr;
            SCREE_CUDA(cudaGraphicsGLRegisterBuffer(&resource, buffer_, cudaGraphicsRegisterFlagsWriteDiscard));
            resource_.reset(resource);
            capacity_ = capacity;
        }
    }

    [[nodiscard]] GLuint name() const { return buffer_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] cudaGraphicsResource_t resource() const { return resource_.get(); }

private:
    GlBuffer buffer_;
    CudaOwner<cudaGraphicsResource_t, cudaGraphicsUnregisterResource> resource_;
    std::size_t capacity_ = 0;
};

/// Mapping and unmapping can wait on GL, so they are done without the context's mutex.
class Mapping {
public:
    Mapping(const SharedBuffer& buffer, cudaStream_t stream) : resource_(buffer.resource()), stream_(stream) {
        SCREE_CUDA(cudaGraphicsMapResources(1, &resource_, stream));
    }
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping() { cudaGraphicsUnmapResources(1, &resource_, stream_); }

    [[nodiscard]] Instance* instances() const {
        void* pointer = nullptr;
        std::size_t bytes = 0;
        SCREE_CUDA(cudaGraphicsResourceGetMappedPointer(&pointer, &bytes, resource_));
        return static_cast<Instance*>(pointer);
    }

private:
    cudaGraphicsResource_t resource_;
    cudaStream_t stream_;
};

std::string findWhyNoInterop(int device) {
    std::array<int, 8> glDevices{};
    unsigned count = 0;
    const cudaError_t status = cudaGLGetDevices(&count, glDevices.data(), glDevices.size(), cudaGLDeviceListAll);
    cudaGetLastError();
    const char* renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (status != cudaSuccess || count == 0) {
        return fmt::format("the window is drawn by {}, which shares no memory with the CUDA device", renderer);
    }
    if (std::count(glDevices.begin(), glDevices.begin() + count, device) == 0) {
        return fmt::format("the window is drawn by CUDA device {} ({}), and the physics runs on device {}",
                           glDevices[0], renderer, device);
    }
    try {
        SharedBuffer().fit(1);
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

/// Its streams and memory are on the frames' device, which is current while it is made, used and destroyed.
class CudaTransfer final : public InstanceTransfer {
public:
    explicit CudaTransfer(int device) : device_(device) {}
    ~CudaTransfer() override { whileDestroyed_.emplace(device_); }

    InstanceSet transfer(FrameExchange& frames, InstanceView view, const Blend& blend, TransferPath wanted) override {
        const DeviceScope scope(device_);
        const TransferPath path = pathFor(wanted);
        return path == TransferPath::Readback ? readBack(frames, view, blend) : writeShared(frames, view, blend, path);
    }

    [[nodiscard]] TransferPath pathFor(TransferPath wanted) const override {
        return whyNoInterop_.empty() && wanted != TransferPath::Cpu ? wanted : TransferPath::Readback;
    }
    [[nodiscard]] std::string whyNoInterop() const override { return whyNoInterop_; }

private:
    InstanceSet writeShared(FrameExchange& frames, InstanceView view, const Blend& blend, TransferPath path) {
        // Two VBOs take turns, so that mapping one does not wait for the frame that GL is drawing from the other.
        SharedBuffer& buffer = shared_.at(frameNumber_++ % shared_.size());
        const FrameExchange::Lease frame = frames.newest();
        view.blend = blend(*frame);
        buffer.fit(frame->drawnCount());
        InstanceJob job = scratch_.prepare(*frame, view, path == TransferPath::DeviceCopy);
        {
            const Mapping mapping(buffer, stream_.get());
            if (path == TransferPath::Kernel) {
                job.instances = mapping.instances();
            }
            enqueue(job, path == TransferPath::Kernel ? nullptr : mapping.instances());
        }
        return finish(buffer.name(), job, *frame);
    }

    InstanceSet readBack(FrameExchange& frames, InstanceView view, const Blend& blend) {
        InstanceSet set;
        {
            const FrameExchange::Lease frame = frames.newest();
            view.blend = blend(*frame);
            if (const std::size_t capacity = capacityFor(frame->drawnCount(), hostCapacity_);
                capacity != hostCapacity_) {
                host_ = makePinned<Instance>(capacity);
                hostCapacity_ = capacity;
            }
            const InstanceJob job = scratch_.prepare(*frame, view, true);
            enqueue(job, host_.get());
            set = finish(plain_, job, *frame);
        }
        return uploadInstances(std::move(set), host_.get());
    }

    InstanceSet finish(GLuint buffer, const InstanceJob& job, const Frame& frame) {
        SCREE_CUDA(cudaStreamSynchronize(stream_.get()));
        return {buffer, {ranges_.get(), ranges_.get() + job.rangeCount}, frame.models, frame.step};
    }

    void enqueue(const InstanceJob& job, Instance* copyTo) {
        if (rangeCapacity_ < job.rangeCount) {
            ranges_ = makePinned<BatchRange>(std::size_t{2} * job.rangeCount);
            rangeCapacity_ = 2 * job.rangeCount;
        }
        {
            const EnqueueLock lock;
            kernels_(job);
        }
        if (copyTo != nullptr) {
            memory_.copy(copyTo, job.instances, job.bodyCount * sizeof(Instance));
        }
        memory_.copy(ranges_.get(), job.ranges, job.rangeCount * sizeof(BatchRange));
    }

    std::optional<DeviceScope> whileDestroyed_;  // First, so that it outlasts the members below.
    int device_;
    std::string whyNoInterop_ = findWhyNoInterop(device_);
    Stream stream_ = makeStream(Priority::Highest);  // So that a frame does not wait for a whole step.
    CudaMemory memory_{stream_.get()};
    InstanceScratch scratch_{memory_};
    std::function<void(const InstanceJob&)> kernels_ = makeInstanceKernels(stream_.get(), memory_);
    Pinned<BatchRange> ranges_;
    u32 rangeCapacity_ = 0;
    std::array<SharedBuffer, 2> shared_;
    std::size_t frameNumber_ = 0;
    GlBuffer plain_;
    Pinned<Instance> host_;
    std::size_t hostCapacity_ = 0;
};

}  // namespace

std::unique_ptr<InstanceTransfer> makeCudaTransfer(int device) {
    const DeviceScope scope(device);
    return std::make_unique<CudaTransfer>(device);
}

}  // namespace scree
