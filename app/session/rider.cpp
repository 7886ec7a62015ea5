#include "app/session/rider.h"

#include <algorithm>
#include <utility>

#include "scenes/model/geometry_kit.h"
#include "scree/shapes.h"

namespace scree {
namespace {

bool suits(const BodyDef& body, Ride ride) {
    return ride == Ride::Walk ? body.character.has_value() : !body.wheels.empty();
}

/// The median of a sample of the dynamic bodies, or zero.
float typicalMass(const World& world) {
    constexpr std::size_t kSample = 64;
    const std::vector<BodyId> ids = world.bodyIds();
    std::vector<float> masses;
    for (std::size_t i = 0; i < ids.size(); i += ids.size() / kSample + 1) {
        if (const BodyDef& body = world.definitionOf(ids[i]); body.motion == Motion::Dynamic && !body.isControlled()) {
            masses.push_back(massOf(body).mass);
        }
    }
    std::ranges::sort(masses);
    return masses.empty() ? 0 : masses[masses.size() / 2];
}

/// It is made heavy and strong enough to plough through the world's bodies, and handles the same at any mass.
BodyDef carFor(const World& world, Float3 ground) {
    constexpr float kBodiesOutweighed = 60;
    BodyDef car = makeCar(ground);
    const float mass = massOf(car).mass;
    const float scale = clamp(kBodiesOutweighed * typicalMass(world) / mass, 1.0F, 1e4F);
    car.mass = scale * mass;
    car.colour = 0xFFE2483DU;
    for (WheelDef& wheel : car.wheels) {
        wheel.driveTorque *= scale;
        wheel.brakeTorque *= scale;
    }
    return car;
}

BodyDef bodyFor(World& world, const RideRequest& request) {
    const std::optional<RayHit> hit = pick(world, request.ray, request.cut).solid;
    const float reach = 3 * request.sceneRadius;
    const Float3 place = toFloat3(pointAlong(request.ray, hit ? hit->distance : reach));
    BodyDef body = request.ride == Ride::Walk ? makeCharacter(place, clamp(0.5F * request.sceneRadius, 0.05F, 1.8F))
                                              : carFor(world, place);
    body.rotation = toRotation(turnAbout(kAlongY, angleOf(request.ray.direction.x, request.ray.direction.z)));
    // It rises until it is clear of what is there.
    for (float rise = 0.1F * boundOf(body.shape); rise < reach && !world.overlap(body.shape, body.pose()).empty();
         rise *= 1.2F) {
        body.position.y += rise;
    }
    return body;
}

}  // namespace

void Rider::begin(World& world, Journal& journal, const RideRequest& request) {
    end(world, journal);
    BodyId id = request.selected.value_or(kNoBody);
    wasAdded_ = !world.contains(id) || !suits(world.definitionOf(id), request.ride);
    if (wasAdded_) {
        const std::vector<BodyId> before = world.bodyIds();
        journal.act(world, AddBodies{{bodyFor(world, request)}});
        const std::vector<BodyId> after = world.bodyIds();
        id = *std::ranges::mismatch(before, after).in2;
    }
    ridden_ = RiddenBody{request.ride, {id}};
    wanted_ = {};
    observe(world);
}

void Rider::end(World& world, Journal& journal) {
    if (const std::optional<RiddenBody> left = std::exchange(ridden_, std::nullopt)) {
        const bool removes = wasAdded_ && left->ride == Ride::Walk;
        const Control parked{.brake = left->ride == Ride::Drive ? 1.0F : 0};
        journal.act(world, removes ? Action(RemoveBody{left->state.id}) : Action(SetControl{left->state.id, parked}),
                    true);
    }
}

void Rider::beforeStep(World& world, Journal& journal) {
    if (const std::optional<Control> present = observe(world); ridden_ && present != wanted_) {
        journal.act(world, SetControl{ridden_->state.id, wanted_}, true);
    }
}

std::optional<Control> Rider::observe(World& world) {
    if (!ridden_) {
        return std::nullopt;
    }
    world.awaitSteps();
    const BodyId id = ridden_->state.id;
    if (!world.contains(id) || !suits(world.definitionOf(id), ridden_->ride)) {
        ridden_.reset();
        return std::nullopt;
    }
    const BodyDef body = world.describeBodies({&id, 1}).front();
    ridden_ = {ridden_->ride,
               {id, body.position, body.rotation, body.velocity, body.angularVelocity},
               world.stepsTaken(),
               boundOf(body.shape)};
    return body.control;
}

}  // namespace scree
