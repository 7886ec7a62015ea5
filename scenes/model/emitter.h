#pragma once

#include "scree/scene.h"
#include "scree/world.h"

namespace scree {

/// Bodies scattered over the emitter's disc, and up to `halfHeight` above and below it.
std::vector<BodyDef> makeDrops(const EmitterDef& def, std::uint32_t count, float halfHeight, std::uint64_t seed);

/// Call before each step. What it adds depends only on the emitter's progress, so a run can be repeated.
void runEmitter(EmitterDef& emitter, World& world);

}  // namespace scree
