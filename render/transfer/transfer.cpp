#include "render/transfer/transfer.h"

#include "render/gl/allocation.h"

namespace scree {

std::unique_ptr<InstanceTransfer> makeTransfer([[maybe_unused]] int device) {
#if SCREE_HAS_CUDA
    if (device >= 0) {
        return makeCudaTransfer(device);
    }
#endif
    return makeCpuTransfer();
}

InstanceSet uploadInstances(InstanceSet set, const Instance* instances) {
    u32 drawn = 1;
    for (u32 slot = 0; slot < set.ranges.size(); ++slot) {
        drawn = max(drawn, slot == kCulledSlot ? 0 : set.ranges[slot].end);
    }
    allocateShaderBuffer(set.buffer, kInstancesName, drawn * sizeof(Instance), instances, GL_STREAM_DRAW);
    return set;
}

void uploadSkins(const SkinSet& skins, const SkinVertex* output) {
    if (skins.buffer != 0) {
        allocateShaderBuffer(skins.buffer, kSkinsName, skins.counts.outputSize() * sizeof(SkinVertex), output,
                             GL_STREAM_DRAW);
    }
}

FluidSet fluidSetOf(GLuint buffer, const FluidJob& job, const FluidCounts& counts, std::uint64_t step) {
    constexpr u32 kStepsPerTurn = 256;
    return {buffer, counts, job.spacing, job.look,
            (static_cast<float>(step % kStepsPerTurn) + job.view.blend) / kStepsPerTurn};
}

void uploadFluid(const FluidSet& fluid, const FluidSprite* sprites) {
    if (fluid.counts.sprites() > 0) {
        allocateShaderBuffer(fluid.buffer, kFluidName, fluid.counts.sprites() * sizeof(FluidSprite), sprites,
                             GL_STREAM_DRAW);
    }
}

}  // namespace scree
