#pragma once

#include "app/bench/library_bench.h"
#include "scree/scene.h"

namespace scree {

/// Edits the scene as the build mode does. For each kind of edit it gives the median milliseconds that the window's
/// thread takes, which a frame must have room for, and those until the world shows it and has been picked in.
std::vector<LibraryMeasurement> benchEditing(World& world, const Scene& scene);

}  // namespace scree
