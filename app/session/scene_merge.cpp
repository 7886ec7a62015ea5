#include "app/session/scene_merge.h"

#include <algorithm>
#include <utility>

#include "app/session/deformable_parts.h"
#include "app/session/picking.h"
#include "scree/deformable_makers.h"

namespace scree {
namespace {

struct Footprint {
    Vec3 low{kUnlimited}, high{-kUnlimited};

    void add(const BodyDef& body) {
        const bool isUpright = body.shape.type == ShapeType::Box && body.rotation == Rotation{};
        const Vec3 half = isUpright ? toVec3(body.shape.halfExtents) : Vec3(boundOf(body.shape));
        low = min(low, toVec3(body.position) - half);
        high = max(high, toVec3(body.position) + half);
    }

    void add(Float3 point, float margin) {
        low = min(low, toVec3(point) - margin);
        high = max(high, toVec3(point) + margin);
    }

    [[nodiscard]] bool overlapsInPlan(const Footprint& other) const {
        const Vec3 apart = max(low - other.high, other.low - high);
        return apart.x < 0 && apart.z < 0;
    }
};

/// A static body may be a whole landscape, whose bounds say little, so a grid of rays finds its height.
float topOfStaticBodies(World& world, const Footprint& footprint) {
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

float topOfDeformables(World& world, const Footprint& footprint) {
    const std::vector<PointState> points = world.readPoints();
    float top = -kUnlimited;
    std::size_t first = 0;
    for (const DeformableId id : world.deformableIds()) {
        const DeformableDef& deformable = world.definitionOf(id);
        Footprint own;
        for (const PointState& point : std::span(points).subspan(first, deformable.points.size())) {
            own.add(point.position, marginOf(deformable));
        }
        first += deformable.points.size();
        top = own.overlapsInPlan(footprint) ? std::max(top, own.high.y) : top;
    }
    return top;
}

void keepAttachments(DeformableDef& deformable, const std::vector<u32>& placeOf) {
    for (Attachment& attachment : std::exchange(deformable.attachments, {})) {
        if (const u32 place = placeOf.at(attachment.body.index); place == kNone) {
            pinInstead(deformable, attachment);
        } else {
            attachment.body = {place, 0};
            deformable.attachments.push_back(std::move(attachment));
        }
    }
}

/// An action gives no ids back, and freed ones are used again in no simple order. So a body is known by its definition.
BodyId findAdded(const World& world, std::span<const BodyId> added, const BodyDef& body) {
    const auto likeness = [&](BodyId id) {
        const BodyDef& made = world.definitionOf(id);
        const bool isAlike = made.position == body.position && made.shape == body.shape && made.name == body.name;
        return isAlike ? abs(glm::dot(unit(toQuat(made.rotation)), unit(toQuat(body.rotation)))) : -1;
    };
    return std::ranges::max(added, {}, likeness);
}

}  // namespace

MovingPart movingPartOf(Scene scene) {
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
    for (DeformableDef& deformable : scene.deformables) {
        keepAttachments(deformable, placeOf);
    }
    return {std::move(added), std::move(scene.deformables)};
}

void liftAboveWorld(MovingPart& part, World& world) {
    Footprint added;
    for (const BodyDef& body : part.rigid.bodies) {
        added.add(body);
    }
    for (const DeformableDef& deformable : part.deformables) {
        for (const Float3 point : deformable.points) {
            added.add(point, marginOf(deformable));
        }
    }
    if (added.low.x > added.high.x) {
        return;
    }
    float top = std::max(topOfStaticBodies(world, added), topOfDeformables(world, added));
    // describeBodies() without ids may remove a broken body, which would be a change that the journal does not log.
    for (const BodyDef& body : world.describeBodies(world.bodyIds())) {
        Footprint own;
        own.add(body);
        top = body.motion != Motion::Static && own.overlapsInPlan(added)
                  ? std::max(top, body.position.y + boundOf(body.shape))
                  : top;
    }
    const float lift = std::max(top - added.low.y, 0.0F);
    for (BodyDef& body : part.rigid.bodies) {
        body.position.y += lift;
    }
    for (DeformableDef& deformable : part.deformables) {
        deformable = placed(std::move(deformable), {{0, lift, 0}, {}});
    }
}

void addToWorld(MovingPart part, World& world, Journal& journal) {
    const bool hasBodies = !part.rigid.bodies.empty();
    const std::vector<BodyId> before = world.bodyIds();
    if (hasBodies) {
        journal.act(world, part.rigid);
    }
    if (part.deformables.empty()) {
        return;
    }
    std::vector<BodyId> added;
    std::ranges::set_difference(world.bodyIds(), before, std::back_inserter(added), {}, &BodyId::index, &BodyId::index);
    for (DeformableDef& deformable : part.deformables) {
        for (Attachment& attachment : deformable.attachments) {
            attachment.body = findAdded(world, added, part.rigid.bodies.at(attachment.body.index));
        }
    }
    try {
        journal.act(world, AddDeformables{std::move(part.deformables)}, hasBodies);
    } catch (const Error&) {
        if (hasBodies) {
            journal.undo(world);
        }
        throw;
    }
}

}  // namespace scree
