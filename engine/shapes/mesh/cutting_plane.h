#pragma once

#include <optional>

#include "shapes/mesh/clearance_probes.h"

namespace scree {

/// In mesh sizes. A point this near a cutting plane lies on it, so that a cut along a face leaves no sliver.
inline constexpr double kOnPlane = 5e-5;

struct CuttingPlane {
    glm::dvec3 normal;
    double offset;

    [[nodiscard]] double heightOf(glm::dvec3 point) const { return glm::dot(point, normal) - offset; }
    /// 1 in front, -1 behind, and 0 on the plane.
    [[nodiscard]] int sideOf(glm::dvec3 point) const {
        const double height = heightOf(point);
        return (height > kOnPlane ? 1 : 0) - (height < -kOnPlane ? 1 : 0);
    }
    /// A surface that lies in the plane belongs to the side that its matter is on.
    [[nodiscard]] int sideOf(glm::dvec3 point, glm::dvec3 outward) const {
        const int side = sideOf(point);
        return side != 0 ? side : (glm::dot(outward, normal) > 0 ? -1 : 1);
    }
};

/// Some points that stand for a piece.
struct PieceSample {
    Points points;
    std::size_t surfaceCount = 0;  ///< This many come first and are spread over the surface. The rest are corners.
    bool isShell = false;
};

/// The plane that leaves the two halves of a piece least concave, or nothing if the piece is too small to cut.
/// `intruded` is a sample of the probes in its hull, the deepest first.
std::optional<CuttingPlane> chooseCut(const PieceSample& piece, std::span<const ClearanceProbe> intruded);

/// The plane across the middle of the longest side of a piece.
CuttingPlane halvingCut(const PieceSample& piece);

}  // namespace scree
