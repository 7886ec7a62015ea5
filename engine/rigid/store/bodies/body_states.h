#pragma once

#include <vector>

#include "rigid/store/body_arrays.h"

namespace scree {

/// Bodies' transforms and velocities on the host.
struct BodyStates {
    std::vector<Transform> transforms;
    std::vector<Velocity> velocities;

    [[nodiscard]] bool isValidAt(u32 row) const { return isValid(transforms[row], velocities[row]); }

    [[nodiscard]] BodyState stateAt(u32 row, BodyId id) const {
        return {id, transforms[row].position, transforms[row].rotation, toFloat3(velocities[row].linear.value),
                toFloat3(velocities[row].angular.value)};
    }

    /// The definition that would make the body as it is now.
    [[nodiscard]] BodyDef applyTo(BodyDef body, u32 row) const {
        const BodyState state = stateAt(row, {});
        body.position = state.position;
        body.rotation = state.rotation;
        // A frozen kinematic body keeps the velocities that it will have again when it is released.
        if (!body.frozen || body.motion == Motion::Dynamic) {
            body.velocity = state.velocity;
            body.angularVelocity = state.angularVelocity;
        }
        return body;
    }
};

}  // namespace scree
