#pragma once

// The cells of a lattice that a closed surface fills.

#include "scenes/makers/facet_tree.h"

namespace scree {

using CellIndex = glm::ivec3;

struct CellGrid {
    AxisBox extent;
    CellIndex counts;

    [[nodiscard]] Vec3 cellSize() const { return extent.size() / Vec3(counts); }
    [[nodiscard]] std::size_t cellCount() const { return static_cast<std::size_t>(counts.x) * counts.y * counts.z; }
    /// X runs fastest.
    [[nodiscard]] std::size_t placeOf(CellIndex cell) const {
        return (static_cast<std::size_t>(cell.z) * counts.y + cell.y) * counts.x + cell.x;
    }
    [[nodiscard]] CellIndex cellAt(std::size_t place) const {
        return {place % counts.x, place / counts.x % counts.y, place / counts.x / counts.y};
    }
};

/// The cells that are half full or more, those of features too thin for that, and those that join the two. `exposed`
/// is the part of `solid` that bounds it.
std::vector<CellIndex> filledCells(const CellGrid& grid, const FacetTree& solid, const FacetTree& exposed);

}  // namespace scree
