#include <numbers>

#include "rigid/store/bodies/body_record.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(Mechanics);

PhysicsSettings slope(float degrees) {
    return {.gravity = {kG * std::sin(glm::radians(degrees)), -kG * std::cos(glm::radians(degrees)), 0},
            .sleep = false};
}

TEST_P(Mechanics, FreeFallFollowsTheFormula) {
    const BodyState end = simulate({{.velocity = {3, 4, 0}}}, 120)[0];
    EXPECT_NEAR(end.position.x, 6, 1e-3);
    EXPECT_NEAR(end.position.y, 8 - 2 * kG, 0.015);
    EXPECT_NEAR(end.velocity.y, 4 - 2 * kG, 2e-3);
}

TEST_P(Mechanics, SlidingStopsAtTheSameDistanceInEveryDirection) {
    for (const float degrees : {0.0F, 20.0F, 45.0F, 110.0F}) {
        const glm::vec2 way(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
        std::vector<BodyDef> bodies =
            onGround({{.position = {0, 0.5F, 0}, .velocity = {4 * way.x, 0, 4 * way.y}, .friction = 0.2F}});
        bodies[0].friction = 0.8F;  // The geometric mean is 0.4.
        const BodyState end = simulate(bodies, 90)[1];
        EXPECT_NEAR(glm::distance(glm::vec2(end.position.x, end.position.z), way * (16 / (0.8F * kG))), 0, 0.01);
    }
}

TEST_P(Mechanics, ABoxSticksBelowTheFrictionAngleAndSlidesAbove) {
    const std::vector<BodyDef> bodies = onGround({{.position = {0, 0.5F, 0}}});
    EXPECT_LT(driftOf(bodies, 600, slope(26)), 1e-3);
    const Float3 pull = slope(28).gravity;
    EXPECT_NEAR(simulate(bodies, 120, slope(28))[1].position.x, 2 * (pull.x + 0.5F * pull.y), 0.01);
}

TEST_P(Mechanics, ASlidingBallEndsUpRollingAtFiveSevenths) {
    const BodyState end = simulate(
        onGround({{.shape = ShapeDef::sphere(0.3F), .position = {0, 0.3F, 0}, .velocity = {0, 0, 3.5F}}}), 60)[1];
    EXPECT_NEAR(end.velocity.z, 2.5, 0.005);
    EXPECT_NEAR(end.angularVelocity.x, 2.5 / 0.3, 0.02);
}

TEST_P(Mechanics, FrictionSlowsASpinningBoxAsAnEvenlyPressedSquare) {
    constexpr float kMeanRadius = 0.3826F;
    const BodyState end = simulate(onGround({{.position = {0, 0.5F, 0}, .angularVelocity = {0, 10, 0}}}), 30)[1];
    EXPECT_NEAR(end.angularVelocity.y, 10 - 0.5F * (0.5F * kG * kMeanRadius * 6), 0.1);
}

TEST_P(Mechanics, ABallSpinningOnTheSpotSlowsDown) {
    const BodyDef top{.shape = ShapeDef::sphere(0.5F), .position = {0, 0.5F, 0}, .angularVelocity = {0, 5, 0}};
    constexpr float kPatchRadius = 0.01F;
    EXPECT_NEAR(simulate(onGround({top}), 120)[1].angularVelocity.y, 5 - 2 * 0.5F * kG * kPatchRadius / 0.1F, 0.01);
}

TEST_P(Mechanics, ABounceReachesRestitutionSquaredOfTheHeight) {
    for (const ShapeDef& shape : {ShapeDef::sphere(0.5F), cube(0.5F)}) {
        const BodyState end =
            simulate(onGround({{.shape = shape, .position = {0, 5.5F, 0}, .restitution = 0.8F}}), 90)[1];
        EXPECT_NEAR(end.position.y - 0.5F + end.velocity.y * end.velocity.y / (2 * kG), 3.2, 0.11);
        EXPECT_LT(glm::length(vec(end.angularVelocity)), 0.01);
    }
}

TEST_P(Mechanics, AnElasticHitSharesVelocityByMass) {
    const ShapeDef ball = ShapeDef::sphere(0.5F);
    const auto end =
        simulate({{.shape = ball, .position = {-2, 0, 0}, .velocity = {8, 0, 0}, .density = 3000, .restitution = 1},
                  {.shape = ball}},
                 30, kWeightless);
    EXPECT_NEAR(end[0].velocity.x, 4, 0.01);
    EXPECT_NEAR(end[1].velocity.x, 12, 0.01);
}

TEST_P(Mechanics, ATumblingBrickFlipsAndKeepsMomentumAndEnergy) {
    const glm::vec3 inertia(1.25F, 1.0625F, 0.3125F);
    const BodyDef brick{.shape = ShapeDef::box({0.25F, 0.5F, 1}), .angularVelocity = {0.1F, 3, 0.1F}};
    const BodyState end = simulate({brick}, 190, kWeightless)[0];
    const glm::vec3 spin = glm::inverse(quat(end.rotation)) * vec(end.angularVelocity);
    const glm::vec3 start = vec(brick.angularVelocity);
    EXPECT_LT((quat(end.rotation) * glm::vec3(0, 1, 0)).y, 0);
    EXPECT_NEAR(glm::distance(quat(end.rotation) * (inertia * spin), inertia * start), 0, 0.005);
    EXPECT_NEAR(glm::dot(spin, inertia * spin), glm::dot(start, inertia * start), 0.02);
}

TEST_P(Mechanics, EveryShapeRestsOnEveryOtherWithNoGap) {
    const Rotation lying = turned(90, {1, 0, 0});
    const std::array<std::pair<BodyDef, float>, 3> shapes{
        {{{.shape = cube(0.4F)}, 0.4F},
         {{.shape = ShapeDef::sphere(0.3F)}, 0.3F},
         {{.shape = ShapeDef::capsule(0.2F, 0.5F), .rotation = lying}, 0.2F}}};
    for (auto [upper, upperHalf] : shapes) {
        upper.position.y = 0.2F + upperHalf;
        EXPECT_NEAR(simulate(onGround({upper}), 40)[1].position.y, upperHalf, 2e-4);
        for (auto [lower, lowerHalf] : shapes) {
            lower.motion = Motion::Static;
            lower.position.y = -lowerHalf;
            EXPECT_NEAR(simulate({lower, upper}, 40)[1].position.y, upperHalf, 2e-4);
        }
    }
}

TEST_P(Mechanics, AKinematicBodyKeepsItsCourseAndCarriesItsLoad) {
    const auto end =
        simulate({{.shape = ShapeDef::box({3, 0.5F, 3}), .motion = Motion::Kinematic, .velocity = {1, 0.5F, 0}},
                  {.position = {0, 1, 0}}},
                 120);
    EXPECT_NEAR(glm::distance(vec(end[0].position), {2, 1, 0}), 0, 1e-4);
    EXPECT_NEAR(glm::distance(vec(end[1].velocity), {1, 0.5F, 0}), 0, 1e-3);
    EXPECT_NEAR(end[1].position.y, 2, 1e-3);
}

TEST_P(Mechanics, TallStacksAndPyramidsStand) {
    EXPECT_LT(driftOf(makeStacks(1, 40).bodies, 900), 0.03);
    EXPECT_LT(driftOf(makePyramid(12).bodies, 200), 0.003);
}

TEST(MassProperties, OfACapsuleMatchAnIntegral) {
    constexpr double kRadius = 0.3;
    constexpr double kHalf = 0.7;
    constexpr int kSlices = 20000;
    double mass = 0;
    double along = 0;
    double across = 0;
    for (int i = 0; i < kSlices; ++i) {
        const double y = -1 + (i + 0.5) * 2 / kSlices;
        const double squared = kRadius * kRadius - std::pow(std::max(std::abs(y) - kHalf, 0.0), 2);
        const double slice = 1000 * std::numbers::pi * squared * 2 / kSlices;
        mass += slice;
        along += slice * squared / 2;
        across += slice * (squared / 4 + y * y);
    }
    const InverseMass inverse = makeRecord({.shape = ShapeDef::capsule(kRadius, kHalf)}, 0).inverseMass;
    EXPECT_NEAR(inverse.linear * mass, 1, 1e-5);
    EXPECT_NEAR(inverse.angular.y * along, 1, 1e-5);
    EXPECT_NEAR(inverse.angular.x * across, 1, 1e-5);
}

}  // namespace
}  // namespace scree::test
