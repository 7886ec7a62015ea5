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

}  // namespace scree
