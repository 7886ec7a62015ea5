#pragma once

// Triangles that share their corners: what cloth and solids are made from.

#include <array>
#include <span>

#include "exec/math.h"
#include "scree/shapes.h"

namespace scree {

using Face = std::array<u32, 3>;
using Facet = std::array<Vec3, 3>;

struct AxisBox {
    Vec3 low{kFar}, high{-kFar};

    void add(Vec3 point) {
        low = min(low, point);
        high = max(high, point);
    }
    [[nodiscard]] Vec3 size() const { return high - low; }
};

AxisBox axisBoxOf(std::span<const Vec3> points);

/// Its length is twice the area.
inline Vec3 areaNormal(const Facet& facet) {
    return cross(facet[1] - facet[0], facet[2] - facet[0]);
}
inline Vec3 unitNormal(const Facet& facet) {
    return directionOr(areaNormal(facet), Vec3(0));
}
inline Vec3 middleOf(const Facet& facet) {
    return (facet[0] + facet[1] + facet[2]) / 3.0F;
}

struct WeldedMesh {
    std::vector<Vec3> points{};
    std::vector<Face> faces{};

    [[nodiscard]] Facet facet(const Face& face) const { return {points[face[0]], points[face[1]], points[face[2]]}; }
    [[nodiscard]] std::vector<Facet> facets() const;
    [[nodiscard]] double area() const;
    /// Of a closed surface. It counts twice where two parts overlap.
    [[nodiscard]] double volume() const;
    void dropUnusedPoints();
};

/// Joins the corners that coincide. Throws InputError if the model is not valid or has no area.
WeldedMesh weldedSurface(const Model& model);
/// Round shapes are cut more finely than they are drawn. The children of a compound share no points.
WeldedMesh weldedSurface(const ShapeDef& shape);

/// Throws InputError if the rounding of the surface's coordinates would be a large part of this spacing.
void requirePrecision(const WeldedMesh& surface, float spacing);

/// Calls `visit` with pieces of the triangle that have no side above `longest`.
template <class Visit>
void forEachPiece(const Facet& whole, float longest, const Visit& visit) {
    std::vector<Facet> waiting{whole};
    while (!waiting.empty()) {
        Facet piece = waiting.back();
        waiting.pop_back();
        while (squared(piece[1] - piece[0]) < max(squared(piece[2] - piece[1]), squared(piece[0] - piece[2]))) {
            piece = {piece[1], piece[2], piece[0]};
        }
        const Vec3 middle = 0.5F * (piece[0] + piece[1]);
        if (squared(piece[1] - piece[0]) <= square(longest)) {
            visit(piece);
        } else {
            waiting.push_back({piece[0], middle, piece[2]});
            waiting.push_back({middle, piece[1], piece[2]});
        }
    }
}

}  // namespace scree
