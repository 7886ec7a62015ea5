#pragma once

#include "shapes/hull/hull_faces.h"

namespace scree {

/// The words of the SupportMap that collision/cooked_shape.h describes.
std::vector<u32> supportMapOf(const Polytope& polytope);

}  // namespace scree
