#include "render/transfer/transfer.h"
// CUDA's header wants GL's types, which glad has to define first.
#include <cuda_gl_interop.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <exception>
#include <optional>

#include "exec/cuda/cuda_memory.h"
#include "render/gl/allocation.h"
#include "render/transfer/fluid_scratch.h"
#include "render/transfer/instance_kernels.h"
#include "render/transfer/instance_scratch.h"
#include "render/transfer/skin_scratch.h"

namespace scree {
namespace {

/// Fewer bodies take less time to draw than to cull by occlusion.
constexpr u32 kLeastToOcclude = 100'000;

/// A VBO that CUDA can map.
class SharedBuffer {
public:
    /// Every call must name the same type.
    template <class Item>
    void fit(std::size_t count, std::string_view what) {
        const std::size_t capacity = capacityFor(count, capacity_);
        if (capacity != capacity_) {
            resource_.reset();
            capacity_ = 0;
            allocateShaderBuffer(buffer_, what, capacity * sizeof(Item), nullptr, GL_DYNAMIC_DRAW);
            cudaGraphicsResource_t resource = nullptr;
            SCREE_CUDA(cudaGraphicsGLRegisterBuffer(&resource, buffer_, cudaGraphicsRegisterFlagsWriteDiscard));
            resource_.reset(resource);
            capacity_ = capacity;
        }
    }

    [[nodiscard]] GLuint name() const { return buffer_; }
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

    [[nodiscard]] void* pointer() const {
        void* mapped = nullptr;
        std::size_t bytes = 0;
        SCREE_CUDA(cudaGraphicsResourceGetMappedPointer(&mapped, &bytes, resource_));
        return mapped;
    }

private:
    cudaGraphicsResource_t resource_;
    cudaStream_t stream_;
};

/// The way from the kernels that write an array to the VBO that GL draws it from, by any path.
template <class Item>
class Outlet {
public:
    Outlet(cudaStream_t stream, Memory& memory, std::string_view what)
        : stream_(stream), memory_(memory), what_(what) {}

    /// `write(target)` enqueues the kernels. Their target is `onDevice`, unless they write the VBO themselves. After a
    /// readback the VBO is still to be filled, from `host()`, once the stream has finished.
    template <class Write>
    GLuint send(TransferPath path, std::size_t count, Item* onDevice, const Write& write) {
        const auto writeThrough = [&](Item* target) {
            {
                const EnqueueLock lock;
                write(path == TransferPath::Kernel ? target : onDevice);
            }
            if (path != TransferPath::Kernel) {
                memory_.copy(target, onDevice, count * sizeof(Item));
            }
        };
        if (path == TransferPath::Readback) {
            if (const std::size_t capacity = capacityFor(count, hostCapacity_); capacity != hostCapacity_) {
                host_ = makePinned<Item>(capacity);
                hostCapacity_ = capacity;
            }
            writeThrough(host_.get());
            return plain_;
        }
        // Two VBOs take turns, so that mapping one does not wait for the frame that GL is drawing from the other.
        SharedBuffer& buffer = shared_.at(turn_++ % shared_.size());
        buffer.fit<Item>(count, what_);
        const Mapping mapping(buffer, stream_);
        writeThrough(static_cast<Item*>(mapping.pointer()));
        return buffer.name();
    }

    [[nodiscard]] const Item* host() const { return host_.get(); }

private:
    cudaStream_t stream_;
    Memory& memory_;
    std::string_view what_;
    std::array<SharedBuffer, 2> shared_;
    std::size_t turn_ = 0;
    GlBuffer plain_;
    Pinned<Item> host_;
    std::size_t hostCapacity_ = 0;
};

/// Waits for a stream if an exception ends its scope, so that no kernel goes on reading a frame whose lease has ended.
class DrainOnThrow {
public:
    explicit DrainOnThrow(cudaStream_t stream) : stream_(stream) {}
    DrainOnThrow(const DrainOnThrow&) = delete;
    DrainOnThrow& operator=(const DrainOnThrow&) = delete;
    ~DrainOnThrow() {
        if (std::uncaught_exceptions() > 0) {
            cudaStreamSynchronize(stream_);
        }
    }

private:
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
        SharedBuffer().fit<Instance>(1, kInstancesName);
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
        InstanceSet set = write(frames.newest(), view, blend, path);
        if (path != TransferPath::Readback) {
            return set;
        }
        uploadSkins(set.skins, skins_ ? skins_->outlet.host() : nullptr);
        uploadFluid(set.fluid, fluid_ ? fluid_->outlet.host() : nullptr);
        return uploadInstances(std::move(set), outlet_.host());
    }

    [[nodiscard]] TransferPath pathFor(TransferPath wanted) const override {
        return whyNoInterop_.empty() && wanted != TransferPath::Cpu ? wanted : TransferPath::Readback;
    }
    [[nodiscard]] std::string whyNoInterop() const override { return whyNoInterop_; }

private:
    /// What only frames with deformables need, or only those with particles.
    template <class Scratch, class Item>
    struct Extra {
        Extra(cudaStream_t stream, Memory& memory, std::string_view what)
            : scratch(memory), outlet(stream, memory, what) {}
        Scratch scratch;
        Outlet<Item> outlet;
    };
    using Skins = Extra<SkinScratch, SkinVertex>;
    using Fluid = Extra<FluidScratch, FluidSprite>;

    InstanceSet write(const FrameExchange::Lease& frame, InstanceView view, const Blend& blend, TransferPath path) {
        const DrainOnThrow drain(stream_.get());
        view.blend = blend(*frame);
        const FluidSet fluid = sendFluid(*frame, view, path);
        const SkinSet skins = sendSkins(*frame, view, path);
        InstanceJob job = scratch_.prepare(*frame, view, path != TransferPath::Kernel);
        if (rangeCapacity_ < job.rangeCount) {
            ranges_ = makePinned<BatchRange>(std::size_t{2} * job.rangeCount);
            rangeCapacity_ = 2 * job.rangeCount;
        }
        const GLuint buffer = outlet_.send(path, job.bodyCount, job.instances, [&](Instance* target) {
            job.instances = target;
            kernels_.instances(job);
        });
        memory_.copy(ranges_.get(), job.ranges, job.rangeCount * sizeof(BatchRange));
        SCREE_CUDA(cudaStreamSynchronize(stream_.get()));
        return {buffer, {ranges_.get(), ranges_.get() + job.rangeCount}, frame->models, frame->step, skins, fluid};
    }

    SkinSet sendSkins(const Frame& frame, const InstanceView& view, TransferPath path) {
        if (!hasDeformables(frame)) {
            skins_.reset();
            return {};
        }
        if (!skins_) {
            skins_ = std::make_unique<Skins>(stream_.get(), memory_, kSkinsName);
        }
        SkinJob job = skins_->scratch.prepare(frame, view, path != TransferPath::Kernel);
        const GLuint buffer = skins_->outlet.send(path, job.counts.outputSize(), job.output, [&](SkinVertex* target) {
            job.output = target;
            kernels_.skins(job);
        });
        return {buffer, job.counts, skins_->scratch.ranges()};
    }

    FluidSet sendFluid(const Frame& frame, const InstanceView& view, TransferPath path) {
        if (!hasParticles(frame)) {
            fluid_.reset();
            return {};
        }
        if (!fluid_) {
            fluid_ = std::make_unique<Fluid>(stream_.get(), memory_, kFluidName);
        }
        FluidJob job = fluid_->scratch.prepare(frame, view);
        {
            const EnqueueLock lock;
            kernels_.fluidSurvey(job);
        }
        const FluidCounts counts = fluid_->scratch.counts();
        FluidSprite* onDevice = path == TransferPath::Kernel ? nullptr : fluid_->scratch.output(counts);
        const GLuint buffer = fluid_->outlet.send(path, counts.sprites(), onDevice, [&](FluidSprite* target) {
            job.output = target;
            kernels_.fluidSprites(job, counts);
        });
        return fluidSetOf(buffer, job, counts, frame.step);
    }

    std::optional<DeviceScope> whileDestroyed_;  // First, so that it outlasts the members below.
    int device_;
    std::string whyNoInterop_ = findWhyNoInterop(device_);
    Stream stream_ = makeStream(Priority::Highest);  // So that a frame does not wait for a whole step.
    CudaMemory memory_{stream_.get()};
    InstanceScratch scratch_{memory_, kLeastToOcclude};
    InstanceKernels kernels_ = makeInstanceKernels(stream_.get(), memory_);
    Pinned<BatchRange> ranges_;
    u32 rangeCapacity_ = 0;
    Outlet<Instance> outlet_{stream_.get(), memory_, kInstancesName};
    std::unique_ptr<Skins> skins_;
    std::unique_ptr<Fluid> fluid_;
};

}  // namespace

std::unique_ptr<InstanceTransfer> makeCudaTransfer(int device) {
    const DeviceScope scope(device);
    return std::make_unique<CudaTransfer>(device);
}

}  // namespace scree
