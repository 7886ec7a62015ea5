#pragma once

#include <glm/mat3x3.hpp>

#include "exec/math.h"
#include "scree/shapes.h"
#include "shapes/hull/hull.h"

namespace scree {

/// A cone along Y, cut off at two heights.
struct Frustum {
    double low, high, radius, topRadius;

    /// The side of the hull of two balls, whose centres are `halfHeight` below and above the origin.
    static Frustum betweenBalls(double radius, double topRadius, double halfHeight);
};

/// The integrals of 1, x and x xᵀ over a solid. They add up, which a centre and an inertia do not.
struct MassSums {
    double volume = 0;
    glm::dvec3 first{0};
    glm::dmat3 second{0};

    static MassSums ofBox(glm::dvec3 half);
    /// Along Y, from `radius` at -halfHeight to `topRadius` at +halfHeight.
    static MassSums ofFrustum(double radius, double topRadius, double halfHeight);
    /// The hull of two balls, placed likewise.
    static MassSums ofRound(double radius, double topRadius, double halfHeight);
    /// Of what closed triangles enclose. They are anticlockwise from outside.
    static MassSums ofSurface(const Points& points, std::span<const TriangleIndices> triangles);
    static MassSums ofHull(const Hull& hull);

    /// A volume that is spread evenly along a line.
    void addRod(glm::dvec3 from, glm::dvec3 to, double amount);
    void addPlate(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c, double thickness);
    void add(const MassSums& other, double weight);

    [[nodiscard]] MassSums moved(const glm::dmat3& turn, glm::dvec3 shift) const;
    [[nodiscard]] MassProperties withMass(double mass) const;
};

/// Jacobi's rotations. Leaves `tensor` diagonal, and returns the axes in which it is.
glm::dmat3 diagonalise(glm::dmat3& tensor);

}  // namespace scree
