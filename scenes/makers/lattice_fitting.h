#pragma once

#include "scenes/makers/lattice.h"

namespace scree {

/// Moves the boundary towards the surface, and then a little in or out to give the lattice this volume. No tetrahedron
/// gets much thinner than it was, since the thinnest sets an explicit integrator's step.
void fitLattice(TetLattice& lattice, const FacetTree& surface, double volume);

}  // namespace scree
