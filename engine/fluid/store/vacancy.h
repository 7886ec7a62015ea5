#pragma once

#include "deformable/store/deformable_store.h"
#include "query/scene_queries.h"

namespace scree::fluid {

// Each takes out the places where a new particle would be in the way of other matter, and keeps the rest in order.

void avoidBodies(std::vector<Float3>& places, const FluidDef& fluid, SceneQueries& queries, RigidStore& rigid);
void avoidDeformables(std::vector<Float3>& places, const FluidDef& fluid, const soft::DeformableStore& deformables);

}  // namespace scree::fluid
