#pragma once

// Measures of a deformable's mesh.

#include "scenes/makers/topology.h"
#include "scree/deformable.h"

namespace scree::test {

/// A cloth, or the boundary of a solid.
inline WeldedMesh skinOf(const DeformableDef& deformable) {
    WeldedMesh skin;
    for (const Float3 point : deformable.points) {
        skin.points.push_back(toVec3(point));
    }
    const std::vector<u32> corners = surfaceOf(deformable);
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        skin.faces.push_back({corners[i], corners[i + 1], corners[i + 2]});
    }
    skin.dropUnusedPoints();
    return skin;
}

/// Of all its triangles or tetrahedra.
inline float leastHeightOf(const DeformableDef& deformable) {
    const std::size_t each = deformable.type == DeformableType::Solid ? 4 : 3;
    const std::vector<u32>& corners = each == 4 ? deformable.tetrahedra : deformable.triangles;
    float least = kFar;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto side = [&](std::size_t to) {
            return toVec3(deformable.points[corners[i - i % each + (i + to) % each]]) -
                   toVec3(deformable.points[corners[i]]);
        };
        const Vec3 normal = cross(side(1), side(2));
        least = min(each == 4 ? abs(dot(normal, side(3))) / length(normal) : length(normal) / length(side(1)), least);
    }
    return least;
}

}  // namespace scree::test
