#pragma once

// Takes matter out of a part of a world.

#include "scree/actions.h"
#include "scree/world.h"

namespace scree {

std::vector<BodyId> dynamicAmong(const World& world, std::vector<BodyId> ids);

void eraseWithin(World& world, const Ball& ball);

/// Call before each step. A second call removes nothing more.
void runDrain(const DrainDef& drain, World& world);

}  // namespace scree
