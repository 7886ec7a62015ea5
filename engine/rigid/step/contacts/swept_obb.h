#pragma once

#include "collision/collider.h"
#include "spatial/obb.h"

namespace scree {

/// A slanted rod or sheet fills little of its swept bounds, so this gives a box along its own axes. Other bodies have
/// none.
SCREE_HD Obb sweptObbOf(const Collider& collider) {
    constexpr float kThinRatio = 16;
    if (!(largest(collider.core) > kThinRatio * collider.halfThickness())) {
        return Obb::everything();
    }
    const Vec3 halfway = collider.travel * 0.5F;
    const float padding = collider.radius + collider.boundsPadding + 0.5F * collider.margin();
    return {collider.rotation, collider.position + halfway,
            collider.core + abs(axesOf(collider.rotation).toLocal(halfway)) + padding};
}

/// The search makes this test only in crowds. Pruning makes it everywhere, so that no result depends on what is a
/// crowd.
SCREE_HD bool couldObbsMeet(const Collider& a, const Collider& b) {
    return sweptObbOf(a).meets(sweptObbOf(b));
}

}  // namespace scree
