#pragma once

#include "scree/scene.h"

namespace scree {

/// Warns of moving meshes that will not collide as they look.
/// It also has the loader's thread cut the dynamic meshes into pieces, which a world would otherwise do.
void noteDoubtfulMeshes(Scene& scene);

}  // namespace scree
