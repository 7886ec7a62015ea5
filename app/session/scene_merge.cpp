#include "app/session/scene_merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/session/fluid_spawner.h"
#include "app/session/picking.h"
#include "app/session/tool_controller.h"
#include "scenes/edit/copying.h"
#include "scenes/edit/transforming.h"
#include "scenes/model/deformable_parts.h"
#include "scenes/model/footprint.h"
#include "scenes/model/geometry_kit.h"
#include "scenes/model/unused_values.h"
#include "scree/properties.h"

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

template <class ItemRef>
std::vector<ItemRef> joined(std::vector<ItemRef> first, const std::vector<ItemRef>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// `act` is Journal::act, within one gesture.
template <class Act>
void addInTurn(Scene part, const World& world, const Playback& playback, const Act& act) {
    if (!part.fields.empty()) {
        act(SetFields{fieldsWith(world, part.fields)});
    }
    std::vector<BodyId> bodies;
    if (!part.bodies.empty()) {
        std::vector<JointDef> joints = part.jointDefs();
        bodies = act(
            AddBodies{std::move(part.bodies), std::move(joints), std::move(part.couplings), std::move(part.behaviour)});
    }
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

bool isPlane(const BodyDef& body) {
    return body.shape.type == ShapeType::Plane;
}

bool hasPlaneLike(const World& world, const BodyDef& plane) {
    const auto normalOf = [](const BodyDef& body) { return axesOf(toQuat(body.rotation)).y; };
    return std::ranges::any_of(world.bodyIds(), [&](BodyId id) {
        const BodyDef& other = world.definitionOf(id);
        return isPlane(other) && dot(normalOf(other), normalOf(plane)) > 0.99999F &&
               abs(dot(toVec3(other.position) - toVec3(plane.position), normalOf(plane))) < 1e-3F;
    });
}

/// A plane is solid without end, so what lay behind it would be thrown out.
bool wouldBury(World& world, const BodyDef& plane) {
    const std::optional<Bounds> extent = world.extent();
    if (!extent) {
        return false;
    }
    const Vec3 normal = axesOf(toQuat(plane.rotation)).y;
    const Vec3 half = 0.5F * (toVec3(extent->high) - toVec3(extent->low));
    return dot(toVec3(extent->low) + half - toVec3(plane.position), normal) < 0.99F * dot(half, abs(normal));
}

Footprint footprintOf(const Scene& part) {
    Footprint added;
    for (const BodyDef& body : part.bodies) {
        if (!isPlane(body)) {
            added.add(body);
        }
    }
    for (const DeformableDef& deformable : part.deformables) {
        for (const Float3 point : deformable.points) {
            added.add(point, marginOf(deformable));
        }
    }
    for (const FluidDef& fluid : part.fluids) {
        added.add(fluid);
    }
    return added;
}

bool isHeldInPlace(const Scene& part) {
    return std::ranges::any_of(
               part.bodies,
               [](const BodyDef& body) { return body.presentMotion() != Motion::Dynamic && !isPlane(body); }) ||
           std::ranges::any_of(part.joints,
                               [](const SceneJoint& joint) { return !joint.base.bodyA || !joint.base.bodyB; });
}

/// Planes stay where they are.
void shift(Scene& part, Vec3 by, bool takesAll) {
    ItemSet items = everythingIn(part);
    std::erase_if(items, [&](ItemRef item) {
        return item.kind == ItemType::Body ? isPlane(part.bodies[item.place])
                                           : !takesAll && item.kind > ItemType::Fluid;
    });
    if (by != Vec3(0)) {
        transform(part, items, Transformation::moving(by));
    }
}

/// Level ground does not count, since a machine's foot may reach into that.
bool isFree(World& world, const Footprint& place) {
    const auto isGround = [&](const ShapeOverlap& overlap) {
        return isPlane(world.definitionOf(overlap.body)) && overlap.normal.y > 0.999F;
    };
    const Vec3 half = clamp(0.5F * (place.high - place.low), Vec3(valid::kSize.min), Vec3(valid::kSize.max));
    return std::ranges::all_of(world.overlap(ShapeDef::box(toFloat3(half)), {toFloat3(place.low + half), {}}),
                               isGround) &&
           std::max(topOfDeformables(world, place), topOfFluids(world, place)) < place.low.y;
}

}  // namespace

Scene partToAdd(Scene scene, World& world) {
    if (scene.snapshot) {
        detachSnapshot(scene);
        scene.emitters.clear();  // They name bodies of their own world.
    }
    std::size_t leftOut = 0;
    removePlanes(scene, [&](const BodyDef& plane) {
        const bool isThere = hasPlaneLike(world, plane);
        const bool buries = !isThere && wouldBury(world, plane);
        leftOut += buries ? 1 : 0;
        return isThere || buries;
    });
    std::erase_if(scene.spouts, [&](const SpoutDef& spout) { return spout.fluid.serial >= scene.fluids.size(); });
    if (leftOut > 0) {
        addWarning(scene,
                   fmt::format("the planes that would bury a part of the world are left out ({} here)", leftOut));
    }
    return scene;
}

void findRoom(Scene& part, World& world) {
    constexpr int kRings = 4;
    const Footprint own = footprintOf(part);
    if (!isHeldInPlace(part) || own.isEmpty()) {
        return liftAboveWorld(part, world);
    }
    const Vec3 pitch = 1.1F * (own.high - own.low);
    for (int ring = 0; ring <= kRings; ++ring) {
        for (const Vec3 way : {kAlongX, -kAlongX, kAlongZ, -kAlongZ}) {
            if (const Vec3 by = way * pitch * static_cast<float>(ring); isFree(world, {own.low + by, own.high + by})) {
                return shift(part, by, true);
            }
        }
    }
    liftAboveWorld(part, world);
}

void liftAboveWorld(Scene& part, World& world) {
    const Footprint added = footprintOf(part);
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
    shift(part, kAlongY * std::max(top - added.low.y, 0.0F), isHeldInPlace(part));
}

void addToWorld(Scene part, World& world, Journal& journal) {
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
