#pragma once

#include "scree/snapshot.h"

namespace scree::fluid {

/// As estimateParticles, at another spacing.
double estimateAt(const FluidDef& fluid, double spacing);

// Each throws InputError.

void requireSpacing(const FluidDef& fluid, float others);
/// For fluids that are to join this many particles.
void requireRoom(std::span<const FluidDef> fluids, std::size_t present);
/// A step's cost grows with the square of the particles in one place.
void requireApart(std::span<const Float3> points, float spacing);
/// The fluids' part of it, without their cache.
void validateFluidsOf(const Snapshot& snapshot);

}  // namespace scree::fluid
