#pragma once

#include <string>
#include <vector>

#include "scree/world.h"

namespace scree {

struct LibraryMeasurement {
    std::string name;  ///< A key for JSON, which ends in its unit.
    double value;
};

/// Times queries, edits, driven bodies and events on the world as it stands, and leaves it with every body asking for
/// events.
std::vector<LibraryMeasurement> benchLibrary(World& world);

}  // namespace scree
