#include "exec/cpu_executor.h"
#include "exec/host_memory.h"
#include "render/instance_scratch.h"
#include "render/transfer.h"

namespace scree {
namespace {

class CpuTransfer final : public InstanceTransfer {
public:
    InstanceSet transfer(FrameExchange& frames, InstanceView view, const Blend& blend,
                         TransferPath /*wanted*/) override {
        const InstanceJob job = build(frames.newest(), view, blend);
        BatchRanges ranges;
        std::copy_n(job.ranges, ranges.size(), ranges.begin());
        return uploadInstances(buffer_, job.instances, ranges);
    }

    [[nodiscard]] TransferPath pathFor(TransferPath /*wanted*/) const override { return TransferPath::Cpu; }
    [[nodiscard]] std::string whyNoInterop() const override { return "the physics runs on the CPU"; }

private:
    InstanceJob build(const FrameExchange::Lease& frame, InstanceView view, const Blend& blend) {
        view.blend = blend(*frame);
        const InstanceJob job = scratch_.prepare(*frame, view, true);
        buildInstances(executor_, job);
        return job;
    }

    HostMemory memory_;
    InstanceScratch scratch_{memory_};
    CpuExecutor executor_{1};  // The other cores are the physics'.
    GlBuffer buffer_;
};

}  // namespace

std::unique_ptr<InstanceTransfer> makeCpuTransfer() {
    return std::make_unique<CpuTransfer>();
}

}  // namespace scree
