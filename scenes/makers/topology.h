#pragma once

// How the faces of a surface join.

#include <functional>

#include "scenes/makers/surface.h"

namespace scree {

struct SurfaceEdge {
    u32 from, to;
    u32 faceCount;
    std::array<u32, 2> faces;  ///< The first and the last of them.
};

std::vector<SurfaceEdge> edgesOf(const WeldedMesh& surface);

/// A number for each face, counted from zero, which it shares with all that it reaches over edges that `join`.
std::vector<u32> patchesOf(const WeldedMesh& surface, const std::function<bool(const SurfaceEdge&)>& join);

/// The edges at which the surface ends. A closed surface has none.
std::vector<SurfaceEdge> openEdgesOf(const WeldedMesh& surface);

/// Keeps the first of the faces that have the same corners, as the two sides of a two-sided model do.
void dropRepeatedFaces(WeldedMesh& surface);

/// Winds neighbouring faces alike, and closed parts anticlockwise from outside. A part that lies within another and is
/// wound against it is a hollow, and stays one. Returns the number of parts.
u32 windOutward(WeldedMesh& surface);

}  // namespace scree
