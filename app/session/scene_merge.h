#pragma once

// Adding a scene to a world that is already running.

#include "app/session/journal.h"

namespace scree {

/// What comes along when a scene is added.
struct MovingPart {
    AddBodies rigid{};  ///< The dynamic bodies, the joints among them, and the couplings among those.
    std::vector<DeformableDef> deformables{};  ///< Their attachments name those bodies by their places.
};

/// Points that were attached to a body that stays behind are pinned instead.
MovingPart movingPartOf(Scene scene);

/// Raises it all together until it is above all that is under it.
void liftAboveWorld(MovingPart& part, World& world);

/// Adds it as one gesture, whole or not at all.
void addToWorld(MovingPart part, World& world, Journal& journal);

}  // namespace scree
