#pragma once

#include <vector>

#include "collision/cooked_shape.h"
#include "shapes/hull/hull.h"

namespace scree {

/// A shape's convex parts on the host.
struct PartSet {
    std::vector<Part> parts;
    std::vector<PartPoint> points;
    std::vector<HullFace> faces;  ///< Those of a large hull are followed by its SupportMap.
    std::vector<SurfaceMaterial> materials;
    std::vector<PartOrigin> origins;  ///< By part. Those past its end have none.

    void addHull(const Hull& hull);
    /// Leaves out triangles without area. Corners at the same position are welded, whatever their indices.
    void addTriangles(std::span<const Float3> corners, std::span<const u32> triangles, bool hasInside);
    /// Parts without a material or filter of their own take those of `inherited`.
    void add(const PartSet& other, u32 child, const Pose& pose, const SurfaceMaterial& inherited);

    [[nodiscard]] PartOrigin originOf(std::size_t part) const {
        return part < origins.size() ? origins[part] : PartOrigin{};
    }
    /// A CookedShape and its arrays.
    [[nodiscard]] std::vector<std::byte> cook() const;
};

SurfaceMaterial surfaceMaterialOf(const std::optional<Material>& material, const std::optional<Filter>& filter,
                                  bool isTrigger);

}  // namespace scree
