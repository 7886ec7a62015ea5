#pragma once

#include "shapes/geometry.h"

namespace scree {

/// The parts that the compounds of one batch of bodies may have together. Each compound has its own copy of its
/// children's parts, so a short description can name more of them than any memory holds.
inline constexpr u64 kMaxCompoundParts = u64{1} << 26U;

/// Throws InputError past that limit, without making any part. A compound that bodies share counts once.
void requirePartsFit(std::span<const BodyDef> bodies);

/// All the parts of a shape, at any depth, in its own frame. Repeats of a child share its points and faces.
PartSet partsOf(const Geometry& geometry, bool solid);

}  // namespace scree
