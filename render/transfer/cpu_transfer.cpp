#include "exec/cpu/cpu_executor.h"
#include "exec/cpu/host_memory.h"
#include "render/fluid/fluid_stages.h"
#include "render/skin/skin_stages.h"
#include "render/transfer/fluid_scratch.h"
#include "render/transfer/instance_scratch.h"
#include "render/transfer/instance_stages.h"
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
        const FluidSprite* sprites = nullptr;
        {
            const FrameExchange::Lease frame = frames.newest();
            view.blend = blend(*frame);
            instances = writeInstances(*frame, view, set);
            skins = writeSkins(*frame, view, set.skins);
            sprites = writeFluid(*frame, view, set.fluid);
        }
        uploadSkins(set.skins, skins);
        uploadFluid(set.fluid, sprites);
        return uploadInstances(std::move(set), instances);
    }

    [[nodiscard]] TransferPath pathFor(TransferPath /*wanted*/) const override { return TransferPath::Cpu; }
    [[nodiscard]] std::string whyNoInterop() const override { return "the physics runs on the CPU"; }

private:
    /// What only frames with deformables need, or only those with particles.
    template <class Scratch>
    struct Extra {
        explicit Extra(Memory& memory) : scratch(memory) {}
        Scratch scratch;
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
            skins_ = std::make_unique<Extra<SkinScratch>>(memory_);
        }
        const SkinJob job = skins_->scratch.prepare(frame, view, true);
        buildSkins(executor_, job);
        set = {skins_->buffer, job.counts, skins_->scratch.ranges()};
        return job.output;
    }

    const FluidSprite* writeFluid(const Frame& frame, const InstanceView& view, FluidSet& set) {
        if (!hasParticles(frame)) {
            fluid_.reset();
            return nullptr;
        }
        if (!fluid_) {
            fluid_ = std::make_unique<Extra<FluidScratch>>(memory_);
        }
        FluidJob job = fluid_->scratch.prepare(frame, view);
        surveyFluid(executor_, job);
        set = fluidSetOf(fluid_->buffer, job, fluid_->scratch.counts(), frame.step);
        job.output = fluid_->scratch.output(set.counts);
        writeFluidSprites(executor_, job, set.counts);
        return job.output;
    }

    HostMemory memory_;
    InstanceScratch scratch_{memory_};
    CpuExecutor executor_{1};  // One thread, to leave the other cores to the physics.
    GlBuffer buffer_;
    std::unique_ptr<Extra<SkinScratch>> skins_;
    std::unique_ptr<Extra<FluidScratch>> fluid_;
};

}  // namespace

std::unique_ptr<InstanceTransfer> makeCpuTransfer() {
    return std::make_unique<CpuTransfer>();
}

}  // namespace scree
