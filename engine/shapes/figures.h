#pragma once

#include "scree/shapes.h"

namespace scree {

/// A tyre and a spoked hub, whose axle is X.
std::shared_ptr<const Model> wheelModel(float radius, float width);

}  // namespace scree
