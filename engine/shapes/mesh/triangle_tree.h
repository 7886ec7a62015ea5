#pragma once

#include "shapes/bounds_tree.h"
#include "shapes/hull/hull.h"

namespace scree {

/// Some consecutive triangles of a list.
struct TriangleRange {
    u32 first = 0, end = kNone;
};

using TriangleCorners = std::array<glm::dvec3, 3>;

glm::dvec3 nearestOnTriangle(glm::dvec3 point, const TriangleCorners& corners);

/// Rays and distances against triangles, on the host.
class TriangleTree {
public:
    struct Crossing {
        double at;    ///< In steps from the origin.
        int entries;  ///< 1 through the front of a triangle, and -1 through its back.
    };

    TriangleTree(const Points& points, std::span<const TriangleIndices> triangles);

    /// Where `origin + t * step` meets the triangles, for t between `from` and `to`, in no order.
    [[nodiscard]] std::vector<Crossing> crossings(glm::dvec3 origin, glm::dvec3 step, double from, double to,
                                                  TriangleRange range = {}) const;
    /// Whether the triangles, which should be closed, wind around the point. Up to three rays vote, so a crack does
    /// no harm.
    [[nodiscard]] bool encloses(glm::dvec3 point, TriangleRange range) const;
    [[nodiscard]] bool comesWithin(double radius, glm::dvec3 point) const;

private:
    std::vector<TriangleCorners> corners_;
    BoundsTree tree_;
};

}  // namespace scree
