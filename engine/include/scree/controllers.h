#pragma once

#include "scree/body.h"

namespace scree {

/// What a character's feet, or a wheel, stood on in the last step.
struct Footing {
    BodyId ground{};  ///< kNoBody in the air, and before the body's first step.
    Float3 point{}, normal{};
    float load = 0;          ///< Newtons.
    bool isSliding = false;  ///< A tyre was asked for more than its grip.
};

/// A person of 80 kg at the usual height, who stands at `feet` and faces +Z.
BodyDef makeCharacter(Float3 feet = {}, float height = 1.8F);
/// A four-wheel-drive car of 1,400 kg and 4 m, which stands at `ground` and faces +Z.
BodyDef makeCar(Float3 ground = {});

}  // namespace scree
