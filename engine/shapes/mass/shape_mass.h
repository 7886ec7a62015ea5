#pragma once

#include "shapes/mass/mass_sums.h"

namespace scree {

struct ShapeMass {
    MassSums plain;     ///< The matter that has the body's density, at unit density.
    MassSums weighted;  ///< The children that have a density of their own, at that density.

    /// In units of the body's density.
    [[nodiscard]] MassSums relativeTo(double density) const {
        MassSums sums = plain;
        sums.add(weighted, weighted.volume > 0 ? 1 / density : 0);
        return sums;
    }
};

/// A compound's is that of its union. Where children overlap, the densest of those with a density of their own fills
/// the space. Children that overlap no other are exact.
ShapeMass computeMass(const ShapeDef& shape);

}  // namespace scree
