#pragma once

#include <array>
#include <memory>
#include <span>

#include "exec/column_stages.h"
#include "exec/launcher.h"
#include "exec/memory.h"
#include "scree/settings.h"
#include "scree/statistics.h"
#include "scree/view.h"

namespace scree {

/// Steps alternate between two lanes, so that one can be queued while the other runs. Each has its own graph, report
/// and transfer buffers. The step in a lane reads the copy of the state with that number, and writes the other.
inline constexpr u32 kLanes = 2;
inline constexpr u32 kMaxCounters = 76;

/// What a step writes straight into host memory.
struct StepReport {
    std::array<u64, kMaxCounters> counts;  ///< The counters at the step's end, or when it halted.
    u32 halted;
    u32 willCommit;  ///< Set as soon as the step cannot halt, so that the host can poll it.
};

struct StepPlan {
    /// Launches a step. The CUDA backend records that as a graph, so it must launch the same each time.
    std::function<void(const Launcher&, u32 lane, StepReport*)> launch;
    u32 kernelsToTime = 0;  ///< The kernels in a step, or zero to turn profiling off.
    u32 branches = 1;       ///< Those of the step's widest fork that may sort.
};

/// Arrays in the backend's memory, or their copies on the host.
using ByteRanges = std::vector<std::span<const std::byte>>;

/// One step, and the work around it that changes too often to be part of its graph.
struct Submission {
    struct Upload {
        void* target;
        std::span<const std::byte> source;
    };

    u32 lane = 0;
    PipelineSwitches switches;
    std::vector<Upload> uploads{};  ///< Copied while the previous step runs.
    ByteRanges downloads{};         ///< The previous step's results, copied while this one runs.
    std::vector<Job> before{}, after{};
};

struct Completion {
    StepReport report{};
    StepRecord record;     ///< Only its times are filled in.
    ByteRanges downloads;  ///< On the host, until the lane is used again.
};

/// Where steps run. The rules for when they run are StepQueue's, and the same for every backend.
class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    virtual Memory& memory() = 0;

    /// Launches work behind all that has been queued. The job holds the context's mutex, so it must not use `memory()`.
    virtual void run(const Job& job) = 0;
    template <class Task>
    void runTask(const Task& task) {
        run([&](const Launcher& launch) { launch(task); });
    }
    template <class Stage>
    void forEach(u32 count, const Stage& stage) {
        runTask(ForEach<Stage>{count, stage});
    }
    template <class T>
    void clear(T* records, u32 count = 1) {
        constexpr u32 kWordBytes = 4;
        forEach(count * (sizeof(T) / kWordBytes), ClearWords{reinterpret_cast<u32*>(records)});
    }

    /// No step may be in flight.
    virtual void plan(StepPlan plan) = 0;
    virtual void submit(const Submission& submission) = 0;
    virtual Completion await(u32 lane) = 0;
    /// Waits only until the lane's step has halted or is certain to commit.
    virtual bool willCommit(u32 lane) = 0;
    /// Copies a completed step's results to the host, without waiting for the steps behind it.
    virtual void fetch(void* hostTarget, const void* source, std::size_t bytes) = 0;
    /// Does the submission's downloads at once, with no step to overlap them with. Its lane must be idle.
    virtual ByteRanges download(const Submission& submission) = 0;
    virtual void synchronize() = 0;
    /// An event after all that has been queued.
    virtual DeviceEvent mark() = 0;
    virtual void waitFor(DeviceEvent event) = 0;
    /// Throws InputError for a caller's array that a stage could not read, since that would end the use of the GPU.
    virtual void requireReachable(const void* array, const char* what) const = 0;
    /// Makes the next step fail as a real fault of the device would.
    virtual void injectFault() = 0;

    /// The number of the GPU, or -1 on the CPU.
    [[nodiscard]] virtual int device() const = 0;
    [[nodiscard]] bool onGpu() const { return device() >= 0; }
    [[nodiscard]] virtual std::string deviceName() const = 0;
    [[nodiscard]] virtual std::vector<KernelInfo> kernels() const = 0;
};

std::unique_ptr<Backend> makeCpuBackend(u32 threads);
/// Only for a device that probeGpu() has found usable.
std::unique_ptr<Backend> makeCudaBackend(int device);
/// A backend for a program's own arrays, beside a world on this device, as World::device() numbers it.
inline std::unique_ptr<Backend> makeBackendOn(int device) {
    return device >= 0 ? makeCudaBackend(device) : makeCpuBackend(1);
}
/// From any thread, and beside any world's steps.
void copyFromDevice(int device, void* hostTarget, const void* source, std::size_t bytes);

}  // namespace scree
