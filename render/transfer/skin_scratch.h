#pragma once

#include "exec/memory.h"
#include "render/skin/skin_layout.h"

namespace scree {

/// The working memory of a SkinJob. It holds the layout for as long as frames have the same list of deformables.
class SkinScratch {
public:
    explicit SkinScratch(Memory& memory) : memory_(memory) {}

    /// The frame must have deformables. Without `needsOwnOutput`, the caller must point SkinJob::output at memory of
    /// its own.
    SkinJob prepare(const Frame& frame, const InstanceView& view, bool needsOwnOutput);
    [[nodiscard]] const SkinRanges& ranges() const { return ranges_; }

private:
    void upload(const SkinLayout& layout);

    Memory& memory_;
    SkinMeshes meshes_;
    std::shared_ptr<const FrameDeformables> laidOut_;
    SkinCounts counts_;
    SkinRanges ranges_;
    Buffer<SkinPaint> paints_{memory_};
    Buffer<SurfaceVertex> surfaceVertices_{memory_};
    Buffer<FanTriangle> fans_{memory_};
    Buffer<Carrier> carriers_{memory_};
    Buffer<CarrierNeighbour> neighbours_{memory_};
    Buffer<CarrierState> carrierStates_{memory_};
    Buffer<CarriedVertex> carriedVertices_{memory_};
    Buffer<SkinFace> faces_{memory_};
    Buffer<TubeRing> rings_{memory_};
    Buffer<SkinVertex> output_{memory_};
};

inline bool hasDeformables(const Frame& frame) {
    return frame.deformables && !frame.deformables->empty();
}

}  // namespace scree
