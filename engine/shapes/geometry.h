#pragma once

#include <array>
#include <mutex>

#include "shapes/mass_sums.h"
#include "shapes/part_set.h"

namespace scree {

/// A shape as one kind of body has it.
struct Form {
    PartSet set;
    MassSums mass;
    Vec3 low{0}, high{0};
    std::optional<Hull> hull;  ///< If that is all that it is.
};

/// What a ShapeDef shares. It never changes, so any thread and any world may use it.
struct Geometry {
    ShapeSource source;
    u32 depth = 1;
    u64 partCount = 1;  ///< At most.
    bool hasTriangles = false;
    float bound = 0;

    /// These are made when first asked for. `solid` puts a hull in the place of each set of triangles.
    const Form& form(bool solid) const;
    const std::shared_ptr<const Model>& model(bool solid) const;

private:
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
MassSums massSumsOf(const ShapeDef& shape);

}  // namespace scree
