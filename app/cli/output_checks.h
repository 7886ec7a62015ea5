#pragma once

#include <cstdio>

#include "app/cli/options.h"
#include "scree/scene.h"

namespace scree {

/// Throws InputError if an output has the wrong extension or cannot be written, or if it would overwrite another output
/// or one of the scene's files. Returns the stream for the report: standard output, unless a binary output goes there.
std::FILE* checkOutputs(const Options& options, const Scene& scene);

}  // namespace scree
