#pragma once

#include "scenes/edit/items.h"

namespace scree {

inline constexpr u32 kMostShards = 2000;  ///< Of one body.

/// Breaks each selected body into about so many dynamic shards, which are the Voronoi cells of random points in it, and
/// returns them. Throws InputError if no body but a plane is selected.
ItemSet fracture(Scene& scene, const ItemSet& items, u32 shards, u64 seed);

}  // namespace scree
