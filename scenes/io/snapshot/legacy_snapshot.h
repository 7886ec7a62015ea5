#pragma once

#include <string_view>

#include "scree/scene.h"

namespace scree {

/// Reads the world part of a snapshot of format 1, 2 or 3. `snapshot` gets all but its cache, and `rest` gets the
/// emitters, the script and the ending.
void readLegacyWorld(std::string_view bytes, std::uint32_t version, Snapshot& snapshot, Scene& rest);

}  // namespace scree
