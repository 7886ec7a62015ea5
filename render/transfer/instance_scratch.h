#pragma once

#include "exec/memory.h"
#include "render/transfer/instances.h"

namespace scree {

/// Grows in steps, so that a rain of bodies does not reallocate every frame, and shrinks after a large scene.
inline std::size_t capacityFor(std::size_t needed, std::size_t present) {
    constexpr std::size_t kLeast = 1024;
    const std::size_t roomy = needed + needed / 4 + kLeast;
    return needed < present && present <= 4 * roomy ? present : roomy;
}

/// The working memory of an InstanceJob.
class InstanceScratch {
public:
    /// A frame of at least `leastToOcclude` bodies is culled by occlusion.
    explicit InstanceScratch(Memory& memory, u32 leastToOcclude = kNone)
        : memory_(memory), leastToOcclude_(leastToOcclude) {
        count_.resize(1);
    }

    /// Without `needsOwnInstances`, the caller must point InstanceJob::instances at memory of its own.
    InstanceJob prepare(const Frame& frame, const InstanceView& view, bool needsOwnInstances) {
        const std::size_t capacity = capacityFor(frame.drawnCount(), keys_.capacity());
        const u32 rangeCount =
            slotOfModel(frame.models ? static_cast<u32>(frame.models->size()) + 1 : 1, ModelBatch::Fine);
        ranges_.resize(rangeCount);
        keys_.resize(capacity);
        scratch_.resize(capacity);
        order_.resize(capacity);
        instances_.resize(needsOwnInstances ? capacity : 0);
        const u32 cells = view.ofEye.cells() + view.ofSun.cells();
        const bool occludes = frame.drawnCount() >= leastToOcclude_;
        occlusion_.resize(occludes ? capacityFor(cells, occlusion_.capacity()) : 0);
        return {frame.bodies,      frame.drawnCount(), view,          count_.data(),
                keys_.data(),      scratch_.data(),    order_.data(), ranges_.data(),
                instances_.data(), rangeCount,         frame.gauge,   occludes ? occlusion_.data() : nullptr};
    }

private:
    Memory& memory_;
    u32 leastToOcclude_;
    Buffer<u64> count_{memory_};
    Buffer<u32> keys_{memory_}, scratch_{memory_}, order_{memory_}, occlusion_{memory_};
    Buffer<BatchRange> ranges_{memory_};
    Buffer<Instance> instances_{memory_};
};

}  // namespace scree
