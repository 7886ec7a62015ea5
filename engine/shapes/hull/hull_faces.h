#pragma once

#include "shapes/hull/hull.h"

namespace scree {

/// A convex solid as flat faces.
struct Polytope {
    struct Face {
        Vec3 normal;
        /// Anticlockwise from outside. The narrow phase clips to these, so there are at most kMaxFaceCorners.
        std::vector<u32> outline;
        std::vector<u32> corners;  ///< All that lie in its plane, in no order.
    };

    std::vector<Vec3> points;
    std::vector<Face> faces;
};

/// Clipping two faces costs the product of their corners. A circle's outline of this many is within 0.5% of its radius.
inline constexpr u32 kMaxFaceCorners = 32;

/// Joins the triangles that lie in one plane, and drops the corners that lie within a face or along an edge. Both are
/// judged to 0.002% of the hull's size.
Polytope polytopeOf(const Hull& hull);

}  // namespace scree
