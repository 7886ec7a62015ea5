#pragma once

// Adding a scene to a world that is already running.

#include "scree/scene.h"
#include "scree/world.h"

namespace scree {

/// A scene's dynamic bodies, the joints among them, and the couplings among those.
AddBodies dynamicPartOf(Scene scene);

/// Raises the bodies together until they are above all that is under them.
void liftAboveWorld(std::vector<BodyDef>& bodies, World& world);

}  // namespace scree
