// Fluids against bodies and deformables: nothing leaks, and forces go both ways.

#include "tests/support/fluid_test.h"
#include "tests/support/meshes.h"

namespace scree::test {
namespace {

using FluidWalls = FluidTest;
SCREE_INSTANTIATE_FOR_BACKENDS(FluidWalls);

/// An open box of plates, standing on its origin.
ShapeDef trayOf(Vec3 half, float plate) {
    std::vector<ChildShape> plates{{boxOf({half.x, plate / 2, half.z}), {{0, plate / 2, 0}, {}}}};
    for (const float side : {-1.0F, 1.0F}) {
        plates.push_back({boxOf({plate / 2, half.y, half.z}), {{side * (half.x - plate / 2), half.y, 0}, {}}});
        plates.push_back({boxOf({half.x, half.y, plate / 2}), {{0, half.y, side * (half.z - plate / 2)}, {}}});
    }
    return makeCompound(plates);
}

TEST_P(FluidWalls, ARaftFloatsAtTheDraughtOfItsDensity) {
    for (const float density : {50.0F, 700.0F}) {
        const BodyDef raft{.shape = boxOf({0.08F, 0.03F, 0.08F}),
                           .position = {0.14F, 0.135F, 0.14F},
                           .density = density,
                           .linearDamping = 4,
                           .angularDamping = 4};
        fill({waterBlock({0.28F, 0.1F, 0.28F})}, tankOf(0.28F, 0.28F, {raft}));
        runFor(2);
        const float draught = 0.06F * density / 1000;
        EXPECT_NEAR(body(0).position.y, 0.1F + draught * square(0.16F / 0.28F) + 0.03F - draught, 0.008F) << density;
        EXPECT_LT(speedOf(body(0)), 0.02F) << density;
    }
}

TEST_P(FluidWalls, ALightBoxLeavesWhatItLiesFlatOnWithoutABurst) {
    struct Case {
        float density;
        Vec3 place;
        bool isOnPlinth = false;
    };
    for (const auto& [density, place, isOnPlinth] : {Case{50, {0.1F, 0.04F, 0.1F}},
                                                     {850, {0.1F, 0.04F, 0.1F}},
                                                     {400, {0.1F, 0.06F, 0.1F}},
                                                     {600, {0.04F, 0.04F, 0.04F}},
                                                     {400, {0.1F, 0.12F, 0.1F}, true}}) {
        std::vector<BodyDef> bodies{{.shape = cube(0.04F), .position = toFloat3(place), .density = density}};
        if (isOnPlinth) {
            bodies.push_back({cube(0.04F), Motion::Static, {0.1F, 0.04F, 0.1F}});
        }
        fill({waterBlock({0.2F, 0.24F, 0.2F})}, tankOf(0.2F, 0.2F, bodies));
        for (int i = 0; i < 12; ++i) {
            world->step(10);
            ASSERT_EQ(countWhere([](Vec3 drop) { return drop.y > 0.4F; }), 0) << density;
            ASSERT_LT(stirring(), 0.3F) << density;
        }
        EXPECT_NEAR(body(0).position.y, 0.24F + 0.04F - 0.08F * density / 1000, 0.025F) << density;
    }
}

TEST_P(FluidWalls, ABoxStaysOnTheFloorIfItIsHeavyOrTheWaterTooShallow) {
    for (const auto& [density, depth] : {std::pair(1100.0F, 0.24F), {700.0F, 0.04F}}) {
        fill({waterBlock({0.2F, depth, 0.2F})},
             tankOf(0.2F, 0.2F, {{.shape = cube(0.04F), .position = {0.1F, 0.04F, 0.1F}, .density = density}}));
        for (int i = 0; i < 10; ++i) {
            world->step(6);
            ASSERT_NEAR(body(0).position.y, 0.04F, 0.002F) << density;
        }
    }
}

TEST_P(FluidWalls, DeepWaterHoldsNeitherAStoneNorACork) {
    const auto ballAt = [](float height, float density) {
        return BodyDef{.shape = ShapeDef::sphere(0.04F), .position = {0.09F, height, 0.09F}, .density = density};
    };
    fill({waterBlock({0.18F, 0.8F, 0.18F})}, tankOf(0.18F, 0.18F, {ballAt(0.25F, 1500), ballAt(0.4F, 600)}));
    runFor(1.7F);
    EXPECT_NEAR(body(0).position.y, 0.04F, 0.02F);
    EXPECT_NEAR(body(1).position.y, 0.79F, 0.03F);
}

TEST_P(FluidWalls, AHeldBallWeighsWhatArchimedesSays) {
    for (const float density : {300.0F, 2500.0F}) {
        const BodyDef ball{.shape = ShapeDef::sphere(0.06F), .position = {0.12F, 0.12F, 0.12F}, .density = density};
        fill({waterBlock({0.24F, 0.24F, 0.24F})}, tankOf(0.24F, 0.24F, {ball}), {}, {},
             {{.bodyA = BodyId{0, 0}, .frameB = ball.pose(), .limits = joints::fixed()}});
        runFor(1);
        float force = 0;
        for (int i = 0; i < 30; ++i) {
            world->step();
            force += abs(world->readJoints().front().force.y) / 30;
        }
        const float displaced = massOf(ball).mass * 1000 / density;
        EXPECT_NEAR(force / (kG * displaced), abs(density / 1000 - 1), 0.2F) << density;
    }
}

TEST_P(FluidWalls, AHollowSteelBoatFloatsAndStaysDry) {
    const BodyDef boat{
        .shape = trayOf({0.1F, 0.05F, 0.1F}, 0.002F), .position = {0.16F, 0.105F, 0.16F}, .density = 7800};
    fill({waterBlock({0.32F, 0.1F, 0.32F})}, tankOf(0.32F, 0.32F, {boat}));
    runFor(2);
    const float draught = massOf(boat).mass / 1000 / 0.04F;
    const Vec3 keel = vec(body(0).position);
    EXPECT_NEAR(keel.y, 0.1F + draught * square(0.2F / 0.32F) - draught, 0.012F);
    EXPECT_EQ(countWhere([&](Vec3 place) {
                  const Vec3 local = glm::inverse(quat(body(0).rotation)) * (place - keel);
                  return local.y > 0 && max(abs(local.x), abs(local.z)) < 0.1F;
              }),
              0);
}

TEST_P(FluidWalls, WaterIsFilledAroundEveryShapeAndSinksOrRaisesIt) {
    std::vector<BodyDef> bodies;
    for (const ShapeDef& shape : everyShape()) {
        const auto i = static_cast<u32>(bodies.size());
        const Vec3 place = mad(Vec3{i >> 1U, 0, i & 1U}, 1.2F, {0.6F, 0.7F, 0.6F});
        bodies.push_back({.shape = shape, .position = toFloat3(place), .density = i % 3 == 0 ? 3000.0F : 200.0F});
    }
    fill({waterBlock({4.8F, 1.35F, 2.4F}, Vec3(0), 0.15F)}, tankOf(4.8F, 2.4F, bodies));
    world->step(3);
    EXPECT_LT(stirring(), 3 * kG / 60);  // Nothing has done more than fall into the gaps.
    runFor(2.5F);
    for (u32 i = 0; i < bodies.size(); ++i) {
        EXPECT_NEAR(body(i).position.y, i % 3 == 0 ? 0.3F : 1.4F, 0.3F) << i;
    }
    std::vector<Pose> poses;
    std::ranges::transform(world->readParticles(), std::back_inserter(poses), [](const ParticleState& particle) {
        return Pose{particle.position, {}};
    });
    EXPECT_TRUE(world->overlaps(ShapeDef::sphere(0.001F), poses).empty());
}

TEST_P(FluidWalls, NoSurfaceOfTrianglesLeaksHoweverFineOrFast) {
    for (const auto& [sides, speed] : {std::pair(8U, 3.0F), {256U, 3.0F}, {16U, 40.0F}}) {
        FluidDef water = waterBlock(Vec3(0.24F), {-0.07F, 0.2F, -0.1F}, 0.04F);
        water.velocity = {0.3F * speed, -speed, 0};
        fill({water}, {{makeShape(roundBowlMesh(sides, 0)), Motion::Static},
                       {boxOf({1, 0.001F, 1}), Motion::Static, {0, 0.5F, 0}}});
        runFor(0.7F);
        EXPECT_EQ(countWhere([](Vec3 place) { return length(place - Vec3(0, 0.5F, 0)) > 0.5F || place.y > 0.5F; }), 0)
            << sides;
    }
}

TEST_P(FluidWalls, WaterSlidesOverTheSeamsOfTrianglesHullsAndBoxes) {
    std::vector<ChildShape> hulls;
    std::vector<ChildShape> boxes;
    for (int i = -2; i < 10; ++i) {
        const Vec3 centre{0.1F * static_cast<float>(i), -0.05F, 0};
        hulls.push_back({makeHull(cornersOf({0.05F, 0.05F, 1}, centre))});
        boxes.push_back({boxOf({0.05F, 0.05F, 1}), {toFloat3(centre), {}}});
    }
    for (const ShapeDef& floor : {flatField(128, 0.015F).shape, makeCompound(hulls), makeCompound(boxes)}) {
        FluidDef film = waterBlock({0.1F, 0.02F, 0.1F});
        film.velocity = {1, 0, 0};
        fill({film}, {{floor, Motion::Static}});
        runFor(0.5F);
        EXPECT_NEAR(meanOfFluids().velocity.x, 1, 0.01F);
        EXPECT_NEAR(meanOfFluids().position.y, 0.007F, 0.004F);
    }
}

TEST_P(FluidWalls, AThinGateBearsTheDifferenceOfTwoLevels) {
    const BodyDef gate{.shape = boxOf({0.001F, 0.25F, 0.06F}), .position = {0.121F, 0.251F, 0.061F}, .mass = 0.5F};
    const JointDef weld{.bodyA = BodyId{0, 0}, .frameB = gate.pose(), .limits = joints::fixed()};
    fill({waterBlock({0.12F, 0.3F, 0.12F}), waterBlock({0.12F, 0.16F, 0.12F}, {0.122F, 0, 0})},
         tankOf(0.242F, 0.122F, {gate}), {}, {}, {weld});
    runFor(2);
    EXPECT_EQ(countWhere([](Vec3 place) { return place.x < 0.121F; }), world->particleCount(fluidIds[0]));
    float force = 0;
    for (int i = 0; i < 30; ++i) {
        world->step();
        force += abs(world->readJoints().front().force.x) / 30;
    }
    EXPECT_NEAR(force / (500 * kG * 0.12F * (square(0.3F) - square(0.16F))), 1, 0.12F);
}

TEST_P(FluidWalls, AJetSharesItsMomentumWithABodyAClothAndAJelly) {
    FluidDef jet = waterBlock({0.16F, 0.08F, 0.08F}, {-0.3F, -0.04F, -0.04F});
    jet.velocity = {2, 0, 0};
    const float momentum = 2 * 0.16F * 0.08F * 0.08F * 1000;
    const auto ofWater = [&] { return meanOfFluids().velocity.x * meanOfFluids().mass; };
    fill({jet}, {{.shape = boxOf({0.005F, 0.2F, 0.2F}), .mass = 1}}, kWeightless);
    runFor(0.4F);
    EXPECT_GT(body(0).velocity.x, 0.7F);
    EXPECT_NEAR((ofWater() + body(0).velocity.x) / momentum, 1, 0.01F);

    DeformableDef sheet = at(Vec3(0), makeSheet(0.4F, 0.4F, 0.04F), turned(90, {0, 0, 1}));
    sheet.areaDensity = 2;
    for (const DeformableDef& target : {sheet, jelly({0.03F, 0.1F, 0.1F}, 0.06F, 1e5F)}) {
        fill({jet}, {}, kWeightless, {target});
        runFor(0.4F);
        EXPECT_GT(meanOf(0).velocity.x, 0.3F);
        EXPECT_NEAR((ofWater() + meanOf(0).velocity.x * meanOf(0).mass) / momentum, 1, 0.05F);
    }
}

TEST_P(FluidWalls, AJetTurnsAWheel) {
    const BodyDef wheel{.shape = makeCompound({{boxOf({0.2F, 0.005F, 0.06F})}, {boxOf({0.005F, 0.2F, 0.06F})}})};
    const Pose axle{{}, turned(90, {0, 1, 0})};
    fill({waterBlock({0.06F, 0.3F, 0.06F}, {0.1F, 0.1F, -0.03F})}, {wheel}, {}, {},
         {{.bodyA = BodyId{0, 0}, .frameA = axle, .frameB = axle, .limits = joints::hinge()}});
    runFor(0.5F);
    EXPECT_LT(body(0).angularVelocity.z, -4);
    EXPECT_LT(length(vec(body(0).position)), 0.001F);
}

TEST_P(FluidWalls, AClothHoldsTheWaterThatFallsIntoIt) {
    DeformableDef sheet = trampoline(0.5F, 0.05F, 0);
    for (Float3& point : sheet.points) {
        point.y = -0.25F * std::cos(point.x * kFullTurn) * std::cos(point.z * kFullTurn);
    }
    fill({waterBlock({0.12F, 0.12F, 0.12F}, {-0.06F, -0.17F, -0.06F})}, {}, {}, {sheet});
    runFor(1.5F);
    const float bottom = boundsOf(0).low.y;
    EXPECT_NEAR(bottom, -0.275F, 0.025F);
    EXPECT_EQ(countWhere([&](Vec3 place) { return place.y < bottom; }), 0);
}

TEST_P(FluidWalls, ABalloonOfWaterFallsFreelyAndLandsFull) {
    const FluidDef water{.shape = ShapeDef::sphere(0.1F), .position = {0, 0.6F, 0}, .spacing = kSpacing};
    fill({water}, onGround({}), {}, {at({0, 0.6F, 0}, makeCloth(ShapeDef::sphere(0.1F), 0.035F))});
    runFor(0.25F);
    EXPECT_NEAR(meanOfFluids().velocity.y / (-0.25F * kG), 1, 0.02F);
    runFor(1);
    const Bounds skin = boundsOf(0);
    EXPECT_EQ(countWhere([&](Vec3 place) { return largest(max(vec(skin.low) - place, place - vec(skin.high))) > 0; }),
              0);
    EXPECT_LT(skin.high.x - skin.low.x, 0.3F);
}

TEST_P(FluidWalls, AnUndampedClothThatIsFinerThanTheParticlesGainsNoEnergy) {
    DeformableDef banner = at({1.5F, 0.6F, 0.6F}, makeSheet(0.8F, 0.8F, 0.05F), turned(90, {0, 0, 1}));
    banner.pins = pointsAt(banner, 1, 1);
    banner.areaDensity = 30;
    banner.selfCollision = false;
    fill({waterBlock({1.2F, 1.8F, 1.2F}, Vec3(0), 0.2F)}, tankOf(3, 1.2F), {}, {banner});
    runFor(2);
    EXPECT_LT(fastestPoint(), 2 * sqrt(2 * kG * 1.8F));
    EXPECT_LT(stirring(), sqrt(kG * 1.8F) / 2);
}

TEST_P(FluidWalls, ALightJellyRisesAndNoWaterGetsIntoIt) {
    DeformableDef cork = jelly(Vec3(0.04F), 0.04F, 1e5F, {0.1F, 0.04F, 0.1F});
    cork.density = 400;
    fill({waterBlock({0.2F, 0.16F, 0.2F})}, tankOf(0.2F, 0.2F), {}, {cork});
    EXPECT_EQ(world->particleCount(), 10 * 8 * 10 - 4 * 4 * 4);
    runFor(2);
    EXPECT_NEAR(meanOf(0).position.y, 0.152F + 0.008F, 0.015F);
    EXPECT_EQ(countWhere([centre = vec(meanOf(0).position)](Vec3 place) { return length(place - centre) < 0.038F; }),
              0);
}

TEST_P(FluidWalls, AKinematicWallPushesAndAFilteredOneDoesNot) {
    for (const bool isIgnored : {false, true}) {
        FluidDef water = waterBlock({0.2F, 0.06F, 0.08F});
        water.filter.ignores = isIgnored ? 2 : 0;
        const BodyDef piston{.shape = boxOf({0.001F, 0.5F, 0.5F}),
                             .motion = Motion::Kinematic,
                             .position = {-0.02F, 0, 0},
                             .velocity = {0.12F, 0, 0},
                             .filter = {.groups = 2}};
        fill({water}, tankOf(0.2F, 0.08F, {piston}));
        runFor(1);
        EXPECT_NEAR(meanOfFluids().position.y, isIgnored ? 0.03F : 0.06F, 0.008F);
        EXPECT_EQ(countWhere([](Vec3 place) { return place.x < 0.1F; }) > 0, isIgnored);
    }
}

TEST_P(FluidWalls, WaterWakesWhatItReachesAndNothingElse) {
    const BodyDef cork{.shape = cube(0.04F), .position = {0.1F, 0.04F, 0.1F}, .density = 200};
    fill({}, tankOf(0.2F, 0.2F, {cork, {.shape = cube(0.04F), .position = {3, 0.04F, 0}}}));
    StepCounts counts;
    world->onStep([&](const StepRecord& record) { counts = record.counts; });
    runFor(3);
    ASSERT_EQ(counts.awake, 0);
    world->addFluid(waterBlock({0.2F, 0.1F, 0.2F}));
    runFor(1.5F);
    EXPECT_GT(body(0).position.y, 0.09F);
    EXPECT_EQ(counts.awake, 1);
}

}  // namespace
}  // namespace scree::test
