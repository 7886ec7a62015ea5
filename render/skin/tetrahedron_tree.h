#pragma once

#include <array>
#include <span>
#include <vector>

#include "exec/math.h"

namespace scree {

/// A hierarchy of boxes over a solid's tetrahedra, which finds the one nearest to a place.
class TetrahedronTree {
public:
    struct Tetrahedron {
        std::array<u32, 4> points;
        Vec3 origin;
        Axes edges;    ///< From the first point to the others.
        Axes inverse;  ///< The rows of their inverse.

        /// The barycentric coordinates of a place, without that of the first point.
        [[nodiscard]] Vec3 weightsOf(Vec3 place) const { return inverse.toLocal(place - origin); }
    };

    /// There must be a tetrahedron, and none may be flat.
    TetrahedronTree(std::span<const Float3> points, std::span<const u32> tetrahedra);

    [[nodiscard]] const Tetrahedron& nearest(Vec3 place) const;
    /// The edge of a cube that has the volume of six average tetrahedra.
    [[nodiscard]] float spacing() const { return spacing_; }

private:
    struct Box {
        Vec3 low{kFar}, high{-kFar};
    };
    struct Leaf {
        Box box;
        u32 tetrahedron;
    };
    struct Nearest {
        u32 tetrahedron = 0;
        float squaredDistance = kFar;
    };

    void build(u32 node, Range leaves);
    void search(u32 node, Range leaves, Vec3 place, Nearest& best) const;

    std::vector<Tetrahedron> tetrahedra_;
    std::vector<Leaf> leaves_;
    std::vector<Box> nodes_;  ///< The children of node n are 2n and 2n + 1, and each has half of its leaves.
    float spacing_ = 0;
};

}  // namespace scree
