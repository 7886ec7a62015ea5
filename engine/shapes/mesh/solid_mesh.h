#pragma once

// Reads triangles, as people save them, as solid matter.

#include <functional>

#include "shapes/mesh/triangle_tree.h"

namespace scree {

/// The thickness of an open surface, as a share of the mesh's size.
inline constexpr double kShellThickness = 0.004;

/// A welded mesh, moved and scaled to a diameter of one about the origin.
struct SolidMesh {
    glm::dvec3 centre;
    double size;
    Points points;
    /// Those of the solids come first, and face away from the matter. The rest are open surfaces.
    std::vector<TriangleIndices> triangles;
    std::vector<TriangleRange> solids;  ///< Each is a closed surface with its cavities.
    bool mayOverlap = false;            ///< Whether some matter could lie within two of the closed surfaces.

    [[nodiscard]] TriangleRange closed() const { return {0, solids.empty() ? 0 : solids.back().end}; }
    [[nodiscard]] TriangleRange open() const { return {closed().end, static_cast<u32>(triangles.size())}; }
    [[nodiscard]] bool hasShell() const { return closed().end < triangles.size(); }
    /// How far matter reaches beyond the triangles.
    [[nodiscard]] double skin() const { return hasShell() ? kShellThickness / 2 : 0; }
    /// Along the normal, and twice the area in length.
    [[nodiscard]] glm::dvec3 areaVector(const TriangleIndices& t) const {
        return glm::cross(points[t[1]] - points[t[0]], points[t[2]] - points[t[0]]);
    }
};

/// Throws InputError if no triangle has any area.
SolidMesh solidMeshOf(std::span<const Float3> corners, std::span<const u32> indices);

/// Whether the triangles are closed and anticlockwise from outside just as they are. It is much quicker than the above.
bool isClosedAndOutward(std::span<const Float3> corners, std::span<const u32> indices);

/// The edge of a triangle that runs from corner `side` to the next.
struct TriangleEdge {
    u64 ends;  ///< The lower index is in the high bits.
    u32 triangle;
    std::uint8_t side;
    bool rises;  ///< It starts at the lower index.
};

/// Calls `visit(uses)` for each edge, with a span of the triangles' edges that lie on it.
void forEachEdge(std::span<const TriangleIndices> triangles,
                 const std::function<void(std::span<const TriangleEdge>)>& visit);

}  // namespace scree
