#pragma once

#include <array>
#include <vector>

#include "collision/cooked_shape.h"
#include "exec/memory.h"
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
    /// Makes the last parts and materials, from these on, a child of a compound. Those without a material or filter
    /// of their own take that of `inherited`.
    void placeAsChild(std::size_t firstPart, std::size_t firstMaterial, u32 child, const Pose& pose,
                      const SurfaceMaterial& inherited);

    [[nodiscard]] PartOrigin originOf(std::size_t part) const {
        return part < origins.size() ? origins[part] : PartOrigin{};
    }
    /// Makes `block` a CookedShape and its arrays. Each array is freed as it is copied, so that a large shape is never
    /// held twice. `isOnHost` says that the host can write the memory directly.
    void cookInto(Buffer<std::byte>& block, Memory& memory, bool isOnHost) &&;
};

using ThreeCorners = std::array<Vec3, 3>;
bool hasArea(const ThreeCorners& corners);
/// A part about the middle of these points' box, which does not yet say where they are kept.
Part partAround(PartKind kind, std::span<const Vec3> corners);
/// Its box lies along the shape's axes.
TreeNode leafAround(const Part& part);

SurfaceMaterial surfaceMaterialOf(const std::optional<Material>& material, const std::optional<Filter>& filter,
                                  bool isTrigger);

}  // namespace scree
