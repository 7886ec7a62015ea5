#pragma once

// The materials that the build mode offers by name.

#include <string_view>

#include "scenes/edit/items.h"

namespace scree {

/// Those that suit the item. A joint, a field and the like have none.
std::vector<const char*> materialsFor(const Scene& scene, ItemRef item);
/// It leaves alone the items that have no such material.
void applyMaterial(Scene& scene, const ItemSet& items, std::string_view name);

}  // namespace scree
