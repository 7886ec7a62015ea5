#pragma once

// Tetrahedra from the cells of a grid, six to a cell.

#include "scenes/makers/voxels.h"

namespace scree {

using TetCorners = std::array<u32, 4>;

struct TetLattice {
    std::vector<Vec3> points{};
    std::vector<TetCorners> tetrahedra{};  ///< Each has a positive volume.
    std::vector<Face> boundary{};          ///< Anticlockwise from outside.
    Vec3 cellSize{};
};

/// The grid that fits the extent exactly, with cells as near to the spacing as that allows.
CellGrid gridOver(const AxisBox& extent, float spacing);

/// All the cells of a grid, cut alike.
TetLattice boxLattice(const CellGrid& grid);

/// The cells that closed parts fill, with their boundary drawn towards `exposed`.
TetLattice fittedLattice(const CellGrid& grid, const FacetTree& solid, const FacetTree& exposed);

/// The share of the limits that `fittedLattice` would take at most, for a closed surface of this volume and area.
double latticeShare(Vec3 size, double volume, double area, double spacing);

}  // namespace scree
