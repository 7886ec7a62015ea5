#pragma once

#include <array>
#include <memory>
#include <span>

#include "exec/memory.h"
#include "runtime/edits.h"
#include "runtime/step_data.h"
#include "scree/settings.h"
#include "scree/statistics.h"

namespace scree {

/// Steps alternate between an odd and an even lane, each with its own report, events and mirror buffers.
inline constexpr u32 kLanes = 2;

/// What a captured step has built into it.
struct StepPlan {
    StepData data;
    std::array<Transform*, kLanes> mirror;  ///< Null while the mirror is off.
    bool profiling;
};

struct Submission {
    u32 lane = 0;
    PipelineSwitches switches;
    u32 mirrorBodies = 0;  ///< Of the other lane's frame, to copy to the host now.
    Edits afterwards{};    ///< What publishes the step, if anything does.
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
    /// No step may be in flight.
    virtual void plan(const StepPlan& plan) = 0;
    virtual void submit(const Submission& submission) = 0;
    virtual Completion await(u32 lane) = 0;
    /// Copies a lane's mirror frame with no step to hide it behind.
    virtual std::span<const Transform> fetchMirror(u32 lane, u32 bodies, const PipelineSwitches& switches) = 0;
    virtual void synchronize() = 0;
    /// Makes the next step fail as a real fault of the device would.
    virtual void injectFault() = 0;

    [[nodiscard]] virtual bool onGpu() const = 0;
    [[nodiscard]] virtual std::string deviceName() const = 0;
    [[nodiscard]] virtual std::vector<KernelInfo> kernels() const = 0;
};

std::unique_ptr<Backend> makeCpuBackend(u32 threads);
/// Only after probeGpu() has found a GPU.
std::unique_ptr<Backend> makeCudaBackend();

}  // namespace scree
