#include "app/editor/stock.h"

#include "app/editor/materials.h"
#include "app/session/deformable_spawner.h"
#include "scenes/edit/copying.h"
#include "scenes/edit/extents.h"
#include "scenes/edit/transforming.h"
#include "scenes/samples/kit.h"
#include "scree/deformable_makers.h"

namespace scree {
namespace {

ShapeDef shapeOf(Stock stock, float size) {
    const float half = size / 2;
    const auto box = [&](Vec3 shares) { return ShapeDef::box(tidied(shares * half)); };
    switch (stock) {
        case Stock::Ball:
            return ShapeDef::sphere(half);
        case Stock::Cylinder:
            return makeCylinder(half / 2, half);
        case Stock::Capsule:
            return ShapeDef::capsule(half / 2, half / 2);
        case Stock::Cone:
            return makeCone(half, half);
        case Stock::Plank:
            return box({1, 0.05F, 0.25F});
        case Stock::Wheel:
            return makeCylinder(half, half / 4);
        case Stock::Ramp: {
            const Float3 c = tidied(Vec3{1, 0.3F, 0.4F} * half);
            return makeHull({{-c.x, -c.y, -c.z},
                             {-c.x, -c.y, c.z},
                             {c.x, -c.y, -c.z},
                             {c.x, -c.y, c.z},
                             {-c.x, c.y, -c.z},
                             {-c.x, c.y, c.z}});
        }
        case Stock::Domino:
            return box({0.5F, 1, 0.15F});
        default:
            return box(Vec3(1));
    }
}

DeformableDef softThingOf(const StockOrder& order) {
    const Stock stock = order.stock;
    SoftOrder soft = usualOrder(stock == Stock::Cloth ? SoftKind::Sheet
                                                      : (stock == Stock::Jelly ? SoftKind::Solid : SoftKind::Balloon));
    soft.size = order.size;
    soft.resolution = stock == Stock::Cloth ? 16 : soft.resolution;
    return makeDeformable(soft);
}

Scene sceneOf(const StockOrder& order) {
    const float half = order.size / 2;
    Scene scene;
    if (order.stock <= Stock::Domino) {
        scene.bodies = {{shapeOf(order.stock, order.size), order.isStatic ? Motion::Static : Motion::Dynamic}};
    } else if (order.stock == Stock::Rope) {
        scene.deformables = {makeRope({-half, 0, 0}, {half, 0, 0})};
    } else if (order.stock <= Stock::Balloon) {
        scene.deformables = {softThingOf(order)};
    } else if (order.stock == Stock::Fluid) {
        scene.fluids = {{.shape = boxOf(Vec3(half)), .spacing = order.fluidSpacing}};
    } else if (order.stock == Stock::Spout) {
        scene.fluids = {{.spacing = order.fluidSpacing}};
        scene.spouts = {{.radius = half, .limit = 20000}};
    } else if (order.stock == Stock::Drain) {
        scene.drains = {{boxOf({half, half / 4, half})}};
    } else if (order.stock == Stock::Emitter) {
        scene.emitters = {{.centre = {},
                           .radius = half,
                           .bodiesPerSecond = 2,
                           .limit = 200,
                           .body = BodyDef{ShapeDef::sphere(half / 4)}}};
    } else if (order.stock >= Stock::Attractor) {
        const auto type = static_cast<FieldType>(static_cast<int>(order.stock) - static_cast<int>(Stock::Attractor));
        scene.fields = {{type, {{}, half}, 10, type == FieldType::Wind ? Float3{1, 0, 0} : FieldDef{}.direction}};
    }
    const char* name = kStockNames.at(static_cast<std::size_t>(order.stock));
    std::ranges::for_each(scene.bodies, [&](BodyDef& body) { body.name = name; });
    std::ranges::for_each(scene.deformables, [&](DeformableDef& object) { object.name = name; });
    std::ranges::for_each(scene.fluids, [&](FluidDef& fluid) { fluid.name = order.material; });
    applyMaterial(scene, everythingIn(scene), order.material);
    return scene;
}

}  // namespace

StockOrder usualOrder(Stock stock, float unit, float fluidSpacing) {
    const auto order = [&](float size, float height, const char* material) {
        return StockOrder{stock, size * unit, height * unit, material, stock == Stock::Ramp, fluidSpacing};
    };
    switch (stock) {
        case Stock::Ball:
            return order(0.5F, 0, "stone");
        case Stock::Plank:
        case Stock::Ramp:
            return order(4, 0, "wood");
        case Stock::Wheel:
            return order(0.8F, 0, "rubber");
        case Stock::Rope:
            return order(1, 0, "hemp");
        case Stock::Cloth:
            return order(3, 1.5F, "canvas");
        case Stock::Jelly:
            return order(1, 0, "jelly");
        case Stock::Balloon:
            return order(1, 0.5F, "");
        case Stock::Fluid:
            return order(1, 0, "water");
        case Stock::Spout:
            return order(0.4F, 1, "water");
        case Stock::Emitter:
            return order(1, 3, "");
        default:
            return stock >= Stock::Attractor ? order(6, 1, "") : order(1, 0, stock <= Stock::Domino ? "wood" : "");
    }
}

Placeable Placeable::from(Scene scene, bool keepsHeight) {
    detachSnapshot(scene);
    removePlanes(scene, [](const BodyDef&) { return true; });
    const ItemSet all = everythingIn(scene);
    const Vec3 middle = toVec3(poseOf(scene, all).position);
    const float bottom = -reachAlong(scene, all, -kAlongY);
    transform(scene, all, Transformation::moving({-middle.x, keepsHeight ? 0 : -bottom, -middle.z}));
    return {std::move(scene)};
}

Placeable Placeable::from(const StockOrder& order) {
    Placeable part = from(sceneOf(order), false);
    transform(part.scene, everythingIn(part.scene), Transformation::moving(kAlongY * order.height));
    part.leans = order.stock <= Stock::Domino || order.stock == Stock::Drain;
    return part;
}

Pose Placeable::poseOn(Vec3 point, Vec3 normal, float yaw) const {
    const Quat turn = compose(leans ? toQuat(turnFromTo(kAlongY, normal)) : Quat{1, 0, 0, 0}, turnAbout(kAlongY, yaw));
    // What hovers is put straight above the point, and all else is moved out of the surface.
    const float depth = reachAlong(scene, everythingIn(scene), axesOf(turn).toLocal(-normal));
    const bool isLevel = !leans && normal.y > 0.999F;
    return tidied({toFloat3(point + normal * (isLevel ? 0 : max(depth, 0.0F))), toRotation(turn)});
}

ItemSet place(Scene& scene, const Placeable& part, std::span<const Pose> poses) {
    Scene all;
    for (const Pose& pose : poses) {
        Scene copy = part.scene;
        transform(copy, everythingIn(copy), Transformation::between({}, pose));
        appendPart(all, copy);
    }
    const std::size_t known = scene.fluids.size();
    ItemSet added = addPart(scene, all);
    ItemSet repeated;
    for (const ItemRef item : ofKind(added, ItemType::Spout)) {
        FluidId& poured = scene.spouts[item.place].fluid;
        const FluidDef& own = all.fluids[poured.serial - known];
        const auto first =
            static_cast<u32>(std::ranges::find(scene.fluids, own.name, &FluidDef::name) - scene.fluids.begin());
        if (!own.shape && own.points.empty() && !own.name.empty() && first < poured.serial) {
            repeated = unionOf(repeated, {{ItemType::Fluid, std::exchange(poured.serial, first)}});
        }
    }
    // An empty fluid has no place of its own, so its spout stands for it.
    std::erase_if(added, [&](ItemRef item) { return item.kind == ItemType::Fluid && !all.spouts.empty(); });
    if (!repeated.empty()) {
        removeItems(scene, repeated);
    }
    return added;
}

ItemSet addRope(Scene& scene, const StockOrder& order, const Spot& from, const Spot& to) {
    constexpr float kSlack = 1.02F;
    constexpr float kSegments = 24;
    const float radius = 0.02F * order.size;
    const float span = length(to.point - from.point);
    if (span < 8 * radius) {
        throw InputError("a rope needs two places that are farther apart");
    }
    Scene part{
        .deformables = {makeRope(toFloat3(from.point + from.normal * radius), toFloat3(to.point + to.normal * radius),
                                 max(span / kSegments, 3 * radius), kSlack * span)}};
    part.deformables[0].name = "rope";
    part.deformables[0].radius = radius;
    part.deformables[0].damping = 0.001F;
    applyMaterial(part, everythingIn(part), order.material);
    ItemSet added = addPart(scene, part);
    attach(scene, added[0].place, 0, from);
    attach(scene, added[0].place, static_cast<u32>(part.deformables[0].points.size() - 1), to);
    return added;
}

ItemSet addThruster(Scene& scene, const Spot& spot) {
    if (!spot.body || scene.bodies[spot.body->index].motion != Motion::Dynamic) {
        throw InputError("click a dynamic body to put a thruster on it");
    }
    const BodyDef& body = scene.bodies[spot.body->index];
    const float thrust = std::round(min(20 * massOf(body).mass, 1e9F) * 100) / 100;
    scene.behaviour.thrusters.push_back(
        {*spot.body, tidied(relativePose(body.pose(), {toFloat3(spot.point), {}})).position,
         tidied(toVec3(tidied(axesOf(toQuat(body.rotation)).toLocal(-spot.normal))) * thrust), InputKey::Space});
    return lastItems(scene, ItemType::Thruster, 1);
}

Spot spotOf(const ItemHit& hit) {
    return {hit.item.kind == ItemType::Body ? std::optional(BodyId{hit.item.place, 0}) : std::nullopt, hit.point,
            hit.normal};
}

}  // namespace scree
