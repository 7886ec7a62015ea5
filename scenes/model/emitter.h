#pragma once

#include "scree/scene.h"
#include "scree/world.h"

namespace scree {

/// Bodies scattered over the emitter's disc, and up to `halfHeight` above and below it.
std::vector<BodyDef> makeDrops(const EmitterDef& def, std::uint32_t count, float halfHeight, std::uint64_t seed);

/// Call before each step. What it adds depends only on the emitter's progress, so a run can be repeated.
/// If it throws, it can be called again.
void runEmitter(EmitterDef& emitter, World& world);

/// Takes back its last runs, for steps that failed. The bodies that it added stay, and leave `due` below zero, so
/// running it again adds none twice.
void rewindEmitter(EmitterDef& emitter, std::uint64_t steps, float timestep);

}  // namespace scree
