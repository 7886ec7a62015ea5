#pragma once

#include "app/session/object_id.h"
#include "render/passes/viewport.h"
#include "scree/world.h"

namespace scree {

/// What lies along a ray as the user sees it. What the cutting plane hides is passed over.
struct Pick {
    std::optional<RayHit> solid{};              ///< The first surface that is opaque, or that is free to move.
    std::optional<BodyId> seenThrough{};        ///< The first glass or outlined body in front of that.
    std::optional<DeformableHit> deformable{};  ///< Set if `solid` is on one. That then has kNoBody.
};

/// It looks through fluid.
Pick pick(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut);
/// The same, but a rope or a spring counts even if the ray passes a few pixels from it.
Pick pickLoosely(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut);
/// The fluid that the ray meets in front of what `picked` has.
std::optional<FluidHit> pickFluid(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut,
                                  const Pick& picked);
/// The same as `pick`, but the ray stops at fluid too.
Pick pickSurface(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut);

/// What a click selects: the solid thing, unless that is the ground or the sky, and then the body seen through.
/// A fluid in front goes before all that is static.
std::optional<ObjectId> objectToSelect(const World& world, const Pick& picked, const std::optional<FluidHit>& inFront);

inline Vec3 pointAlong(const Ray& ray, float distance) {
    return mad(toVec3(ray.direction), distance, toVec3(ray.origin));
}

}  // namespace scree
