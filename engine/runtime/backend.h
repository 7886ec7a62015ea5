#pragma once

#include <array>
#include <memory>
#include <span>

#include "exec/memory.h"
#include "runtime/edits.h"
#include "runtime/step_data.h"
#include "scree/settings.h"
#include "scree/statistics.h"
#include "scree/view.h"

namespace scree {

/// Steps alternate between an odd and an even lane, each with its own report, events and mirror buffers.
inline constexpr u32 kLanes = 2;

/// What a captured step has built into it.
struct StepPlan {
    StepData data;
    std::array<Transform*, kLanes> mirror;  ///< Null while the mirror is off.
    std::array<ContactEvent*, kLanes> events;
    bool profiling;
};

/// Host bytes that a step needs on the device.
struct Upload {
    void* target = nullptr;
    std::span<const std::byte> source{};
};

struct Submission {
    u32 lane = 0;
    PipelineSwitches switches;
    u32 mirrorRecords = 0;  ///< Of the other lane's frame, to copy to the host now.
    Upload upload{};
    Edits beforehand{};
    Edits afterwards{};  ///< What publishes the step, if anything does.
};

struct Completion {
    StepReport report{};
    StepRecord record;  ///< Only its times are filled in.
    std::span<const Transform> mirror;
};

/// Where steps run. The rules for when they run are StepQueue's, and the same for every backend.
class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    virtual Memory& memory() = 0;
    virtual void edit(u32 count, const Edit& stage) = 0;
    void edit(const Edits& edits) {
        for (const auto& [count, stage] : edits) {
            edit(count, stage);
        }
    }
    template <class T>
    void clear(T* record) {
        edit(sizeof(T) / sizeof(u32), ClearWords{reinterpret_cast<u32*>(record)});
    }
    /// No step may be in flight.
    virtual void plan(const StepPlan& plan) = 0;
    virtual void submit(const Submission& submission) = 0;
    virtual Completion await(u32 lane) = 0;
    /// Waits only until the lane's step has halted or passed its point of no return.
    virtual bool willCommit(u32 lane) = 0;
    /// Copies what a completed step has left, without waiting for the steps behind it.
    virtual void fetch(void* hostTarget, const void* source, std::size_t bytes) = 0;
    /// Copies a lane's mirror frame with no step to hide it behind.
    virtual std::span<const Transform> fetchMirror(u32 lane, u32 records, const PipelineSwitches& switches) = 0;
    virtual void synchronize() = 0;
    /// An event after all that has been enqueued.
    virtual DeviceEvent mark() = 0;
    virtual void waitFor(DeviceEvent event) = 0;
    /// Throws InputError for a caller's array that a stage could not read, since that would end the use of the GPU.
    virtual void requireReachable(const void* array, const char* what) const = 0;
    /// Makes the next step fail as a real fault of the device would.
    virtual void injectFault() = 0;

    [[nodiscard]] virtual bool onGpu() const = 0;
    [[nodiscard]] virtual std::string deviceName() const = 0;
    [[nodiscard]] virtual std::vector<KernelInfo> kernels() const = 0;
};

std::unique_ptr<Backend> makeCpuBackend(u32 threads);
/// Only after probeGpu() has found a GPU.
std::unique_ptr<Backend> makeCudaBackend();
/// From any thread, and beside any world's steps.
void copyFromDevice(void* hostTarget, const void* source, std::size_t bytes);

}  // namespace scree
