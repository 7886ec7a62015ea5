// A trigger sees whatever passes through it, however that moves.

#include <gmock/gmock.h>

#include "tests/support/exact_geometry.h"
#include "tests/support/shapes.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(Triggers);

BodyDef gate(const ShapeDef& shape, Float3 position) {
    return {.shape = shape, .motion = Motion::Static, .position = position, .trigger = true, .events = true};
}

std::ptrdiff_t countOf(const std::vector<ContactEvent>& events, EventType type, BodyId body) {
    return std::ranges::count_if(events,
                                 [&](const ContactEvent& event) { return event.type == type && event.bodyB == body; });
}

/// The nearest that a body at constant velocities comes to a point.
double nearestApproach(const BodyDef& body, glm::dvec3 point, double seconds) {
    constexpr int kSamples = 4000;
    double nearest = INFINITY;
    BodyDef moved = body;
    for (int i = 0; i <= kSamples; ++i) {
        const auto time = static_cast<float>(seconds * i / kSamples);
        const Vec3 spin = toVec3(body.angularVelocity);
        moved.position = toFloat3(toVec3(body.position) + toVec3(body.velocity) * time);
        moved.rotation = toRotation(glm::angleAxis(length(spin) * time, glm::normalize(spin)) * quat(body.rotation));
        nearest = std::min(nearest, distanceTo(moved, point));
    }
    return nearest;
}

TEST_P(Triggers, SeeExactlyTheFastAndSpinningBodiesThatPassThroughThem) {
    constexpr float kRadius = 0.05F;
    constexpr int kSteps = 12;
    Random random(1);
    std::vector<BodyDef> bodies;
    for (int i = 0; i < 400; ++i) {
        const Vec3 place{0, 0, 40 * static_cast<float>(i % 20)};
        const Vec3 at = place + 40 * static_cast<float>(i / 20 % 20) * kAlongY;
        const bool isBall = i % 2 == 0;
        const float speed = random.between(0, 60);
        bodies.push_back(gate(ShapeDef::sphere(kRadius), toFloat3(at)));
        bodies.push_back({isBall ? ShapeDef::sphere(0.03F) : ShapeDef::box({0.8F, 0.02F, 0.02F}),
                          isBall && i % 4 == 0 ? Motion::Dynamic : Motion::Kinematic,
                          toFloat3(at + toVec3(random.inCube(isBall ? 0.1F : 0.25F)) -
                                   kAlongX * (speed * random.between(0.05F, 0.15F))),
                          random.rotation(),
                          {speed, 0, 0},
                          random.inCube(isBall ? 150 : 15)});
    }
    World world(def());
    const std::vector<BodyId> ids = world.reset(kWeightless, bodies);
    world.step(kSteps);
    const std::vector<ContactEvent> events = world.takeEvents();
    int crossings = 0;
    for (std::size_t i = 0; i < bodies.size(); i += 2) {
        const double gap = nearestApproach(bodies[i + 1], vec(bodies[i].position), kSteps / 60.0) - kRadius;
        if (std::abs(gap) > 0.004) {
            EXPECT_EQ(countOf(events, EventType::TriggerEntered, ids[i + 1]) > 0, gap < 0)
                << "body " << i + 1 << ", gap " << gap;
            crossings += gap < 0 ? 1 : 0;
        }
    }
    EXPECT_GT(crossings, 80);
}

TEST_P(Triggers, SeeABallThatIsStruckThroughThemWithinAStep) {
    Random random(2);
    for (int i = 0; i < 16; ++i) {
        World world(def());
        const float speed = random.between(20, 90);
        const auto ids =
            world.reset(kWeightless,
                        std::vector<BodyDef>{gate(ShapeDef::box({0.01F, 2, 2}), {random.between(0.1F, 0.5F), 0, 0}),
                                             {.shape = ShapeDef::sphere(0.03F), .restitution = random.between(0, 0.9F)},
                                             {cube(0.1F),
                                              i % 2 == 0 ? Motion::Kinematic : Motion::Dynamic,
                                              {random.between(-2, -1), 0, 0},
                                              {},
                                              {speed, 0, 0}}});
        world.step(15);
        const std::vector<ContactEvent> events = world.takeEvents();
        for (const BodyId id : {ids[1], ids[2]}) {
            EXPECT_EQ(countOf(events, EventType::TriggerEntered, id), 1) << "try " << i << ", body " << id.index;
            EXPECT_EQ(countOf(events, EventType::TriggerLeft, id), 1) << "try " << i << ", body " << id.index;
        }
    }
}

TEST_P(Triggers, FollowABounceWithinAStep) {
    Random random(3);
    for (int i = 0; i < 30; ++i) {
        World world(def());
        const float speed = random.between(10, 40);
        const float height = random.between(1, 2);
        const auto ids = world.reset(
            kWeightless, std::vector<BodyDef>{{ShapeDef::box({9, 0.005F, 9}), Motion::Static, {0, -0.005F, 0}},
                                              {.shape = ShapeDef::sphere(0.03F),
                                               .position = {-height, height + 0.03F, 0},
                                               .velocity = {speed, -speed, 0},
                                               .friction = 0,
                                               .restitution = i % 3 == 0 ? 0.2F : 0.9F},
                                              gate(ShapeDef::box({0.2F, 0.01F, 1}), {0, 0.01F, 0}),
                                              gate(cube(0.05F), {0, 0.3F, 0}),
                                              gate(cube(1), {0, -1.02F, 0})});
        world.step(20);
        const std::vector<ContactEvent> events = world.takeEvents();
        EXPECT_THAT(events, testing::Each(testing::Field(&ContactEvent::bodyA, ids[2]))) << "try " << i;
        EXPECT_EQ(countOf(events, EventType::TriggerEntered, ids[1]), 1) << "try " << i;
    }
}

TEST_P(Triggers, SeeAKinematicBodyWhicheverOfThemAsks) {
    for (const bool triggerAsks : {false, true}) {
        World world(def());
        std::vector<BodyDef> bodies{
            gate(cube(0.5F), {}),
            {.motion = Motion::Kinematic, .position = {-3, 0, 0}, .velocity = {3, 0, 0}, .events = !triggerAsks}};
        bodies[0].events = triggerAsks;
        const auto ids = world.reset({}, bodies);
        world.step(120);
        const std::vector<ContactEvent> events = world.takeEvents();
        ASSERT_EQ(events.size(), 2);
        EXPECT_EQ(countOf(events, EventType::TriggerEntered, ids[1]), 1);
        EXPECT_NEAR(events[0].step, 40.5, 0.5);
    }
}

}  // namespace
}  // namespace scree::test
