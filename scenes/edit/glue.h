#pragma once

#include "scenes/edit/items.h"

namespace scree {

/// Welds each two selected bodies that touch and have no joint yet, and returns the welds. One breaks when its load is
/// `strength` pascals over the area that they share. Bodies that meet only at an edge or a corner are left apart.
ItemSet glue(Scene& scene, const ItemSet& items, float strength);

}  // namespace scree
