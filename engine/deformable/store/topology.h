#pragma once

// How a deformable's triangles and tetrahedra adjoin.

#include <array>
#include <span>

#include "exec/math.h"
#include "scree/deformable.h"

namespace scree::soft {

/// The corners of a tetrahedron of a solid, in the order that gives it a positive volume.
std::array<u32, 4> orientedTetrahedron(const DeformableDef& solid, std::size_t index);

struct BoundaryFace {
    std::array<u32, 3> points;  ///< Anticlockwise from outside.
    u32 behind;                 ///< The fourth corner of its tetrahedron.
};
std::vector<BoundaryFace> boundaryOf(const DeformableDef& solid);

/// The edge from corner i % 3 of triangle i / 3 to the next corner is half-edge i.
struct HalfEdges {
    explicit HalfEdges(std::span<const u32> triangles);

    std::vector<u32> twins;     ///< The other one, where exactly two triangles share the edge. Otherwise kNone.
    std::vector<bool> isFirst;  ///< Of all that share the edge.
};

inline u32 nextHalfEdge(u32 halfEdge) {
    return halfEdge - halfEdge % 3 + (halfEdge + 1) % 3;
}

}  // namespace scree::soft
