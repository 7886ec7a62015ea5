#pragma once

// Approximate convex decomposition. Probes are placed just off the mesh's surface, and any piece whose hull contains
// one is cut in two by a plane, the worst first. Neighbours whose joint hull contains none are then merged.

#include "shapes/mesh/solid_mesh.h"

namespace scree {

/// The most cuts that one mesh gets.
inline constexpr u32 kMaxCuts = 2047;

struct ConvexPieces {
    std::vector<Hull> hulls;  ///< In the frame of the shape. Together they hold all of the mesh's matter.
    bool isWithinTolerance = true;
};

ConvexPieces decompose(const SolidMesh& mesh);

}  // namespace scree
