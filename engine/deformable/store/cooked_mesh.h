#pragma once

// Deformables as the step reads them, on the host.

#include <vector>

#include "deformable/objects.h"

namespace scree::soft {

/// Of one object or of many. Its indices count from its own start.
struct CookedMesh {
    std::vector<Object> objects;
    std::vector<RestPoint> rest;
    std::vector<float> masses;
    std::vector<Link> links;
    std::vector<Bend> bends;
    std::vector<Shell> shells;
    std::vector<Tetrahedron> tetrahedra;
    std::vector<Primitive> primitives;
    u32 tearFlagCount = 0;

    /// Adds a mesh of one object.
    void append(const CookedMesh& other);
    [[nodiscard]] u32 elementCount() const { return objects.empty() ? 0 : objects.back().elements.end; }
};

/// Items in the order of the points that they belong to.
struct ListsOfPoints {
    std::vector<u32> first;  ///< With one more at the end.
    std::vector<u32> items;
};

ListsOfPoints cornersOfPoints(const CookedMesh& mesh);
ListsOfPoints primitivesOfPoints(const CookedMesh& mesh);
u32 cornerCountOf(const CookedMesh& mesh);
/// The view of its elements, without their state, forces and corners.
Elements elementsOf(const CookedMesh& mesh);

/// The definition must be valid. Throws InputError if its integrator would need too many substeps.
CookedMesh cook(const DeformableDef& def);

/// Chooses the object's integrator, and finds what that needs to know of its stiffness.
void fitIntegrator(CookedMesh& mesh, const DeformableDef& def);

}  // namespace scree::soft
