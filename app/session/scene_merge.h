#pragma once

// Adding a scene to a world that is already running.

#include "app/session/journal.h"

namespace scree {

/// What of a scene can join the world: all its items and its behaviour, but no plane that the world has already, or
/// that has any of the world's matter behind it. A joint to such a plane becomes one to the world. The note tells of a
/// plane that the world lacks and that is left out.
Scene partToAdd(Scene scene, World& world);

/// Raises its bodies, deformables and fluids together, until they are above all that is under them.
void liftAboveWorld(Scene& part, World& world);
/// What is held in place, by a static body or a joint to the world, keeps its height and goes to the nearest free
/// ground. All else is lifted, and so is that if there is no room.
void findRoom(Scene& part, World& world);

/// Adds it as one gesture, whole or not at all. Fluids that fill a shape take the spacing of the world's, and emitters
/// replace the world's.
void addToWorld(Scene part, World& world, Journal& journal);

}  // namespace scree
