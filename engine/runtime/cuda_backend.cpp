#include <nvtx3/nvToolsExt.h>

#include <array>
#include <atomic>
#include <thread>

#include "exec/cuda/cuda_memory.h"
#include "runtime/cuda_clock.h"
#include "runtime/cuda_lane.h"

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

class CudaBackend final : public Backend {
public:
    CudaBackend() { stamps_.resize(CudaLauncher::kMaxKernels); }
    CudaBackend(const CudaBackend&) = delete;
    CudaBackend& operator=(const CudaBackend&) = delete;
    ~CudaBackend() override {
        cudaStreamSynchronize(compute_.get());
        cudaStreamSynchronize(copy_.get());
        cudaStreamSynchronize(upload_.get());
    }

    Memory& memory() override { return memory_; }

    void edit(u32 count, const Edit& stage) override {
        const EnqueueLock lock;
        launcher_.edit(count, stage);
    }

    void plan(const StepPlan& plan) override {
        plan_ = plan;
        for (Lane& lane : lanes_) {
            lane.graph.reset();
        }
    }

    void submit(const Submission& submission) override {
        const NvtxRange range("Enqueue step");
        Lane& lane = lanes_[submission.lane];
        if (submission.switches.graph && !lane.graph) {
            // A capture enqueues nothing and is private to this thread, so it need not hold up the renderer.
            lane.graph = captureGraph(compute_.get(), [&] { launchKernels(submission.lane); });
        }
        lane.copied = lane.hostMirror.room(submission.mirrorRecords, submission.switches.pinned);
        lane.copyOnOwnStream = submission.switches.overlap;
        if (!lane.copyOnOwnStream) {
            enqueueCopy(submission.lane, compute_.get(), submission.switches.pinned);
        }
        enqueueUpload(submission);
        enqueueStep(submission);
        if (lane.copyOnOwnStream) {
            enqueueCopy(submission.lane, copy_.get(), submission.switches.pinned);
        }
    }

    Completion await(u32 index) override {
        const NvtxRange range("Await step");
        const Lane& lane = lanes_[index];
        SCREE_CUDA(cudaEventSynchronize(lane.stepEnded.get()));
        clock_.refresh();
        Completion done{*lane.report, {}, lane.copied};
        done.record.compute = clock_.span(lane.stepBegun, lane.stepEnded);
        if (!lane.copied.empty()) {
            SCREE_CUDA(cudaEventSynchronize(lane.copyEnded.get()));
            const double begin = done.record.compute.begin + millisecondsBetween(lane.stepBegun, lane.copyBegun);
            done.record.copy = {begin, begin + millisecondsBetween(lane.copyBegun, lane.copyEnded)};
            done.record.copyOnOwnStream = lane.copyOnOwnStream;
        }
        if (!lane.uploaded.empty()) {
            const double end = done.record.compute.begin - millisecondsBetween(lane.uploadEnded, lane.stepBegun);
            done.record.upload = {end - millisecondsBetween(lane.uploadBegun, lane.uploadEnded), end};
        }
        done.record.kernels = timedKernels(lane, done.record.compute);
        return done;
    }

    bool willCommit(u32 index) override {
        const Lane& lane = lanes_[index];
        const std::atomic_ref passed(*lane.willCommit);
        // A step that has halted soon ends, and so does one on a device that has failed.
        while (passed.load() == 0 && cudaEventQuery(lane.stepEnded.get()) == cudaErrorNotReady) {
            std::this_thread::yield();
        }
        return passed.load() != 0;
    }

    void fetch(void* hostTarget, const void* source, std::size_t bytes) override {
        copyAndWait(hostTarget, source, bytes, copy_.get());
    }

    std::span<const Transform> fetchMirror(u32 index, u32 records, const PipelineSwitches& switches) override {
        Lane& carrier = lanes_[1 - index];
        carrier.copied = carrier.hostMirror.room(records, switches.pinned);
        enqueueCopy(1 - index, compute_.get(), switches.pinned);
        synchronize();
        return carrier.copied;
    }

    void synchronize() override { SCREE_CUDA(cudaStreamSynchronize(compute_.get())); }
    DeviceEvent mark() override {
        const EnqueueLock lock;
        SCREE_CUDA(cudaEventRecord(mark_.get(), compute_.get()));
        return mark_.get();
    }

    void waitFor(DeviceEvent event) override {
        if (event != nullptr) {
            const EnqueueLock lock;
            SCREE_CUDA(cudaStreamWaitEvent(compute_.get(), event));
        }
    }

    void requireReachable(const void* array, const char* what) const override {
        cudaPointerAttributes attributes{};
        if (cudaPointerGetAttributes(&attributes, array) != cudaSuccess || array == nullptr ||
            attributes.type == cudaMemoryTypeUnregistered || attributes.devicePointer != array) {
            cudaGetLastError();
            throw InputError(std::string("the array of ") + what + " is not in memory that the GPU can reach");
        }
    }

    void injectFault() override { edit(1, FailDevice{}); }
    [[nodiscard]] bool onGpu() const override { return true; }
    [[nodiscard]] std::string deviceName() const override { return probeGpu().gpu.value_or(GpuInfo{}).name; }
    [[nodiscard]] std::vector<KernelInfo> kernels() const override { return launcher_.kernels(); }

private:
    void launchKernels(u32 index) {
        Lane& lane = lanes_[index];
        u64* stamps = plan_.profiling ? stamps_.data() : nullptr;
        lane.kernels = launcher_.step(
            plan_.data, {plan_.mirror[index], plan_.events[index], lane.report.get(), lane.willCommit.get()}, stamps);
        if (stamps != nullptr) {
            SCREE_CUDA(cudaMemcpyAsync(lane.stamps.get(), stamps, lane.kernels.size() * sizeof(u64),
                                       cudaMemcpyDeviceToHost, compute_.get()));
        }
    }

    void enqueueUpload(const Submission& submission) {
        Lane& lane = lanes_[submission.lane];
        lane.uploaded = lane.staging.room(submission.upload.source.size(), true);
        if (lane.uploaded.empty()) {
            return;
        }
        std::ranges::copy(submission.upload.source, lane.uploaded.begin());
        const EnqueueLock lock;
        cudaStream_t stream = submission.switches.overlap ? upload_.get() : compute_.get();
        SCREE_CUDA(cudaEventRecord(lane.uploadBegun.get(), stream));
        SCREE_CUDA(cudaMemcpyAsync(submission.upload.target, lane.uploaded.data(), lane.uploaded.size(),
                                   cudaMemcpyHostToDevice, stream));
        SCREE_CUDA(cudaEventRecord(lane.uploadEnded.get(), stream));
        SCREE_CUDA(cudaStreamWaitEvent(compute_.get(), lane.uploadEnded.get()));
    }

    void launch(const Edits& edits) {
        for (const auto& [count, stage] : edits) {
            launcher_.edit(count, stage);
        }
    }

    void enqueueStep(const Submission& submission) {
        const EnqueueLock lock;
        Lane& lane = lanes_[submission.lane];
        const Lane& before = lanes_[1 - submission.lane];
        if (before.copyOnOwnStream && !before.copied.empty()) {
            // This step overwrites the buffer that the copy beside the last step was reading.
            SCREE_CUDA(cudaStreamWaitEvent(compute_.get(), before.copyEnded.get()));
        }
        *lane.willCommit = 0;
        SCREE_CUDA(cudaEventRecord(lane.stepBegun.get(), compute_.get()));
        launch(submission.beforehand);
        if (submission.switches.graph) {
            SCREE_CUDA(cudaGraphLaunch(lane.graph.get(), compute_.get()));
        } else {
            launchKernels(submission.lane);
        }
        launch(submission.afterwards);
        SCREE_CUDA(cudaEventRecord(lane.stepEnded.get(), compute_.get()));
    }

    void enqueueCopy(u32 index, cudaStream_t stream, bool pinned) {
        const Lane& lane = lanes_[index];
        if (lane.copied.empty()) {
            return;
        }
        std::unique_lock lock(contextMutex(), std::defer_lock);
        if (pinned) {  // A copy to pageable memory blocks, and the mutex is not for waiting.
            lock.lock();
        }
        if (stream == copy_.get()) {
            SCREE_CUDA(cudaStreamWaitEvent(stream, lane.stepBegun.get()));
        }
        SCREE_CUDA(cudaEventRecord(lane.copyBegun.get(), stream));
        SCREE_CUDA(cudaMemcpyAsync(lane.copied.data(), plan_.mirror[1 - index], lane.copied.size_bytes(),
                                   cudaMemcpyDeviceToHost, stream));
        SCREE_CUDA(cudaEventRecord(lane.copyEnded.get(), stream));
    }

    /// Each kernel lasts until the next one starts. The last only writes the report, and gets no length.
    static std::vector<KernelSpan> timedKernels(const Lane& lane, TimeSpan compute) {
        std::vector<KernelSpan> kernels = lane.kernels;
        const u64* stamps = lane.stamps.get();
        const auto timeOf = [&](std::size_t i) {
            return compute.begin + static_cast<double>(stamps[std::min(i, kernels.size() - 1)] - stamps[0]) * 1e-6;
        };
        for (std::size_t i = 0; i < kernels.size(); ++i) {
            kernels[i].time = {timeOf(i), timeOf(i + 1)};
        }
        return kernels;
    }

    Stream compute_ = makeStream();
    Stream copy_ = makeStream();
    Stream upload_ = makeStream();
    Event mark_ = makeEvent();
    CudaMemory memory_{compute_.get()};
    CudaLauncher launcher_{compute_.get(), memory_};
    Buffer<u64> stamps_{memory_};
    CudaClock clock_;
    std::array<Lane, kLanes> lanes_;
    StepPlan plan_{};
};

}  // namespace

std::unique_ptr<Backend> makeCudaBackend() {
    return std::make_unique<CudaBackend>();
}

void copyFromDevice(void* hostTarget, const void* source, std::size_t bytes) {
    copyAndWait(hostTarget, source, bytes, cudaStreamPerThread);
}

}  // namespace scree
