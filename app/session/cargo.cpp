#include "app/session/cargo.h"

#include <algorithm>

#include "app/session/hands.h"

namespace scree {
namespace {

struct Extremes {
    Vec3 low{kUnlimited}, high{-kUnlimited};

    void add(const BodyDef& body) {
        const bool isUpright = body.shape.type == ShapeType::Box && body.rotation == Rotation{};
        const Vec3 half = isUpright ? toVec3(body.shape.halfExtents) : Vec3(boundOf(body.shape));
        low = min(low, toVec3(body.position) - half);
        high = max(high, toVec3(body.position) + half);
    }
};

/// A fixture may be a whole landscape, so its top is felt for with rays.
float topOfFixtures(World& world, const Extremes& footprint) {
    constexpr int kRays = 7;
    constexpr float kSky = 2000;
    float top = -kUnlimited;
    for (int i = 0; i < kRays * kRays; ++i) {
        const Vec3 place = glm::mix(footprint.low, footprint.high, Vec3{i % kRays, 0, i / kRays} / (kRays - 1.0F));
        if (const std::optional<RayHit> hit = pick(world, {{place.x, place.y + kSky, place.z}}, {})) {
            top = std::max(top, hit->point.y);
        }
    }
    return top;
}

}  // namespace

AddBodies cargoOf(Scene scene) {
    AddBodies cargo;
    std::vector<u32> placeOf;
    for (BodyDef& body : scene.bodies) {
        placeOf.push_back(body.motion == Motion::Dynamic ? static_cast<u32>(cargo.bodies.size()) : kNone);
        if (body.motion == Motion::Dynamic) {
            cargo.bodies.push_back(std::move(body));
        }
    }
    const auto comesAlong = [&](std::optional<BodyId> body) { return body && placeOf.at(body->index) != kNone; };
    std::ranges::copy_if(scene.joints, std::back_inserter(cargo.joints),
                         [&](const JointDef& joint) { return comesAlong(joint.bodyA) && comesAlong(joint.bodyB); });
    renameBodies(cargo.joints, [&](BodyId id) { return BodyId{placeOf[id.index], 0}; });
    return cargo;
}

void liftClear(std::vector<BodyDef>& bodies, World& world) {
    if (bodies.empty()) {
        return;
    }
    Extremes cargo;
    for (const BodyDef& body : bodies) {
        cargo.add(body);
    }
    float top = topOfFixtures(world, cargo);
    // Not describeBodies(), which may remove a broken body, and that would not be in the log.
    for (const BodyDef& body : world.describeBodies(world.bodyIds())) {
        Extremes own;
        own.add(body);
        const Vec3 apart = max(own.low - cargo.high, cargo.low - own.high);
        top = body.motion != Motion::Static && apart.x < 0 && apart.z < 0
                  ? std::max(top, body.position.y + boundOf(body.shape))
                  : top;
    }
    for (BodyDef& body : bodies) {
        body.position.y += std::max(top - cargo.low.y, 0.0F);
    }
}

}  // namespace scree
