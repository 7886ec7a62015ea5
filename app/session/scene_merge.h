#pragma once

// Adding a scene to a world that is already running.

#include "app/session/journal.h"

namespace scree {

/// What comes along when a scene is added.
struct MovingPart {
    AddBodies rigid{};  ///< The dynamic bodies, the joints among them, and the couplings among those.
    std::vector<DeformableDef> deformables{};  ///< Their attachments name those bodies by their places.
    std::vector<FluidDef> fluids{};
    std::vector<SpoutDef> spouts{};  ///< They name those fluids by their places.
    std::vector<DrainDef> drains{};
    std::vector<EmitterDef> emitters{};  ///< If there are any, they replace the world's.

    [[nodiscard]] bool isEmpty() const {
        return rigid.bodies.empty() && deformables.empty() && fluids.empty() && drains.empty() && emitters.empty();
    }
};

/// Points that were attached to a body that stays behind are pinned instead.
MovingPart movingPartOf(Scene scene);

/// Raises it all together until it is above all that is under it. Emitters, spouts and drains stay where they are.
void liftAboveWorld(MovingPart& part, World& world);

/// Adds it as one gesture, whole or not at all. Fluids that fill a shape take the spacing of the world's.
void addToWorld(MovingPart part, World& world, Journal& journal);

}  // namespace scree
