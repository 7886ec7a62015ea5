#pragma once

#include "render/passes/viewport.h"
#include "scree/world.h"

namespace scree {

/// What lies along a ray as the user sees it. Bodies that the cutting plane hides are passed over.
struct Pick {
    std::optional<RayHit> solid{};        ///< The first surface that is opaque, or that belongs to a dynamic body.
    std::optional<BodyId> seenThrough{};  ///< The first glass or outlined body in front of that.
};

Pick pick(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut);

/// The body that a click selects: the solid one, unless that is the ground or the sky, and then the one seen through.
std::optional<BodyId> bodyToSelect(const World& world, const Pick& picked);

inline Vec3 pointAlong(const Ray& ray, float distance) {
    return mad(toVec3(ray.direction), distance, toVec3(ray.origin));
}

}  // namespace scree
