#include <nvtx3/nvToolsExt.h>

#include <array>
#include <atomic>
#include <thread>

#include "backend/cuda_clock.h"
#include "backend/cuda_fault.h"
#include "backend/cuda_lane.h"
#include "exec/cuda/cuda_memory.h"
#include "exec/cuda/kernel_queue.h"
#include "exec/cuda/kernel_stamps.h"

namespace scree {
namespace {

/// Names a stretch of the host's time for Nsight.
class NvtxRange {
public:
    explicit NvtxRange(const char* name) { nvtxRangePushA(name); }
    NvtxRange(const NvtxRange&) = delete;
    NvtxRange& operator=(const NvtxRange&) = delete;
    ~NvtxRange() { nvtxRangePop(); }
};

void copyAndWait(void* hostTarget, const void* source, std::size_t bytes, cudaStream_t stream) {
    SCREE_CUDA(cudaMemcpyAsync(hostTarget, source, bytes, cudaMemcpyDeviceToHost, stream));
    SCREE_CUDA(cudaStreamSynchronize(stream));
}

/// It must be made with its device current. After that, each call makes it so for itself.
class CudaBackend final : public Backend {
public:
    explicit CudaBackend(int device) : device_(device) {}
    CudaBackend(const CudaBackend&) = delete;
    CudaBackend& operator=(const CudaBackend&) = delete;
    ~CudaBackend() override {
        whileDestroying_.emplace(device_);
        cudaStreamSynchronize(compute_.get());
        cudaStreamSynchronize(copy_.get());
        cudaStreamSynchronize(upload_.get());
    }

    Memory& memory() override { return memory_; }

    void run(const Job& job) override {
        const DeviceScope scope(device_);
        const EnqueueLock lock;
        job(Launcher(&kernels_));
    }

    void plan(StepPlan plan) override {
        const DeviceScope scope(device_);
        const u32 stamps = kMostStampsPerKernel * plan.kernelsToTime;
        stamps_.resize(stamps);
        kernels_.reserveBranches(plan.branches);
        for (Lane& lane : lanes_) {
            lane.graph.reset();
            lane.stamps = stamps == 0 ? nullptr : makePinned<u64>(stamps);
        }
        plan_ = std::move(plan);
    }

    void submit(const Submission& submission) override {
        const DeviceScope scope(device_);
        const NvtxRange range("Enqueue step");
        Lane& lane = lanes_[submission.lane];
        if (submission.switches.graph && !lane.graph) {
            lane.graph = kernels_.record([&] { launchStep(submission.lane); });
        }
        lane.download.reserve(submission.downloads, submission.switches.pinned);
        lane.downloadsOnOwnStream = submission.switches.overlap;
        if (!lane.downloadsOnOwnStream) {
            enqueueDownloads(submission, compute_.get());
        }
        enqueueUploads(submission);
        enqueueStep(submission);
        if (lane.downloadsOnOwnStream) {
            enqueueDownloads(submission, copy_.get());
        }
    }

    Completion await(u32 index) override {
        const DeviceScope scope(device_);
        const NvtxRange range("Await step");
        const Lane& lane = lanes_[index];
        SCREE_CUDA(cudaEventSynchronize(lane.stepEnded.get()));
        clock_.refresh();
        Completion done{*lane.report, {}, {lane.download.onHost.begin(), lane.download.onHost.end()}};
        done.record.compute = clock_.span(lane.stepBegun, lane.stepEnded);
        if (const HostTransfer& copy = lane.download; !copy.isEmpty()) {
            SCREE_CUDA(cudaEventSynchronize(copy.ended.get()));
            const double begin = done.record.compute.begin + millisecondsBetween(lane.stepBegun, copy.begun);
            done.record.copy = {begin, begin + millisecondsBetween(copy.begun, copy.ended)};
            done.record.copyOnOwnStream = lane.downloadsOnOwnStream;
        }
        if (const HostTransfer& copy = lane.upload; !copy.isEmpty()) {
            const double end = done.record.compute.begin - millisecondsBetween(copy.ended, lane.stepBegun);
            done.record.upload = {end - millisecondsBetween(copy.begun, copy.ended), end};
        }
        done.record.kernels = timeKernels(lane.kernels, lane.stamps.get(), done.record.compute.begin);
        return done;
    }

    bool willCommit(u32 index) override {
        const DeviceScope scope(device_);
        const Lane& lane = lanes_[index];
        const std::atomic_ref isCertain(lane.report->willCommit);
        // A step that has halted soon ends, and so does one on a device that has failed.
        while (isCertain.load() == 0 && cudaEventQuery(lane.stepEnded.get()) == cudaErrorNotReady) {
            std::this_thread::yield();
        }
        return isCertain.load() != 0;
    }

    void fetch(void* hostTarget, const void* source, std::size_t bytes) override {
        const DeviceScope scope(device_);
        copyAndWait(hostTarget, source, bytes, copy_.get());
    }

    ByteRanges download(const Submission& submission) override {
        const DeviceScope scope(device_);
        HostTransfer& copy = lanes_[submission.lane].download;
        copy.reserve(submission.downloads, submission.switches.pinned);
        enqueueDownloads(submission, compute_.get());
        synchronize();
        return {copy.onHost.begin(), copy.onHost.end()};
    }

    void synchronize() override {
        const DeviceScope scope(device_);
        SCREE_CUDA(cudaStreamSynchronize(compute_.get()));
    }

    DeviceEvent mark() override {
        run([&](const Launcher&) { SCREE_CUDA(cudaEventRecord(mark_.get(), compute_.get())); });
        return mark_.get();
    }

    void waitFor(DeviceEvent event) override {
        if (event != nullptr) {
            run([&](const Launcher&) { SCREE_CUDA(cudaStreamWaitEvent(compute_.get(), event)); });
        }
    }

    void requireReachable(const void* array, const char* what) const override {
        const DeviceScope scope(device_);
        cudaPointerAttributes attributes{};
        if (cudaPointerGetAttributes(&attributes, array) != cudaSuccess || array == nullptr ||
            attributes.type == cudaMemoryTypeUnregistered || attributes.devicePointer != array) {
            cudaGetLastError();
            throw InputError(std::string("the array of ") + what + " is not in memory that the GPU can reach");
        }
    }

    void injectFault() override {
        run([&](const Launcher&) { launchFaultyKernel(compute_.get()); });
    }

    [[nodiscard]] int device() const override { return device_; }
    [[nodiscard]] std::string deviceName() const override { return probeGpu(device_).gpu.value_or(GpuInfo{}).name; }
    [[nodiscard]] std::vector<KernelInfo> kernels() const override { return kernels_.kernels(); }

private:
    void launchStep(u32 index) {
        Lane& lane = lanes_[index];
        lane.kernels = kernels_.stamp({stamps_.data(), stamps_.capacity()},
                                      [&] { plan_.launch(Launcher(&kernels_), index, lane.report.get()); });
    }

    void enqueueUploads(const Submission& submission) {
        HostTransfer& copy = lanes_[submission.lane].upload;
        ByteRanges sources;
        for (const Submission::Upload& upload : submission.uploads) {
            sources.push_back(upload.source);
        }
        copy.reserve(sources, true);
        if (copy.isEmpty()) {
            return;
        }
        for (std::size_t i = 0; i < sources.size(); ++i) {
            std::ranges::copy(sources[i], copy.onHost[i].begin());
        }
        const EnqueueLock lock;
        cudaStream_t stream = submission.switches.overlap ? upload_.get() : compute_.get();
        SCREE_CUDA(cudaEventRecord(copy.begun.get(), stream));
        for (std::size_t i = 0; i < sources.size(); ++i) {
            SCREE_CUDA(cudaMemcpyAsync(submission.uploads[i].target, copy.onHost[i].data(), sources[i].size(),
                                       cudaMemcpyHostToDevice, stream));
        }
        SCREE_CUDA(cudaEventRecord(copy.ended.get(), stream));
        SCREE_CUDA(cudaStreamWaitEvent(compute_.get(), copy.ended.get()));
    }

    void enqueueStep(const Submission& submission) {
        const EnqueueLock lock;
        const Launcher launcher(&kernels_);
        Lane& lane = lanes_[submission.lane];
        const Lane& before = lanes_[1 - submission.lane];
        if (before.downloadsOnOwnStream && !before.download.isEmpty()) {
            // This step overwrites the arrays that were being downloaded beside the last step.
            SCREE_CUDA(cudaStreamWaitEvent(compute_.get(), before.download.ended.get()));
        }
        lane.report->willCommit = 0;
        SCREE_CUDA(cudaEventRecord(lane.stepBegun.get(), compute_.get()));
        for (const Job& job : submission.before) {
            job(launcher);
        }
        if (submission.switches.graph) {
            SCREE_CUDA(cudaGraphLaunch(lane.graph.get(), compute_.get()));
        } else {
            launchStep(submission.lane);
        }
        if (!lane.kernels.empty()) {
            SCREE_CUDA(cudaMemcpyAsync(lane.stamps.get(), stamps_.data(), lane.kernels.size() * sizeof(u64),
                                       cudaMemcpyDeviceToHost, compute_.get()));
        }
        for (const Job& job : submission.after) {
            job(launcher);
        }
        SCREE_CUDA(cudaEventRecord(lane.stepEnded.get(), compute_.get()));
    }

    void enqueueDownloads(const Submission& submission, cudaStream_t stream) {
        const Lane& lane = lanes_[submission.lane];
        const HostTransfer& copy = lane.download;
        if (copy.isEmpty()) {
            return;
        }
        std::unique_lock lock(contextMutex(), std::defer_lock);
        if (submission.switches.pinned) {  // A copy to pageable memory blocks, and the mutex is not for waiting.
            lock.lock();
        }
        if (stream == copy_.get()) {
            SCREE_CUDA(cudaStreamWaitEvent(stream, lane.stepBegun.get()));
        }
        SCREE_CUDA(cudaEventRecord(copy.begun.get(), stream));
        for (std::size_t i = 0; i < copy.onHost.size(); ++i) {
            SCREE_CUDA(cudaMemcpyAsync(copy.onHost[i].data(), submission.downloads[i].data(), copy.onHost[i].size(),
                                       cudaMemcpyDeviceToHost, stream));
        }
        SCREE_CUDA(cudaEventRecord(copy.ended.get(), stream));
    }

    std::optional<DeviceScope> whileDestroying_;  ///< It comes first, so that it outlasts the members that use CUDA.
    int device_;
    Stream compute_ = makeStream();
    Stream copy_ = makeStream();
    Stream upload_ = makeStream();
    Event mark_ = makeEvent();
    CudaMemory memory_{compute_.get()};
    KernelQueue kernels_{compute_.get(), memory_};
    Buffer<u64> stamps_{memory_};
    CudaClock clock_;
    std::array<Lane, kLanes> lanes_;
    StepPlan plan_{};
};

}  // namespace

std::unique_ptr<Backend> makeCudaBackend(int device) {
    const DeviceScope scope(device);
    return std::make_unique<CudaBackend>(device);
}

void copyFromDevice(int device, void* hostTarget, const void* source, std::size_t bytes) {
    const DeviceScope scope(device);
    copyAndWait(hostTarget, source, bytes, cudaStreamPerThread);
}

}  // namespace scree
