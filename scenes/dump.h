#pragma once

#include <span>

#include "scenes/files.h"
#include "scree/body.h"

namespace scree {

/// Writes one CSV row a body, with the nine digits that give a float back exactly.
void writeDump(OutputFile& file, std::span<const BodyState> bodies);

}  // namespace scree
