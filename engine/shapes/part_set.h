#pragma once

#include <vector>

#include "collision/cooked.h"
#include "shapes/hull.h"

namespace scree {

/// A shape's convex parts on the host.
struct PartSet {
    std::vector<Part> parts;
    std::vector<PartPoint> points;
    std::vector<HullFace> faces;
    std::vector<Skin> skins;

    void addHull(const Hull& hull);
    /// Leaves out triangles without area. Corners in one place are one corner, whatever their indices.
    void addTriangles(std::span<const Float3> corners, std::span<const u32> triangles);
    /// Parts that have no skin of their own take what `skin` has.
    void add(const PartSet& other, const Pose& pose, const Skin& skin);

    /// A CookedShape and its arrays.
    [[nodiscard]] std::vector<std::byte> cook() const;
};

Skin skinOf(const std::optional<Material>& material, const std::optional<Filter>& filter, bool isTrigger);

}  // namespace scree
