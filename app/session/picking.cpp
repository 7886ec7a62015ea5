#include "app/session/picking.h"

#include <algorithm>

#include "scree/shapes.h"

namespace scree {
namespace {

/// An outlined ground still stops the pointer, or the tools would have nothing to aim at.
bool pointerPassesThrough(const BodyDef& body) {
    const bool isOutlined = body.finish == Finish::Outline && body.shape.type != ShapeType::Plane;
    return body.motion != Motion::Dynamic && (isOutlined || isTranslucent(body.colour));
}

}  // namespace

Pick pick(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut) {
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

std::optional<BodyId> bodyToSelect(const World& world, const Pick& picked) {
    for (const BodyId id : {picked.solid ? picked.solid->body : kNoBody, picked.seenThrough.value_or(kNoBody)}) {
        if (world.contains(id) && world.definitionOf(id).shape.type != ShapeType::Plane) {
            return id;
        }
    }
    return std::nullopt;
}

}  // namespace scree
