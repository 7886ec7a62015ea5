#pragma once

// A body that rests on a face sinks a little into it, and so would catch on the edge of a flush neighbour. The
// neighbour may be another body, so the edge cannot be marked. It is known by how little the body reaches past the
// face.

#include "collision/collider.h"

namespace scree {

enum class Graze {
    None,
    Turns,   ///< The contact takes the face's normal.
    Passes,  ///< There is no contact.
};

/// What becomes of a contact with `normal`, where B reaches less than the slop past the plane of A's `face`.
/// `closing` is A's travel less B's. `isOnEdge` says that `normal` is not that of another face of A.
SCREE_HD Graze grazeOf(Vec3 normal, Vec3 face, Vec3 closing, bool isOnEdge, float slop) {
    const float cosine = dot(normal, face);
    const float approach = dot(closing, normal);
    const float across = dot(closing, face);
    const float still = tolerance::kAxisBiasShare * slop;
    if (cosine < tolerance::kSteepCosine) {
        return across < max(tolerance::kSteepGlideShare * approach, still) ? Graze::Passes : Graze::None;
    }
    // A ball at rest just past an edge must roll off it, but a flat bow at rest must not be held by one.
    const bool isBow = isOnEdge && cosine < tolerance::kBowCosine;
    return abs(across) < max(tolerance::kGlideShare * approach, isBow ? still : 0) ? Graze::Turns : Graze::None;
}

}  // namespace scree
