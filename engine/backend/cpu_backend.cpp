#include <fmt/format.h>

#include <array>

#include "backend/backend.h"
#include "exec/cpu/cpu_executor.h"
#include "exec/cpu/host_memory.h"

namespace scree {
namespace {

class CpuBackend final : public Backend {
public:
    explicit CpuBackend(u32 threads) : executor_(threads) {}

    Memory& memory() override { return memory_; }

    void run(const Job& job) override { job(Launcher(&executor_)); }

    void plan(StepPlan plan) override { plan_ = std::move(plan); }

    void submit(const Submission& submission) override {
        if (failed_) {
            throw DeviceError("the backend failed, as it was told to");
        }
        const Launcher launcher(&executor_);
        Completion& done = completions_[submission.lane];
        done = {.downloads = submission.downloads};
        done.record.compute.begin = nowMilliseconds();
        for (const auto& [target, source] : submission.uploads) {
            memory_.upload(target, source.data(), source.size());
        }
        for (const Job& job : submission.before) {
            job(launcher);
        }
        executor_.recordInto(plan_.kernelsToTime > 0 ? &done.record.kernels : nullptr);
        plan_.launch(launcher, submission.lane, &done.report);
        executor_.recordInto(nullptr);
        for (const Job& job : submission.after) {
            job(launcher);
        }
        done.record.compute.end = nowMilliseconds();
    }

    Completion await(u32 lane) override { return std::move(completions_[lane]); }
    bool willCommit(u32 lane) override { return completions_[lane].report.willCommit != 0; }
    void fetch(void* hostTarget, const void* source, std::size_t bytes) override {
        memory_.download(hostTarget, source, bytes);
    }

    ByteRanges download(const Submission& submission) override { return submission.downloads; }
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
    [[nodiscard]] int device() const override { return -1; }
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
