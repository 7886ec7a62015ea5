#pragma once

#include "shapes/mesh/solid_mesh.h"

namespace scree {

/// The most by which a convex piece may stand out from its mesh, as a share of the mesh's size.
inline constexpr double kMaxClearance = 0.005;

/// A point in free space, just off the surface, that no convex piece may contain.
struct ClearanceProbe {
    glm::dvec3 position;
    glm::dvec3 normal;
    double clearance;  ///< Its height over the surface.

    [[nodiscard]] glm::dvec3 foot() const { return position - normal * clearance; }
};

/// Covers the surface evenly, however it is cut into triangles, and more densely where it turns. The clearance is less
/// over a thin wall and in a narrow gap. Any stretch of the list is a fair sample of the whole.
std::vector<ClearanceProbe> clearanceProbesOf(const SolidMesh& mesh, const TriangleTree& tree);

/// A hull can slip between those probes, most often across a corner. This tries points on its larger faces, and gives
/// the first few that stand out too far.
Points pointsStandingOut(const Hull& hull, const SolidMesh& mesh, const TriangleTree& tree);

}  // namespace scree
