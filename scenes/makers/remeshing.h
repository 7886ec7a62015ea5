#pragma once

// Botsch and Kobbelt, "A Remeshing Approach to Multiresolution Modeling" (2004).

#include "scenes/makers/facet_tree.h"

namespace scree {

/// Nearly equilateral triangles on the same surface, with its rims, creases and corners. Details that are much smaller
/// than the spacing are lost.
WeldedMesh remeshed(WeldedMesh surface, float spacing);

/// The same from a rough copy of `target`, whose own creases mean nothing.
WeldedMesh remeshedOnto(WeldedMesh rough, const FacetTree& target, float spacing);

}  // namespace scree
