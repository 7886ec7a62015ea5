#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "tests/support/controlled_body.h"

namespace scree::test {
namespace {

using Characters = ControlledBodyTest;
SCREE_INSTANTIATE_FOR_BACKENDS(Characters);

/// Of its origin above its feet.
constexpr float kMiddle = (1.8F + 0.35F) / 2;

/// Eight steps that begin at z = 2, and a landing.
std::vector<BodyDef> stairs(float rise) {
    std::vector<BodyDef> bodies{groundPlane()};
    for (int step = 0; step < 8; ++step) {
        const auto count = static_cast<float>(step);
        bodies.push_back(
            {ShapeDef::box({3, rise / 2, 10}), Motion::Static, {0, rise * (count + 0.5F), 12 + 0.35F * count}});
    }
    return bodies;
}

TEST_P(Characters, WalkAtTheirSpeedOnAnyFloorFaceTheirWayAndStop) {
    for (const BodyDef& floor :
         {groundPlane(), flatField(60, 0.4F), BodyDef{cube(500), Motion::Static, {0, -500, 0}}}) {
        place(makeCharacter(), {floor});
        const BodyState walking = act({.walk = {3, 0, 0}}, 2);
        EXPECT_NEAR(walking.velocity.x, 3, 0.01);
        EXPECT_NEAR(walking.position.y, kMiddle, 0.003);
        EXPECT_GT((quat(walking.rotation) * kAlongZ).x, 0.999F);
        const BodyState stopped = act({}, 1);
        EXPECT_LT(speedOf(stopped), 0.001F);
        EXPECT_LT(stopped.position.x - walking.position.x, 0.25F);
        EXPECT_EQ(footings().at(0).ground, ids[0]);
        EXPECT_NEAR(footings()[0].load, 80 * kG, 2);
    }
}

TEST_P(Characters, ClimbStepsUpToTheirHeightAndKeepToThemOnTheWayDown) {
    for (const float rise : {0.1F, 0.2F, 0.33F}) {
        place(makeCharacter(), stairs(rise));
        const BodyState top = act({.walk = {0, 0, 2}}, 4);
        EXPECT_NEAR(top.position.y, kMiddle + 8 * rise, 0.01) << rise;
        EXPECT_GT(top.position.z, 6.5F) << rise;
        int inAir = 0;
        for (int step = 0; step < 240; ++step) {
            act({.walk = {0, 0, -2}}, 1.0F / 60);
            inAir += footings()[0].ground == kNoBody ? 1 : 0;
        }
        EXPECT_EQ(inAir, 0) << rise;
        EXPECT_NEAR(stateOf(ids.back()).position.y, kMiddle, 0.01) << rise;
    }
    for (const float rise : {0.45F, 0.55F, 0.7F}) {
        place(makeCharacter(), stairs(rise));
        const BodyState stopped = act({.walk = {0, 0, 4}}, 3);
        EXPECT_NEAR(stopped.position.y, kMiddle, 0.05) << rise;
        EXPECT_LT(stopped.position.z, 2) << rise;
    }
}

TEST_P(Characters, KeepToSteepStairsAtARunButLeaveTheGroundWhenThrown) {
    for (const float speed : {5.0F, 8.0F}) {
        place(makeCharacter(), stairs(0.3F));
        EXPECT_LT(highestIn({.walk = {0, 0, speed}}, 1.5F), kMiddle + 2.4F + 0.15F) << speed;
        const float before = stateOf(ids.back()).position.y;
        world->applyImpulse(ids.back(), {{0, 80 * 4, 0}});
        EXPECT_NEAR(highestIn({.walk = {0, 0, speed}}, 0.6F) - before, 4 * 4 / (2 * kG), 0.05) << speed;
    }
}

TEST_P(Characters, StayDownWhenTheyLandAtAnySpeed) {
    Random random(1);
    for (int i = 0; i < 24; ++i) {
        place(makeCharacter(), {groundPlane()});
        world->setPhysics({.timestep = i % 2 == 0 ? 1.0F / 30 : 1.0F / 60});
        dropFrom(random.between(3, 5), random.between(5, 60));
        EXPECT_LT(highestIn({}, 0.5F), kMiddle + 0.15F) << i;
    }
}

TEST_P(Characters, StandAndClimbOnGentleSlopesAndSlideDownSteepOnes) {
    place(makeCharacter({0, 0.3F, 0}), {slope(40)});
    const BodyState standing = act({}, 1);
    EXPECT_LT(glm::distance(vec(act({}, 2).position), vec(standing.position)), 0.005F);
    EXPECT_NEAR(act({.walk = {0, 0, 2}}, 2).position.z - standing.position.z, 4, 0.2);

    place(makeCharacter({0, 0.5F, 0}), {slope(55)});
    EXPECT_LT(act({.walk = {0, 0, 2}}, 2).position.y, -3);
    EXPECT_EQ(footings()[0].ground, kNoBody);
}

TEST_P(Characters, JumpAsHighAsTheirSpeedGives) {
    place(makeCharacter(), {groundPlane()});
    act({.jump = true}, 0.1F);
    const float highest = highestIn({}, 1.4F);
    EXPECT_NEAR(highest - kMiddle, 4.5 * 4.5 / (2 * kG), 0.06);
    EXPECT_NEAR(stateOf(ids.back()).position.y, kMiddle, 0.005);
}

TEST_P(Characters, RideLiftsTurntablesAndBelts) {
    const BodyDef platform{ShapeDef::box({9, 0.5F, 9}), Motion::Kinematic, {0, -0.5F, 0}};
    for (const Velocities& motion : {Velocities{{2, 1.5F, 0}}, Velocities{{0, -2, 1}}, Velocities{{}, {0, 0.8F, 0}}}) {
        place(makeCharacter({3, 0, 0}), {platform});
        act({}, 2);  // So that the platform has to wake it.
        world->setVelocity(ids[0], motion);
        const auto onPlatform = [&] {
            const BodyState rider = act({}, 2);
            return glm::inverse(quat(stateOf(ids[0]).rotation)) * (vec(rider.position) - vec(stateOf(ids[0]).position));
        };
        const Vec3 first = onPlatform();
        EXPECT_LT(glm::distance(first, {3, kMiddle + 0.5F, 0}), 0.2F);
        EXPECT_LT(glm::distance(first, onPlatform()), 0.03F);
    }
    place(makeCharacter(), {{.shape = platform.shape,
                             .motion = Motion::Static,
                             .position = platform.position,
                             .surfaceVelocity = {1, 0, 0}}});
    EXPECT_NEAR(act({.walk = {0.5F, 0, 0}}, 1).velocity.x, 1.5, 0.01);
}

TEST_P(Characters, PushWhatTheirStrengthCanAndWeighOnWhatTheyStandOn) {
    for (const float mass : {100.0F, 1000.0F}) {
        place(makeCharacter(),
              onGround({{ShapeDef::box({1, 0.8F, 1}), Motion::Dynamic, {0, 0.8F, 2}, {}, {}, {}, mass / 6.4F}}));
        act({.walk = {0, 0, 1.5F}}, 3);
        const float moved = stateOf(ids[1]).position.z - 2;
        EXPECT_TRUE(mass < 500 ? moved > 2.5F : moved < 0.1F) << moved << " m for " << mass << " kg";
    }
    place(makeCharacter({0, 1, 0}), onGround({{.position = {0, 0.5F, 0}, .mass = 20, .canSleep = false}}));
    act({}, 1);
    EXPECT_NEAR(world->contactsOf(ids[1]).at(0).force, 100 * kG, 15);
    world->removeBodies({&ids[1], 1});
    EXPECT_NEAR(act({}, 2).position.y, kMiddle, 0.005);
}

TEST_P(Characters, AndVehiclesGoOnFromFilesAsTheyWouldHaveAndAsOnTheCpu) {
    Scene scene = loadScene("crowd", 1, 60);
    scene.bodies.push_back(makeCar({0, 0, -14}));
    scene.bodies.back().control = {.throttle = 1, .steer = 0.1F};
    scene.bodies[10].control.jump = true;
    World first(def());
    resetWorld(first, scene);
    first.step(100);
    const Scene saved = captureScene(first.snapshot());
    World second({.backend = BackendChoice::Cpu});
    resetWorld(second, decodeSnapshot(encodeSnapshot(saved), "a.scree"));
    const std::vector<BodyDef> fromJson = parseSceneJson(toSceneJson(saved), "a.json").bodies;
    EXPECT_EQ(fromJson.back().wheels, first.describeBodies().back().wheels);
    EXPECT_EQ(fromJson[10].control, first.describeBodies()[10].control);
    const std::shared_ptr<const Checkpoint> checkpoint = first.checkpoint();
    first.step(100);
    second.step(100);
    EXPECT_EQ(first.hash(), second.hash());
    first.rewind(*checkpoint);
    first.step(100);
    EXPECT_EQ(first.hash(), second.hash());
}

}  // namespace
}  // namespace scree::test
