#pragma once

#include <glm/mat3x3.hpp>

#include "exec/math.h"
#include "scree/shapes.h"

namespace scree {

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

    /// The tetrahedron between the origin and a triangle that is anticlockwise from outside.
    void addTriangle(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c);
    void add(const MassSums& other, const Pose& pose);

    [[nodiscard]] MassProperties withMass(double mass) const;
};

}  // namespace scree
