#include "render/transfer/skin_scratch.h"

#include "render/transfer/instance_scratch.h"

namespace scree {

SkinJob SkinScratch::prepare(const Frame& frame, const InstanceView& view, bool needsOwnOutput) {
    if (frame.deformables != laidOut_) {
        laidOut_.reset();  // If memory runs out halfway, the arrays belong to no list.
        upload(meshes_.layOut(*frame.deformables));
        laidOut_ = frame.deformables;
    }
    output_.resize(needsOwnOutput ? capacityFor(counts_.outputSize(), output_.capacity()) : 0);
    const VertexStream torn = frame.stream("torn");
    return {.points = static_cast<const FramePoint*>(frame.stream("points").items),
            .torn = torn.count > 0 ? static_cast<const u32*>(torn.items) : nullptr,
            .gauge = frame.gauge,
            .view = view,
            .counts = counts_,
            .paints = paints_.data(),
            .surfaceVertices = surfaceVertices_.data(),
            .fans = fans_.data(),
            .carriers = carriers_.data(),
            .neighbours = neighbours_.data(),
            .carrierStates = carrierStates_.data(),
            .carriedVertices = carriedVertices_.data(),
            .faces = faces_.data(),
            .rings = rings_.data(),
            .output = output_.data()};
}

void SkinScratch::upload(const SkinLayout& layout) {
    const auto fill = [&](auto& buffer, const auto& items) {
        buffer.resize(items.size());
        memory_.write(buffer.data(), items);
    };
    fill(paints_, layout.paints);
    fill(surfaceVertices_, layout.mesh.surfaceVertices);
    fill(fans_, layout.mesh.fans);
    fill(carriers_, layout.mesh.carriers);
    fill(neighbours_, layout.mesh.neighbours);
    carrierStates_.resize(layout.counts.carriers);
    fill(carriedVertices_, layout.mesh.carriedVertices);
    fill(faces_, layout.mesh.faces);
    fill(rings_, layout.mesh.rings);
    counts_ = layout.counts;
    ranges_ = layout.ranges;
}

}  // namespace scree
