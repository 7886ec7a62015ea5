#pragma once

#include <array>
#include <mutex>

#include "shapes/mass/shape_mass.h"
#include "shapes/mass/solid.h"
#include "shapes/part_set.h"

namespace scree {

/// A shape with triangles has two forms: as it is, and as convex pieces for dynamic bodies.
struct Form {
    /// Empty for a compound and for triangles, whose parts take far more room than their source. `partsOf` makes them.
    PartSet set;
    Decomposition decomposition;  ///< Not set for a compound.
    Vec3 low{0}, high{0};
    std::optional<Hull> hull;  ///< Set if the shape is a single hull.
};

/// What a ShapeDef shares. It never changes, so any thread and any world may use it.
struct Geometry : std::enable_shared_from_this<Geometry> {
    ShapeSource source;
    u32 depth = 1;
    u64 partCount = 1;                    ///< At most.
    std::array<u64, 2> leastParts{1, 1};  ///< As it is, and as a solid.
    bool hasTriangles = false;
    bool hasTrigger = false;  ///< Among its children, at any depth.
    float bound = 0;

    /// These are made when first asked for. `solid` replaces each set of triangles with convex pieces.
    const Form& form(bool solid) const;
    const std::shared_ptr<const Model>& model(bool solid) const;
    const Decomposition& decomposition() const;
    const ShapeMass& mass() const;
    /// As unionOfSolids gives it.
    const Solid& interior() const;

private:
    mutable std::once_flag decomposed_, weighed_, filled_;
    mutable Decomposition decomposition_;
    mutable ShapeMass mass_;
    mutable Solid interior_;
    mutable std::array<std::once_flag, 2> formed_, modelled_;
    mutable std::array<Form, 2> forms_;
    mutable std::array<std::shared_ptr<const Model>, 2> models_;
};

struct Triangles {
    std::vector<Float3> corners;
    std::vector<u32> indices;

    [[nodiscard]] std::size_t size() const { return indices.size() / 3; }
    [[nodiscard]] ThreeCorners operator[](std::size_t triangle) const {
        const auto at = [&](std::size_t i) { return toVec3(corners[indices[3 * triangle + i]]); };
        return {at(0), at(1), at(2)};
    }
};

/// Of a mesh or a height field.
Triangles trianglesOf(const ShapeSource& source);
/// Whether a body of this shape that is not dynamic collides as triangles. It does not look into a compound.
bool isSurface(const ShapeSource& source);
/// Whether a dynamic body of this shape is the hull of its points.
bool movesAsItsHull(const ShapeSource& source);
/// In units of the body's density, so that the mass is the volume times that density.
MassSums massSumsOf(const BodyDef& body);

}  // namespace scree
