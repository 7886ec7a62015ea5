#pragma once

#include <array>
#include <mutex>

#include "shapes/mass/shape_mass.h"
#include "shapes/mass/solid.h"
#include "shapes/part_set.h"

namespace scree {

/// A shape's parts. A shape with triangles has two forms: as it is, and as convex pieces for dynamic bodies.
struct Form {
    PartSet set;
    Decomposition decomposition;
    Vec3 low{0}, high{0};
    std::optional<Hull> hull;  ///< Set if the shape is a single hull.
};

/// What a ShapeDef shares. It never changes, so any thread and any world may use it.
struct Geometry : std::enable_shared_from_this<Geometry> {
    ShapeSource source;
    u32 depth = 1;
    u64 partCount = 1;  ///< At most.
    bool hasTriangles = false;
    bool hasTrigger = false;  ///< Among its children, at any depth.
    float bound = 0;

    /// These are made when first asked for. `solid` replaces each set of triangles with convex pieces.
    const Form& form(bool solid) const;
    const std::shared_ptr<const Model>& model(bool solid) const;
    const ShapeMass& mass() const;
    /// As unionOfSolids gives it.
    const Solid& interior() const;

private:
    mutable std::once_flag weighed_, filled_;
    mutable ShapeMass mass_;
    mutable Solid interior_;
    mutable std::array<std::once_flag, 2> formed_, modelled_;
    mutable std::array<Form, 2> forms_;
    mutable std::array<std::shared_ptr<const Model>, 2> models_;
};

struct Triangles {
    std::vector<Float3> corners;
    std::vector<u32> indices;
};

/// Of a mesh or a height field.
Triangles trianglesOf(const ShapeSource& source);
/// Whether a dynamic body of this shape is the hull of its points.
bool movesAsItsHull(const ShapeSource& source);
/// In units of the body's density, so that the mass is the volume times that density.
MassSums massSumsOf(const BodyDef& body);

}  // namespace scree
