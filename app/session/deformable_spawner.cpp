#include "app/session/deformable_spawner.h"

#include <fmt/format.h>

#include <cmath>

#include "scenes/io/import/mesh_files.h"
#include "scenes/samples/kit.h"
#include "scree/deformable_makers.h"

namespace scree {
namespace {

ShapeDef outlineOf(const SoftOrder& order) {
    const float half = order.size / 2;
    switch (order.shape) {
        case SoftShape::Ball:
            return ShapeDef::sphere(half);
        case SoftShape::Capsule:
            return ShapeDef::capsule(0.56F * half, 0.44F * half);
        case SoftShape::Cylinder:
            return makeCylinder(0.8F * half, half);
        case SoftShape::Cone:
            return makeCone(half, half);
        default:
            return boxOf(Vec3(half));
    }
}

DeformableDef meshFor(const SoftOrder& order, const std::shared_ptr<const Model>& imported) {
    const float spacing = order.size / static_cast<float>(order.resolution);
    if (order.kind == SoftKind::Rope) {
        return makeRope({-order.size / 2, 0, 0}, {order.size / 2, 0, 0}, spacing);
    }
    if (order.kind == SoftKind::Sheet) {
        return makeSheet(order.size, order.size, spacing);
    }
    if (order.shape == SoftShape::Imported && imported) {
        const std::shared_ptr<const Model> model = dynamicHullOf(*imported, order.size).model;
        return order.kind == SoftKind::Solid ? makeSolid(model, spacing) : makeCloth(*model, spacing);
    }
    return order.kind == SoftKind::Solid ? makeSolid(outlineOf(order), spacing) : makeCloth(outlineOf(order), spacing);
}

void giveMaterial(DeformableDef& object, const SoftOrder& order) {
    const float firmness = order.size * std::pow(100.0F, 0.5F - order.softness);
    const float spacing = order.size / static_cast<float>(order.resolution);
    if (order.kind == SoftKind::Solid) {
        object.youngsModulus = 1e5F * firmness;
        object.poissonRatio = 0.4F;
        object.damping = 0.003F;
        object.finish = Finish::Glossy;
        object.selfCollision = false;
        return;
    }
    object.airDrag = 1.2F;
    object.damping = 0.001F;
    if (order.kind == SoftKind::Rope) {
        object.radius = std::min(order.size / 120, 0.4F * spacing);
        object.youngsModulus = 1e6F * firmness;
        object.finish = Finish::Matte;
        return;
    }
    object.thickness = std::min(order.size / 200, 0.25F * spacing);
    object.stretchStiffness = 200 * firmness;
    if (order.kind == SoftKind::Balloon) {
        // By Laplace's law, this stretches a ball by about 4%.
        object.pressure = 0.2F * object.stretchStiffness / order.size;
        object.airDrag = 0.5F;
        object.finish = Finish::Glossy;
        object.selfCollision = false;
    } else {
        object.finish = Finish::Matte;
    }
}

std::vector<std::uint32_t> pinsFor(const DeformableDef& object, const SoftOrder& order) {
    if (!order.isHung || order.kind > SoftKind::Sheet) {
        return {};
    }
    if (order.kind == SoftKind::Rope) {
        return {0};
    }
    std::vector<std::uint32_t> corners;
    for (std::uint32_t i = 0; i < object.points.size(); ++i) {
        const Float3 point = object.points[i];
        if (std::min(std::abs(point.x), std::abs(point.z)) > 0.4999F * order.size) {
            corners.push_back(i);
        }
    }
    return corners;
}

/// Ropes and sheets lie one above another, and the rest in a block.
Pose poseFor(const SoftOrder& order, int place, Random& random) {
    const Quat turn = turnAbout(kAlongY, random.between(-kPi, kPi));
    if (order.kind <= SoftKind::Sheet) {
        const float base = order.isHung && order.kind == SoftKind::Rope ? 1.2F : 0.4F;
        return {{0, order.size * (base + 0.08F * static_cast<float>(place)), 0}, toRotation(turn)};
    }
    const int across = wholeOf(cubeRoot(static_cast<float>(order.count)), 1);
    const int layer = place / (across * across);
    const float pitch = 1.9F * order.size;  // A lattice reaches past the surface that it carries.
    const Vec3 centre{inRow(place % across, across, pitch), pitch * (static_cast<float>(layer) + 0.6F),
                      inRow(place / across % across, across, pitch)};
    return {toFloat3(centre), toRotation(turn * turnAbout(kAlongX, random.between(-0.5F, 0.5F)))};
}

}  // namespace

SoftOrder usualOrder(SoftKind kind) {
    switch (kind) {
        case SoftKind::Rope:
            return {.kind = kind, .size = 6, .resolution = 40, .count = 3};
        case SoftKind::Sheet:
            return {.kind = kind, .size = 5, .resolution = 24};
        case SoftKind::Solid:
            return {.kind = kind, .size = 1.5F, .resolution = 4, .count = 2};
        default:
            return {.kind = kind, .shape = SoftShape::Ball, .size = 1.5F, .resolution = 6, .count = 2};
    }
}

std::uint32_t mostResolution(SoftKind kind) {
    constexpr std::array<std::uint32_t, 4> kMost{1000, 256, 32, 64};
    return kMost.at(static_cast<std::size_t>(kind));
}

DeformableDef makeDeformable(const SoftOrder& order, const std::shared_ptr<const Model>& imported) {
    DeformableDef object = meshFor(order, imported);
    giveMaterial(object, order);
    return object;
}

std::vector<DeformableDef> makeDeformables(const SoftOrder& order, std::uint32_t seed,
                                           const std::shared_ptr<const Model>& imported) {
    DeformableDef original = makeDeformable(order, imported);
    if (original.points.size() * order.count > kMaxPointCount) {
        throw InputError(
            fmt::format("{} objects of {} points are more than the {} that a world takes; lower the count "
                        "or the resolution",
                        order.count, original.points.size(), kMaxPointCount));
    }
    original.pins = pinsFor(original, order);
    Random random(seed);
    std::vector<DeformableDef> objects;
    objects.reserve(order.count);
    for (std::uint32_t i = 0; i < order.count; ++i) {
        objects.push_back(placed(original, poseFor(order, static_cast<int>(i), random)));
    }
    return objects;
}

}  // namespace scree
