#include "scenes/edit/glue.h"

#include <algorithm>
#include <map>
#include <set>

#include "scenes/edit/extents.h"
#include "scenes/edit/joining.h"
#include "scenes/edit/transformation.h"
#include "scenes/model/geometry_kit.h"
#include "scree/world.h"

namespace scree {
namespace {

/// Bodies touch if their gap is below this share of the smaller's least side.
constexpr float kGapShare = 0.02F;

struct Touch {
    u32 a, b;  ///< Places in the scene.
    Vec3 point, normal;
};

float leastSideOf(const ShapeDef& shape) {
    const auto [low, high] = boundsOf(shape);
    return shape.type == ShapeType::Plane ? kUnlimited : smallest(high - low);
}

/// Asks a world of these bodies what each dynamic one overlaps when it is a little larger.
std::vector<Touch> touchesAmong(const Scene& scene, std::span<const ItemRef> items) {
    std::vector<BodyDef> bodies;
    std::map<std::tuple<const Geometry*, ShapeType, float, float, float, float, float>, std::vector<u32>> byShape;
    for (const ItemRef item : items) {
        const BodyDef& body = scene.bodies[item.place];
        const auto& [type, half, radius, halfHeight, geometry] = body.shape;
        if (body.motion == Motion::Dynamic && !body.trigger) {
            byShape[{geometry.get(), type, half.x, half.y, half.z, radius, halfHeight}].push_back(
                static_cast<u32>(bodies.size()));
        }
        bodies.push_back({body.shape, body.motion, body.position, body.rotation});
    }
    World world({.backend = BackendChoice::Cpu});
    world.reset({}, bodies);
    std::vector<Touch> touches;
    for (const auto& [key, alike] : byShape) {
        const ShapeDef& shape = bodies[alike[0]].shape;
        const auto [low, high] = boundsOf(shape);
        const Vec3 factors = 1.0F + 2 * kGapShare * leastSideOf(shape) / max(high - low, Vec3(1e-6F));
        std::vector<Pose> poses;
        std::ranges::transform(alike, std::back_inserter(poses), [&](u32 i) { return bodies[i].pose(); });
        for (const ShapeOverlap& overlap : world.overlaps(ShapeStretcher().stretched(shape, factors), poses)) {
            if (const u32 own = alike[overlap.query]; own != overlap.body.index) {
                touches.push_back(
                    {items[overlap.body.index].place, items[own].place, toVec3(overlap.point), toVec3(overlap.normal)});
            }
        }
    }
    // The order of the shapes follows their addresses, and the joints' order must not.
    std::ranges::sort(touches, {}, [](const Touch& touch) { return std::pair(touch.b, touch.a); });
    return touches;
}

/// Where two bodies' shadows on a direction overlap.
struct Overlap {
    float middle, width;
};

Overlap overlapAlong(const Scene& scene, const Touch& touch, Vec3 direction) {
    const auto reach = [&](Vec3 way) {
        float least = kUnlimited;
        for (const u32 place : {touch.a, touch.b}) {
            if (scene.bodies[place].shape.type != ShapeType::Plane) {
                least = min(reachAlong(scene, std::array{ItemRef{ItemType::Body, place}}, way), least);
            }
        }
        return least;
    };
    const float high = reach(direction);
    const float low = -reach(-direction);
    return {0.5F * (low + high), high - low};
}

}  // namespace

ItemSet glue(Scene& scene, const ItemSet& items, float strength) {
    std::set<std::pair<u32, u32>> joined;
    for (const SceneJoint& joint : scene.joints) {
        joined.insert(std::minmax(joint.base.bodyA.value_or(kNoBody).index, joint.base.bodyB.value_or(kNoBody).index));
    }
    const std::size_t before = scene.joints.size();
    for (const Touch& touch : touchesAmong(scene, ofKind(items, ItemType::Body))) {
        // Measuring along the body's own axes gives the true rectangle between two bricks.
        const Axes axes = axesOf(toQuat(scene.bodies[touch.b].rotation));
        const Vec3 level = std::ranges::min(std::array{axes.x, axes.y, axes.z}, {},
                                            [&](Vec3 axis) { return abs(dot(axis, touch.normal)); });
        const Vec3 u = directionOr(perpendicular(level, touch.normal), level);
        const Vec3 v = cross(touch.normal, u);
        const Overlap alongU = overlapAlong(scene, touch, u);
        const Overlap alongV = overlapAlong(scene, touch, v);
        const float narrowest = min(alongU.width, alongV.width);
        const float least = min(leastSideOf(scene.bodies[touch.a].shape), leastSideOf(scene.bodies[touch.b].shape));
        if (narrowest < 2.5F * kGapShare * least || !joined.insert(std::minmax(touch.a, touch.b)).second) {
            continue;
        }
        const Vec3 middle = u * alongU.middle + v * alongV.middle + touch.normal * dot(touch.point, touch.normal);
        SceneJoint weld =
            jointBetween(scene, JointType::Fixed, BodyId{touch.a, 0}, BodyId{touch.b, 0}, middle, touch.normal);
        // A rectangle's section modulus is its area times a sixth of its depth.
        weld.base.breakForce = strength * alongU.width * alongV.width;
        weld.base.breakTorque = weld.base.breakForce * sqrt(alongU.width * alongV.width) / 6;
        scene.joints.push_back(std::move(weld));
    }
    return lastItems(scene, ItemType::Joint, scene.joints.size() - before);
}

}  // namespace scree
