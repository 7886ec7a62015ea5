#pragma once

#include "app/bench/library_bench.h"

namespace scree {

/// Times small edits, rays and steps among this many bodies at rest and among ten times as many, on one thread. On the
/// CPU, Jolt does the same if the build has it.
std::vector<LibraryMeasurement> benchLocality(WorldDef def, std::uint32_t bodies);

}  // namespace scree
