#pragma once

#include <array>
#include <span>
#include <vector>

#include "exec/math.h"

namespace scree {

using Points = std::vector<glm::dvec3>;
using TriangleIndices = std::array<u32, 3>;

/// A convex hull as triangles.
struct Hull {
    struct Facet {
        glm::dvec3 normal;
        TriangleIndices corners;  ///< Anticlockwise from outside.
        std::array<u32, 3> neighbours;
    };

    Points points;
    std::vector<Facet> facets;

    [[nodiscard]] bool contains(glm::dvec3 point) const;
    /// How far a ray from a point inside goes before it leaves.
    [[nodiscard]] double exitDistance(glm::dvec3 from, glm::dvec3 direction) const;
};

/// The exact hull. The points must be finite, and there must be some. Flat ones are given a little thickness.
Hull hullOf(std::span<const Float3> given);
/// A hull that is at least about `thinnest` thick. It may leave out points that stand out by less than `leeway`.
Hull hullOf(Points points, double thinnest, double leeway);

/// The distance between two points that are far apart, which is at least 0.58 of the greatest and usually all of it.
double diameterOf(const Points& points);

}  // namespace scree
