#include "tests/support/built_scene.h"

namespace scree::test {
namespace {

SCREE_BUILT_SCENE_SUITE(Restitution);

TEST_P(Restitution, ABallOfAnySizeReboundsToTheRightHeightFromAny) {
    for (const auto& [radius, height] :
         {std::pair(0.5F, 0.1F), {0.02F, 0.03F}, {0.1F, 20.0F}, {0.001F, 0.2F}, {20.0F, 5.0F}}) {
        for (const float restitution : {0.2F, 0.5F, 0.9F}) {
            scene = {.bodies = onGround({{.shape = ShapeDef::sphere(radius),
                                          .position = {0, radius + height, 0},
                                          .restitution = restitution}})};
            start();
            const BodyState ball = after(static_cast<u64>(std::sqrt(2 * height / kG) * (1 + restitution) * 60) + 1);
            const float top = ball.position.y - radius + ball.velocity.y * ball.velocity.y / (2 * kG);
            // It turns back up to a substep's travel above the floor.
            const float wanted = height * restitution * restitution;
            EXPECT_NEAR(top, wanted, 0.01F * wanted + std::min(std::sqrt(2 * kG * height) / 960, 2 * radius))
                << radius << " m from " << height << " m";
        }
    }
}

TEST_P(Restitution, ElasticBodiesKeepBouncingAndGainNothing) {
    for (const ShapeDef& shape :
         {ShapeDef::sphere(0.02F), boxOf({0.1F, 0.05F, 0.2F}), ShapeDef::capsule(0.02F, 0.2F)}) {
        scene = {.bodies = onGround({{.shape = shape,
                                      .position = {0, 1, 0},
                                      .rotation = turned(30, {1, 2, 3}),
                                      .friction = 0,
                                      .restitution = 1}})};
        start();
        const double before = energy();
        after(600);
        EXPECT_NEAR(energy() / before, 0.98, 0.025);
    }
}

TEST_P(Restitution, ABlowPassesAlongARow) {
    for (const auto& [gap, speed] : {std::pair(0.0F, 1.0F), {0.001F, 2.0F}, {0.01F, 8.0F}, {0.0005F, 0.3F}}) {
        scene = {};
        for (int i = -1; i < 8; ++i) {
            addBody(scene, ShapeDef::sphere(0.03F),
                    ((0.06F + gap) * static_cast<float>(i) - (i < 0 ? 0.05F : 0)) * kAlongX)
                .restitution = 1;
        }
        scene.bodies[0].velocity = {speed, 0, 0};
        start(kWeightless);
        for (const BodyState& ball : allAfter(30)) {
            EXPECT_NEAR(ball.velocity.x / speed, ball.id == ids.back() ? 1 : 0, 0.01F) << "gap " << gap;
        }
    }
}

TEST_P(Restitution, ACradleOnStringsSendsOutOneBall) {
    for (int i = 0; i < 5; ++i) {
        const Vec3 at = 0.1002F * static_cast<float>(i) * kAlongX;
        addBody(scene, ShapeDef::sphere(0.05F), at).restitution = 1;
        addJoint(scene, {}, lastBody(scene), at + kAlongY, joints::distance(1, 1)).frameB = {};
    }
    scene.bodies[0].velocity = {-1, 0, 0};
    start({});
    const std::vector<BodyState> balls = allAfter(90);
    EXPECT_NEAR(balls[4].position.y, 1 / (2 * kG), 0.002F);
    EXPECT_LT(speedOf(balls[0]) + speedOf(balls[1]) + speedOf(balls[2]) + speedOf(balls[3]), 0.05F);
}

TEST_P(Restitution, TheSpeedBelowWhichNothingBouncesCanBeSet) {
    scene = {.bodies = onGround({{.shape = ShapeDef::sphere(0.1F), .position = {0, 0.3F, 0}, .restitution = 0.8F}})};
    for (const float least : {1.8F, 2.2F}) {  // It lands at 1.98 m/s.
        start({.bounceSpeed = least});
        EXPECT_EQ(after(20).position.y > 0.15F, least < 2);
    }
}

TEST_P(Restitution, ABouncyBallComesToRestAndSleeps) {
    scene = {.bodies = onGround({{.shape = ShapeDef::sphere(0.02F), .position = {0, 0.3F, 0}, .restitution = 0.8F}})};
    start({});
    EXPECT_EQ(speedOf(after(240)), 0);
}

SCREE_BUILT_SCENE_SUITE(RollingResistance);

TEST_P(RollingResistance, SlowsABallInProportionAndThenHoldsIt) {
    for (const float radius : {0.004F, 0.1F, 2.0F}) {
        scene = {.bodies = onGround({{.shape = ShapeDef::sphere(radius),
                                      .position = {0, radius, 0},
                                      .velocity = {1, 0, 0},
                                      .angularVelocity = {0, 0, -1 / radius}}})};
        scene.bodies[0].rollingResistance = 0.05F;
        start();
        EXPECT_NEAR(after(240).position.x, 1 / (2 * 0.05F * kG * 5 / 7), 0.01F) << radius << " m";
    }
}

TEST_P(RollingResistance, HoldsABallOnASlopeUpToItsCoefficient) {
    for (const float slope : {0.09F, 0.11F}) {
        scene = {.bodies = onGround(
                     {{.shape = ShapeDef::sphere(0.1F), .position = {0, 0.1F, 0}, .rollingResistance = 0.1F}})};
        start({.gravity = {slope * kG, -kG, 0}, .sleep = false});
        EXPECT_NEAR(after(240).position.x, std::max(slope - 0.1F, 0.0F) * kG * 5 / 7 * 8, 0.005F);
    }
}

TEST_P(RollingResistance, LetsSpheresFormAHeap) {
    Random random(1);
    addGround();
    for (int i = 0; i < 150; ++i) {
        const int layer = i / 25;
        addBody(scene, ShapeDef::sphere(0.1F),
                Vec3{inRow(i % 5, 5, 0.22F), 0.11F + 0.22F * static_cast<float>(layer), inRow(i / 5 % 5, 5, 0.22F)} +
                    toVec3(random.inCube(0.009F)))
            .rollingResistance = 0.3F;
    }
    start();
    const std::vector<BodyState> balls = allAfter(240);
    EXPECT_GT(std::ranges::count_if(balls, [](const BodyState& ball) { return ball.position.y > 0.2F; }), 30);
    EXPECT_LT(speedOf(std::ranges::max(balls, {}, speedOf)), 0.02F);
}

}  // namespace
}  // namespace scree::test
