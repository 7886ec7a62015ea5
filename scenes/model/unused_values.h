#pragma once

#include <string>

#include "scree/scene.h"

namespace scree {

/// A warning that names the first few values that can have no effect, each with its reason, or else an empty string.
/// They are not errors, because a saved world may hold them: a body keeps its mass while it is kinematic.
std::string describeUnusedValues(const Scene& scene);

/// Adds it to the scene's note, after what is there.
void addWarning(Scene& scene, std::string_view warning);

}  // namespace scree
