#pragma once

#include <vector>

#include "rigid/store/bodies/controller_rows.h"

namespace scree {

/// By the index in a body's id.
using ControllerStates = std::unordered_map<u32, ControllerState>;

/// Bodies' transforms and velocities on the host.
struct BodyStates {
    std::vector<Transform> transforms;
    std::vector<Velocity> velocities;
    ControllerStates controllers{};  ///< Only if they were asked for.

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
        if (const auto found = controllers.find(transforms[row].idIndex); found != controllers.end()) {
            applyControllerState(found->second, body);
        }
        return body;
    }
};

}  // namespace scree
