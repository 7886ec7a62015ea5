#include "app/session/scene_merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/session/deformable_parts.h"
#include "app/session/fluid_spawner.h"
#include "app/session/footprint.h"
#include "app/session/picking.h"
#include "scree/deformable_makers.h"

namespace scree {
namespace {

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

float topOfFluids(World& world, const Footprint& footprint) {
    const float half = 0.5F * spacingOf(world).value_or(0);
    float top = -kUnlimited;
    for (const ParticleState& particle : world.readParticles()) {
        Footprint own;
        own.add(particle.position, half);
        top = own.overlapsInPlan(footprint) ? std::max(top, own.high.y) : top;
    }
    return top;
}

/// Particles that are listed one by one cannot be spaced anew.
void takeSpacingOf(const World& world, std::vector<FluidDef>& fluids) {
    for (FluidDef& fluid : fluids) {
        const float spacing = spacingOf(world).value_or(fluid.spacing);
        if (!fluid.points.empty() && fluid.spacing != spacing) {
            throw InputError(
                fmt::format("the particles to add are {:g} m apart, and the world's are {:g} m; remove the world's "
                            "fluids first, or open the file by itself",
                            fluid.spacing, spacing));
        }
        fluid.spacing = spacing;
    }
}

template <class Item>
std::vector<Item> joined(std::vector<Item> first, const std::vector<Item>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// `act` is Journal::act, within one gesture.
template <class Act>
void addInTurn(MovingPart part, const World& world, const Playback& playback, const Act& act) {
    const std::vector<BodyId> bodies = part.rigid.bodies.empty() ? std::vector<BodyId>() : act(std::move(part.rigid));
    for (DeformableDef& deformable : part.deformables) {
        for (Attachment& attachment : deformable.attachments) {
            attachment.body = bodies.at(attachment.body.index);
        }
    }
    if (!part.deformables.empty()) {
        act(AddDeformables{std::move(part.deformables)});
    }
    const std::size_t earlierFluids = world.fluidIds().size();
    if (!part.fluids.empty()) {
        act(AddFluids{std::move(part.fluids)});
    }
    for (SpoutDef& spout : part.spouts) {
        spout.fluid = world.fluidIds().at(earlierFluids + spout.fluid.serial);  // Ids only rise.
    }
    if (!part.spouts.empty()) {
        act(SetSpouts{joined(playback.spouts(), part.spouts)});
    }
    if (!part.drains.empty()) {
        act(SetDrains{joined(playback.drains(), part.drains)});
    }
    if (!part.emitters.empty()) {
        act(SetEmitters{std::move(part.emitters)});
    }
}

}  // namespace

MovingPart movingPartOf(Scene scene) {
    if (scene.snapshot) {
        detachSnapshot(scene);
        scene.emitters.clear();  // They name bodies of their own world.
    }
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
    std::erase_if(scene.spouts, [&](const SpoutDef& spout) { return spout.fluid.serial >= scene.fluids.size(); });
    return {std::move(added),        std::move(scene.deformables), std::move(scene.fluids),
            std::move(scene.spouts), std::move(scene.drains),      std::move(scene.emitters)};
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
    for (const FluidDef& fluid : part.fluids) {
        added.add(fluid);
    }
    if (added.isEmpty()) {
        return;
    }
    float top = std::max({topOfStaticBodies(world, added), topOfDeformables(world, added), topOfFluids(world, added)});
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
    for (FluidDef& fluid : part.fluids) {
        fluid.position.y += fluid.shape ? lift : 0;
        for (Float3& point : fluid.points) {
            point.y += lift;
        }
    }
}

void addToWorld(MovingPart part, World& world, Journal& journal) {
    takeSpacingOf(world, part.fluids);
    validate(std::span<const FluidDef>(part.fluids));
    bool hasActed = false;
    try {
        addInTurn(std::move(part), world, journal.playback(), [&](const Action& action) {
            std::vector<BodyId> added = journal.act(world, action, hasActed);
            hasActed = true;
            return added;
        });
    } catch (const Error&) {
        if (hasActed) {
            journal.undo(world);
        }
        throw;
    }
}

}  // namespace scree
