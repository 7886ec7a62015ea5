#pragma once

#include <array>
#include <map>

#include "render/skin/skin_mesh.h"

namespace scree {

/// Of glass, only cloth shows its back: that of a solid would flicker through the ground that it rests on.
enum class SkinBatch : std::uint8_t { Opaque, Outline, GlassCloth, Glass };
inline constexpr std::size_t kSkinBatches = 4;

/// The triangles of each SkinBatch.
struct SkinRanges {
    std::array<BatchRange, kSkinBatches> faces{}, tubes{};
};

/// The meshes of all of a frame's deformables as one, with the frame's indices.
struct SkinLayout {
    SkinMesh mesh;
    std::vector<SkinPaint> paints;
    SkinCounts counts;
    SkinRanges ranges;
};

/// Keeps each object's mesh from one layout to the next, so that an edit remakes only those that it changes.
class SkinMeshes {
public:
    /// Forgets the objects that are not in the list.
    SkinLayout layOut(const FrameDeformables& deformables);

private:
    struct Known {
        std::shared_ptr<const DeformableDef> definition;
        SkinMesh mesh;
    };

    void update(const FrameDeformables& deformables);

    std::map<DeformableId, Known> known_;
};

}  // namespace scree
