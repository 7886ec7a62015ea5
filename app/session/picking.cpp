#include "app/session/picking.h"

#include <algorithm>

#include "scenes/model/geometry_kit.h"
#include "scree/shapes.h"

namespace scree {
namespace {

/// An outlined ground still stops the pointer, or the tools would have nothing to aim at.
bool pointerPassesThrough(const BodyDef& body) {
    const bool isOutlined = body.finish == Finish::Outline && body.shape.type != ShapeType::Plane;
    return body.motion != Motion::Dynamic && (isOutlined || isTranslucent(body.colour));
}

Pick pickBodies(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut) {
    constexpr int kMostCasts = 12;
    Pick picked;
    Ray rest = ray;
    float start = 0;
    for (int cast = 0; cast < kMostCasts && !picked.solid; ++cast) {
        rest.origin = toFloat3(pointAlong(ray, start));
        std::optional<RayHit> hit = world.castRay(rest);
        if (!hit) {
            break;
        }
        hit->distance += start;
        start = hit->distance * 1.0002F + 0.002F;  // The next cast begins just past this surface.
        const BodyDef& body = world.definitionOf(hit->body);
        if (cut && body.motion == Motion::Dynamic &&
            dot(toVec3(world.describeBodies({&hit->body, 1})[0].position), cut->normal) > cut->offset) {
            // Jump nearly to the plane, since there may be more hidden bodies on the way than there are casts.
            const float approach = -dot(toVec3(ray.direction), cut->normal);
            const float toPlane = (dot(toVec3(ray.origin), cut->normal) - cut->offset - boundOf(body.shape)) / approach;
            start = approach > 0 ? std::max(start, toPlane) : start;
        } else if (pointerPassesThrough(body)) {
            picked.seenThrough = picked.seenThrough.value_or(hit->body);
        } else {
            picked.solid = hit;
        }
    }
    return picked;
}

template <class Hit>
using RayCast = std::vector<std::optional<Hit>> (World::*)(std::span<const Ray>, std::uint64_t);

/// The plane cuts through a deformable or a fluid, where it hides a body whole. So only the part of the ray behind it
/// is cast.
template <class Hit>
std::vector<std::optional<Hit>> castAtShown(World& world, RayCast<Hit> cast, std::vector<Ray> rays,
                                            const std::optional<CuttingPlane>& cut) {
    std::vector<float> starts(rays.size());
    for (std::size_t i = 0; cut && i < rays.size(); ++i) {
        const float height = dot(toVec3(rays[i].origin), cut->normal) - cut->offset;
        const float approach = -dot(toVec3(rays[i].direction), cut->normal);
        if (height > 0 && height < approach * rays[i].length) {
            starts[i] = height / approach;
            rays[i].origin = toFloat3(pointAlong(rays[i], starts[i]));
        }
    }
    std::vector<std::optional<Hit>> hits = (world.*cast)(rays, kAllGroups);
    for (std::size_t i = 0; i < hits.size(); ++i) {
        std::optional<Hit>& hit = hits[i];
        if (hit && cut && starts[i] == 0 && dot(toVec3(hit->point), cut->normal) > cut->offset) {
            hit.reset();
        } else if (hit) {
            hit->distance += starts[i];
        }
    }
    return hits;
}

void takeIfNearer(Pick& picked, const std::optional<DeformableHit>& hit) {
    if (hit && (!picked.solid || hit->distance < picked.solid->distance)) {
        picked.solid = RayHit{kNoBody, hit->point, hit->normal, hit->distance};
        picked.deformable = hit;
    }
}

/// Rings of rays about one, a pixel or so apart in a window of the usual size.
std::vector<Ray> raysAround(const Ray& ray) {
    constexpr int kRings = 4;
    constexpr int kSpokes = 6;
    constexpr float kRadiansApart = 0.0012F;
    const Tangents across = tangentsOf(toVec3(ray.direction));
    std::vector<Ray> rays;
    for (int ring = 1; ring <= kRings; ++ring) {
        for (int spoke = 0; spoke < kSpokes; ++spoke) {
            const glm::vec2 aside =
                circleAt(2 * kPi * static_cast<float>(spoke) / kSpokes) * (kRadiansApart * static_cast<float>(ring));
            const Vec3 direction = toVec3(ray.direction) + across.u * aside.x + across.v * aside.y;
            rays.push_back({ray.origin, toFloat3(directionOr(direction, kAlongY)), ray.length});
        }
    }
    return rays;
}

}  // namespace

Pick pick(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut) {
    Pick picked = pickBodies(world, ray, cut);
    if (world.pointCount() > 0) {
        takeIfNearer(picked, castAtShown(world, &World::castRaysAtDeformables, {ray}, cut).at(0));
    }
    return picked;
}

Pick pickLoosely(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut) {
    const auto isThin = [&](const std::optional<DeformableHit>& hit) {
        const DeformableType type = hit ? world.definitionOf(hit->deformable).type : DeformableType::Solid;
        return type == DeformableType::Rope || type == DeformableType::Springs;
    };
    Pick picked = pick(world, ray, cut);
    if (world.pointCount() > 0 && !isThin(picked.deformable)) {
        for (const std::optional<DeformableHit>& hit :
             castAtShown(world, &World::castRaysAtDeformables, raysAround(ray), cut)) {
            takeIfNearer(picked, isThin(hit) ? hit : std::nullopt);
        }
    }
    return picked;
}

std::optional<FluidHit> pickFluid(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut,
                                  const Pick& picked) {
    const std::optional<FluidHit> hit = castAtShown(world, &World::castRaysAtFluids, {ray}, cut).at(0);
    // The surface of a liquid lies on the thin wall that holds it back, so it is the particle that must be in front.
    const bool isHidden =
        hit && picked.solid && hit->distance + 0.5F * world.definitionOf(hit->fluid).spacing >= picked.solid->distance;
    return isHidden ? std::nullopt : hit;
}

Pick pickSurface(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut) {
    const Pick picked = pick(world, ray, cut);
    const std::optional<FluidHit> hit = pickFluid(world, ray, cut, picked);
    return hit ? Pick{RayHit{kNoBody, hit->point, toFloat3(-toVec3(ray.direction)), hit->distance}} : picked;
}

std::optional<ObjectId> objectToSelect(const World& world, const Pick& picked, const std::optional<FluidHit>& inFront) {
    if (picked.deformable && world.contains(picked.deformable->deformable)) {
        return picked.deformable->deformable;
    }
    const BodyId solid = picked.solid ? picked.solid->body : kNoBody;
    if (inFront && world.contains(inFront->fluid) &&
        (!world.contains(solid) || world.definitionOf(solid).motion == Motion::Static)) {
        return inFront->fluid;
    }
    for (const BodyId id : {solid, picked.seenThrough.value_or(kNoBody)}) {
        if (world.contains(id) && world.definitionOf(id).shape.type != ShapeType::Plane) {
            return id;
        }
    }
    return std::nullopt;
}

}  // namespace scree
