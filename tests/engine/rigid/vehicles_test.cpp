#include "tests/support/controlled_body.h"

namespace scree::test {
namespace {

using Vehicles = ControlledBodyTest;
SCREE_INSTANTIATE_FOR_BACKENDS(Vehicles);

constexpr float kMass = 1400;
constexpr float kWheelbase = 2.6F;
constexpr float kFullLock = 0.55F;

TEST_P(Vehicles, SagAsTheirSpringsSayAndFallAsleep) {
    place(makeCar({0, 0.3F, 0}), {groundPlane()});
    u32 awake = 1;
    world->onStep([&](const StepRecord& record) { awake = record.counts.awake; });
    act({}, 5);
    EXPECT_EQ(awake, 0);
    const BodyDef car = world->describeBodies().back();
    for (const WheelDef& wheel : car.wheels) {
        EXPECT_NEAR(wheel.compression, kG / square(2 * kPi * wheel.frequency), 0.003);
    }
    ASSERT_EQ(footings().size(), 4);
    EXPECT_THAT(footings(), testing::Each(testing::Field(&Footing::load, testing::FloatNear(kMass * kG / 4, 40))));
    EXPECT_GT(act({.throttle = 1}, 1).velocity.z, 3);
}

TEST_P(Vehicles, AccelerateByTheirTorqueAndBrakeByTheirGrip) {
    for (const float friction : {0.02F, 0.125F}) {
        const float grip = std::sqrt(2 * friction) * kG;
        place(makeCar(), {slope(0, friction)});
        const float speed = act({.throttle = 1}, 4).velocity.z;
        EXPECT_NEAR(speed, 4 * grip, 0.3 * grip) << friction;
        EXPECT_NEAR(speed - act({.brake = 1}, 2).velocity.z, 2 * grip, 0.1 * grip) << friction;
        EXPECT_TRUE(footings()[0].isSliding);
    }
    place(makeCar(), {groundPlane()});
    EXPECT_NEAR(act({.throttle = -0.25F}, 1).velocity.z, -(1000 / 0.38 / kMass - 0.015 * kG), 0.06);
}

TEST_P(Vehicles, TurnOnTheCircleThatTheirSteeringGivesAndSlideWhenTooFast) {
    place(makeCar(), {flatField(100, 1)});
    const BodyState slow = act({.throttle = 0.08F, .steer = 0.5F}, 6);
    EXPECT_LT(slow.angularVelocity.y, 0) << "to the right";
    EXPECT_NEAR(speedOf(slow) / -slow.angularVelocity.y, kWheelbase / std::tan(0.5F * kFullLock), 0.8);

    place(makeCar(), {slope(0, 0.125F)});
    act({.throttle = 0.6F}, 6);
    const BodyState before = act({.steer = -1}, 1);
    const BodyState after = act({.steer = -1}, 0.1F);
    EXPECT_LT(glm::distance(vec(before.velocity), vec(after.velocity)), 0.1 * 0.51 * kG);
    EXPECT_TRUE(footings()[0].isSliding);
    EXPECT_GT((quat(after.rotation) * kAlongY).y, 0.98F);
}

TEST_P(Vehicles, ReboundLittleFromAHardLanding) {
    Random random(1);
    for (int i = 0; i < 24; ++i) {
        place(makeCar(), {groundPlane()});
        world->setPhysics({.timestep = i % 2 == 0 ? 1.0F / 30 : 1.0F / 60});
        dropFrom(random.between(2, 3), random.between(5, 40));
        EXPECT_LT(highestIn({}, 1), 1.6F) << i;
    }
}

TEST_P(Vehicles, StayParkedOnATurntable) {
    place(makeCar({3, 0, 0}), {{ShapeDef::box({9, 0.5F, 9}), Motion::Kinematic, {0, -0.5F, 0}, {}, {}, {0, 0.5F, 0}}});
    const auto radiusAfter = [&](float seconds) {
        const Float3 at = act({.brake = 1}, seconds).position;
        return std::hypot(at.x, at.z);
    };
    const float first = radiusAfter(3);
    EXPECT_NEAR(radiusAfter(10), first, 0.02);
}

TEST_P(Vehicles, StayParkedOnAHillAndRollWithoutTheBrake) {
    BodyDef car = makeCar({0, 0.05F, 0});
    car.rotation = turned(-20, kAlongX);
    car.control.brake = 1;
    place(car, {slope(20)});
    const BodyState parked = act({.brake = 1}, 3);
    EXPECT_LT(glm::distance(vec(act({.brake = 1}, 5).position), vec(parked.position)), 0.01F);
    EXPECT_NEAR(speedOf(act({}, 2)), 2 * kG * (std::sin(0.349) - 0.015 * std::cos(0.349)), 0.15);
}

TEST_P(Vehicles, ClimbAKerbPloughThroughCratesAndPushBackOnTheirGround) {
    std::vector<BodyDef> scenery{groundPlane(), {ShapeDef::box({9, 0.15F, 40}), Motion::Static, {0, 0, 45}}};
    for (int i = 0; i < 24; ++i) {
        scenery.push_back({.shape = cube(0.3F),
                           .position = {inRow(i % 6, 6, 0.62F), 1.35F + inRow(i / 6, 4, 0.6F), 15},
                           .density = 80});
    }
    place(makeCar(), scenery);
    const BodyState through = act({.throttle = 1}, 4);
    EXPECT_GT(through.position.z, 30);
    EXPECT_GT((quat(through.rotation) * kAlongY).y, 0.9F);

    place(makeCar({0, 1, 0}),
          {slope(0, 0), {.shape = ShapeDef::box({3, 0.5F, 20}), .position = {0, 0.5F, 0}, .mass = 2 * kMass}});
    const float speed = act({.throttle = 0.5F}, 1).velocity.z;
    EXPECT_GT(speed, 2);
    EXPECT_NEAR(stateOf(ids[1]).velocity.z, -speed / 2, 0.02);
}

}  // namespace
}  // namespace scree::test
