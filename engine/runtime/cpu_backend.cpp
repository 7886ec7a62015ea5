#include <fmt/format.h>

#include <array>

#include "exec/cpu/host_memory.h"
#include "runtime/backend.h"
#include "runtime/cpu_step.h"

namespace scree {
namespace {

class CpuBackend final : public Backend {
public:
    explicit CpuBackend(u32 threads) : executor_(threads) {}

    Memory& memory() override { return memory_; }

    void edit(u32 count, const Edit& stage) override { runEdit(executor_, count, stage); }

    void plan(const StepPlan& plan) override { plan_ = plan; }

    void submit(const Submission& submission) override {
        if (failed_) {
            throw DeviceError("the backend failed, as it was told to");
        }
        Completion& done = completions_[submission.lane];
        done = {.mirror = {plan_.mirror[1 - submission.lane], submission.mirrorRecords}};
        done.record.compute.begin = nowMilliseconds();
        memory_.upload(submission.upload.target, submission.upload.source.data(), submission.upload.source.size());
        Backend::edit(submission.beforehand);
        u32 passed = 0;
        executor_.recordInto(plan_.profiling ? &done.record.kernels : nullptr);
        runStepOnCpu(executor_, plan_.data,
                     {plan_.mirror[submission.lane], plan_.events[submission.lane], &done.report, &passed});
        executor_.recordInto(nullptr);
        Backend::edit(submission.afterwards);
        done.record.compute.end = nowMilliseconds();
    }

    Completion await(u32 lane) override { return std::move(completions_[lane]); }
    bool willCommit(u32 lane) override { return !completions_[lane].report.halted; }
    void fetch(void* hostTarget, const void* source, std::size_t bytes) override {
        memory_.download(hostTarget, source, bytes);
    }

    std::span<const Transform> fetchMirror(u32 lane, u32 records, const PipelineSwitches& /*switches*/) override {
        return {plan_.mirror[lane], records};
    }

    void synchronize() override {}
    DeviceEvent mark() override { return nullptr; }
    void waitFor(DeviceEvent event) override {
        if (event != nullptr) {
            throw InputError("a world on the CPU cannot wait for a CUDA event");
        }
    }
    void requireReachable(const void* array, const char* what) const override {
        if (array == nullptr) {
            throw InputError(fmt::format("the array of {} is null", what));
        }
    }
    void injectFault() override { failed_ = true; }
    [[nodiscard]] bool onGpu() const override { return false; }
    [[nodiscard]] std::string deviceName() const override {
        return fmt::format("CPU, {} thread{}", executor_.threadCount(), executor_.threadCount() == 1 ? "" : "s");
    }
    [[nodiscard]] std::vector<KernelInfo> kernels() const override { return {}; }

private:
    HostMemory memory_;
    CpuExecutor executor_;
    bool failed_ = false;
    StepPlan plan_{};
    std::array<Completion, kLanes> completions_;
};

}  // namespace

std::unique_ptr<Backend> makeCpuBackend(u32 threads) {
    return std::make_unique<CpuBackend>(threads);
}

}  // namespace scree
