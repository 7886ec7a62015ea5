#pragma once

#include "scree/actions.h"
#include "scree/world.h"

namespace scree {

/// Call before each step. What it pours depends only on the spout's progress and on the room in the world, so a run can
/// be repeated. If it throws, it can be called again.
void runSpout(SpoutDef& spout, World& world);

/// Takes back its last runs, for steps that failed. The layers that it poured stay, and leave `due` short by as much,
/// so running it again pours none twice.
void rewindSpout(SpoutDef& spout, std::uint64_t steps, float timestep);

}  // namespace scree
