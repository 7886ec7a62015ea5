#include "app/session/scene_merge.h"

#include <algorithm>

#include "app/session/picking.h"

namespace scree {
namespace {

struct BodyBounds {
    Vec3 low{kUnlimited}, high{-kUnlimited};

    void add(const BodyDef& body) {
        const bool isUpright = body.shape.type == ShapeType::Box && body.rotation == Rotation{};
        const Vec3 half = isUpright ? toVec3(body.shape.halfExtents) : Vec3(boundOf(body.shape));
        low = min(low, toVec3(body.position) - half);
        high = max(high, toVec3(body.position) + half);
    }
};

/// A static body may be a whole landscape, whose bounds say little, so a grid of rays finds its height.
float topOfStaticBodies(World& world, const BodyBounds& footprint) {
    constexpr int kRays = 7;
    constexpr float kSky = 2000;
    float top = -kUnlimited;
    for (int i = 0; i < kRays * kRays; ++i) {
        const Vec3 place = glm::mix(footprint.low, footprint.high, Vec3{i % kRays, 0, i / kRays} / (kRays - 1.0F));
        if (const std::optional<RayHit> hit = pick(world, {{place.x, place.y + kSky, place.z}}, {}).solid) {
            top = std::max(top, hit->point.y);
        }
    }
    return top;
}

}  // namespace

AddBodies dynamicPartOf(Scene scene) {
    AddBodies added;
    std::vector<u32> placeOf;
    for (BodyDef& body : scene.bodies) {
        placeOf.push_back(body.motion == Motion::Dynamic ? static_cast<u32>(added.bodies.size()) : kNone);
        if (body.motion == Motion::Dynamic) {
            added.bodies.push_back(std::move(body));
        }
    }
    const auto comesAlong = [&](std::optional<BodyId> body) { return body && placeOf.at(body->index) != kNone; };
    std::vector<u32> placeOfJoint;
    for (JointDef& joint : scene.jointDefs()) {
        const bool isKept = comesAlong(joint.bodyA) && comesAlong(joint.bodyB);
        placeOfJoint.push_back(isKept ? static_cast<u32>(added.joints.size()) : kNone);
        if (isKept) {
            added.joints.push_back(std::move(joint));
        }
    }
    renameBodies(added.joints, [&](BodyId id) { return BodyId{placeOf[id.index], 0}; });
    added.couplings = std::move(scene.couplings);
    renameJoints(added.couplings, [&](JointId id) { return JointId{placeOfJoint.at(id.serial)}; });
    std::erase_if(added.couplings, [](const CouplingDef& coupling) {
        return coupling.jointA.serial == kNone || coupling.jointB.serial == kNone;
    });
    return added;
}

void liftAboveWorld(std::vector<BodyDef>& bodies, World& world) {
    if (bodies.empty()) {
        return;
    }
    BodyBounds added;
    for (const BodyDef& body : bodies) {
        added.add(body);
    }
    float top = topOfStaticBodies(world, added);
    // describeBodies() without ids may remove a broken body, which would be a change that the journal does not log.
    for (const BodyDef& body : world.describeBodies(world.bodyIds())) {
        BodyBounds own;
        own.add(body);
        const Vec3 apart = max(own.low - added.high, added.low - own.high);
        top = body.motion != Motion::Static && apart.x < 0 && apart.z < 0
                  ? std::max(top, body.position.y + boundOf(body.shape))
                  : top;
    }
    for (BodyDef& body : bodies) {
        body.position.y += std::max(top - added.low.y, 0.0F);
    }
}

}  // namespace scree
