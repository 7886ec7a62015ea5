#pragma once

#include "scree/shapes.h"

namespace scree {

/// Adds the triangles that fill a face, whose corners are indices of the model's vertices, and that wind as it does.
/// The face may be concave, and may reach a hole along an edge that it passes both ways. Throws InputError if it has
/// too many corners.
void appendFace(Model& model, std::span<const std::uint32_t> corners);

}  // namespace scree
