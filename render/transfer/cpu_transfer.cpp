#include "exec/cpu/cpu_executor.h"
#include "exec/cpu/host_memory.h"
#include "render/transfer/instance_scratch.h"
#include "render/transfer/transfer.h"

namespace scree {
namespace {

class CpuTransfer final : public InstanceTransfer {
public:
    InstanceSet transfer(FrameExchange& frames, InstanceView view, const Blend& blend,
                         TransferPath /*wanted*/) override {
        InstanceSet set{buffer_};
        const Instance* instances = build(frames.newest(), view, blend, set);
        return uploadInstances(std::move(set), instances);
    }

    [[nodiscard]] TransferPath pathFor(TransferPath /*wanted*/) const override { return TransferPath::Cpu; }
    [[nodiscard]] std::string whyNoInterop() const override { return "the physics runs on the CPU"; }

private:
    const Instance* build(const FrameExchange::Lease& frame, InstanceView view, const Blend& blend, InstanceSet& set) {
        view.blend = blend(*frame);
        const InstanceJob job = scratch_.prepare(*frame, view, true);
        buildInstances(executor_, job);
        set = {buffer_, {job.ranges, job.ranges + job.rangeCount}, frame->models, frame->step};
        return job.instances;
    }

    HostMemory memory_;
    InstanceScratch scratch_{memory_};
    CpuExecutor executor_{1};  // One thread, to leave the other cores to the physics.
    GlBuffer buffer_;
};

}  // namespace

std::unique_ptr<InstanceTransfer> makeCpuTransfer() {
    return std::make_unique<CpuTransfer>();
}

}  // namespace scree
