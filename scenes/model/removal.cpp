#include "scenes/model/removal.h"

#include <algorithm>

#include "scenes/model/geometry_kit.h"
#include "scree/properties.h"

namespace scree {
namespace {

/// No query takes a plane, so a cube stands in for the part of its half space in which anything moves.
std::vector<ShapeOverlap> overlapsBehind(const Pose& plane, World& world, const QueryFilter& filter) {
    const std::optional<Bounds> extent = world.extent();
    if (!extent) {
        return {};
    }
    const Vec3 middle = (toVec3(extent->low) + toVec3(extent->high)) / 2.0F;
    const Vec3 normal = turned(toQuat(plane.rotation), kAlongY);
    const float half = std::min(1 + std::sqrt(squared(toVec3(extent->high) - middle)), valid::kSize.max);
    const float height = dot(middle - toVec3(plane.position), normal);
    const Pose cube{toFloat3(middle - normal * std::max(height + half, 0.0F)), plane.rotation};
    return world.overlap(ShapeDef::box({half, half, half}), cube, filter);
}

std::vector<BodyId> bodiesTouching(const DrainDef& drain, World& world) {
    const QueryFilter filter = QueryFilter().withTriggers();
    const std::vector<ShapeOverlap> overlaps = drain.shape.type == ShapeType::Plane
                                                   ? overlapsBehind(drain.pose, world, filter)
                                                   : world.overlap(drain.shape, drain.pose, filter);
    std::vector<BodyId> ids(overlaps.size());
    std::ranges::transform(overlaps, ids.begin(), &ShapeOverlap::body);
    return ids;
}

}  // namespace

std::vector<BodyId> dynamicAmong(const World& world, std::vector<BodyId> ids) {
    std::erase_if(ids, [&](BodyId id) { return world.definitionOf(id).motion != Motion::Dynamic; });
    return ids;
}

void eraseWithin(World& world, const Ball& ball) {
    world.removeBodies(dynamicAmong(world, world.bodiesWithin(ball)));
    if (world.pointCount() > 0) {
        world.removeDeformables(world.deformablesWithin(ball));
    }
    runDrain({ShapeDef::sphere(std::min(ball.radius, valid::kSize.max)), {ball.centre, {}}}, world);
}

void runDrain(const DrainDef& drain, World& world) {
    if (drain.takesFluid && world.particleCount() > 0) {
        world.drain(drain.shape, drain.pose);
    }
    if (drain.takesBodies) {
        if (const std::vector<BodyId> taken = dynamicAmong(world, bodiesTouching(drain, world)); !taken.empty()) {
            world.removeBodies(taken);
        }
    }
}

}  // namespace scree
