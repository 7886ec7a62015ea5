#include "exec/cpu/cpu_executor.h"
#include "exec/cpu/host_memory.h"
#include "render/skin/skin_stages.h"
#include "render/transfer/instance_scratch.h"
#include "render/transfer/skin_scratch.h"
#include "render/transfer/transfer.h"

namespace scree {
namespace {

class CpuTransfer final : public InstanceTransfer {
public:
    InstanceSet transfer(FrameExchange& frames, InstanceView view, const Blend& blend,
                         TransferPath /*wanted*/) override {
        InstanceSet set;
        const Instance* instances = nullptr;
        const SkinVertex* skins = nullptr;
        {
            const FrameExchange::Lease frame = frames.newest();
            view.blend = blend(*frame);
            instances = writeInstances(*frame, view, set);
            skins = writeSkins(*frame, view, set.skins);
        }
        uploadSkins(set.skins, skins);
        return uploadInstances(std::move(set), instances);
    }

    [[nodiscard]] TransferPath pathFor(TransferPath /*wanted*/) const override { return TransferPath::Cpu; }
    [[nodiscard]] std::string whyNoInterop() const override { return "the physics runs on the CPU"; }

private:
    /// What only frames with deformables need.
    struct Skins {
        explicit Skins(Memory& memory) : scratch(memory) {}
        SkinScratch scratch;
        GlBuffer buffer;
    };

    const Instance* writeInstances(const Frame& frame, const InstanceView& view, InstanceSet& set) {
        const InstanceJob job = scratch_.prepare(frame, view, true);
        buildInstances(executor_, job);
        set = {buffer_, {job.ranges, job.ranges + job.rangeCount}, frame.models, frame.step};
        return job.instances;
    }

    const SkinVertex* writeSkins(const Frame& frame, const InstanceView& view, SkinSet& set) {
        if (!hasDeformables(frame)) {
            skins_.reset();
            return nullptr;
        }
        if (!skins_) {
            skins_ = std::make_unique<Skins>(memory_);
        }
        const SkinJob job = skins_->scratch.prepare(frame, view, true);
        buildSkins(executor_, job);
        set = {skins_->buffer, job.counts, skins_->scratch.ranges()};
        return job.output;
    }

    HostMemory memory_;
    InstanceScratch scratch_{memory_};
    CpuExecutor executor_{1};  // One thread, to leave the other cores to the physics.
    GlBuffer buffer_;
    std::unique_ptr<Skins> skins_;
};

}  // namespace

std::unique_ptr<InstanceTransfer> makeCpuTransfer() {
    return std::make_unique<CpuTransfer>();
}

}  // namespace scree
