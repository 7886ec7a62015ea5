#pragma once

// The files of meshing programs: Gmsh's .msh and legacy .vtk.

#include <string>
#include <string_view>
#include <vector>

#include "scree/deformable.h"

namespace scree {

struct ImportedMesh {
    /// Its type and its mesh, in the file's own units and axes. Volume cells give a solid. Without them faces give a
    /// cloth, and without those, lines give a rope if they form one chain, or else springs with 1 kg shared among them.
    DeformableDef deformable;
    std::vector<std::string> warnings{};  ///< What was repaired. Each starts with `source`.
};

/// They throw InputError with `source` and the cause.
ImportedMesh parseGmsh(std::string_view bytes, std::string_view source);
ImportedMesh parseVtk(std::string_view bytes, std::string_view source);

}  // namespace scree
