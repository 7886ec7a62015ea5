#pragma once

#include <span>
#include <vector>

#include "exec/math.h"

namespace scree {

struct Hull {
    struct Face {
        Vec3 normal;
        std::vector<u32> corners;  ///< Anticlockwise from outside.
    };

    std::vector<Vec3> points;
    std::vector<u32> triangles;
    std::vector<Face> faces;  ///< The triangles again, with those of one plane joined.
};

/// At most kMaxHullVertices points. `given` must be finite, and not empty; they may be flat.
Hull hullOf(std::span<const Float3> given);

}  // namespace scree
