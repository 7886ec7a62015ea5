#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(BodyOptions);

TEST_P(BodyOptions, GravityFactorAndDampingScaleTheMotion) {
    const auto states = simulate({{.gravityFactor = 0},
                                  {.position = {5, 0, 0}, .gravityFactor = -0.5F},
                                  {.position = {10, 0, 0},
                                   .velocity = {0, 0, 8},
                                   .angularVelocity = {0, 4, 0},
                                   .gravityFactor = 0,
                                   .linearDamping = 1,
                                   .angularDamping = 2}},
                                 60);
    EXPECT_EQ(states[0].position, Float3{});
    EXPECT_NEAR(states[1].velocity.y, kG / 2, 1e-3F);
    EXPECT_NEAR(states[2].velocity.z, 8 * std::exp(-1.0F), 0.03F);
    EXPECT_NEAR(states[2].angularVelocity.y, 4 * std::exp(-2.0F), 0.03F);
}

TEST_P(BodyOptions, ABodyTurnsAboutItsCentreOfMass) {
    const BodyState spun =
        simulate({{.angularVelocity = {0, 0, kPi}, .centreOfMass = Float3{2, 0, 0}}}, 60, kWeightless)[0];
    EXPECT_LT(glm::distance(vec(spun.position), {4, 0, 0}), 1e-3F);
    const BodyState toy = simulate(onGround({{.shape = ShapeDef::sphere(0.5F),
                                              .position = {0, 0.5F, 0},
                                              .angularDamping = 3,
                                              .centreOfMass = Float3{0.3F, 0, 0}}}),
                                   400)[1];
    EXPECT_NEAR((quat(toy.rotation) * kAlongX).y, -1, 0.01F);
    EXPECT_NEAR(toy.position.y, 0.5F, 0.002F);
}

TEST_P(BodyOptions, InfiniteMassAndInertiaDoNotGive) {
    const auto states = simulate({{.mass = kUnlimited},
                                  {.position = {0.4F, 1.5F, 0}},
                                  {.position = {9, 0, 0}, .inertia = Float3{kUnlimited, kUnlimited, kUnlimited}},
                                  {cube(0.5F), Motion::Static, {9.9F, -1, 0}}},
                                 90);
    EXPECT_LT(glm::length(vec(states[0].position)), 1e-6F);
    EXPECT_NEAR(states[1].position.y, 1, 0.01F);
    EXPECT_NEAR(states[2].position.y, 0, 0.01F);  // On a ledge that it would otherwise tip off.
}

TEST_P(BodyOptions, StaticFrictionHoldsWhatDynamicFrictionCannot) {
    const BodyDef block{
        .position = {0, 0.5F, 0}, .friction = 0.2F, .staticFriction = 0.8F, .frictionCombine = Combine::Minimum};
    BodyDef ground = groundPlane();
    ground.friction = 1;
    BodyDef pushed = block;
    pushed.position.z = 3;
    pushed.velocity.x = 1;
    const auto states = simulate({ground, block, pushed}, 60, {.gravity = {5, -10, 0}, .sleep = false});
    EXPECT_LT(states[1].position.x, 0.005F);
    EXPECT_NEAR(states[2].velocity.x, 4, 0.05F);
}

TEST_P(BodyOptions, CombineModesDecideTheBounce) {
    for (const auto& [mode, expected] : {std::pair(Combine::Usual, 0.8F),
                                         {Combine::Multiply, 0.32F},
                                         {Combine::Minimum, 0.4F},
                                         {Combine::Average, 0.6F}}) {
        BodyDef ground = groundPlane();
        ground.restitution = 0.4F;
        const BodyDef ball{.shape = ShapeDef::sphere(0.5F),
                           .position = {0, 1, 0},
                           .velocity = {0, -10, 0},
                           .restitution = 0.8F,
                           .restitutionCombine = mode};
        EXPECT_NEAR(simulate({ground, ball}, 10, kWeightless)[1].velocity.y, 10 * expected, 0.05F);
    }
}

TEST_P(BodyOptions, FiltersChooseWhatCollidesDownToAChild) {
    const ShapeDef tower = makeCompound({{cube(0.5F), {{0, 1, 0}, {}}}, {cube(0.5F), {}, {}, Filter{.ignores = 1}}});
    const auto states = simulate(onGround({{.position = {0, 1, 0}, .filter = {.groups = 2}},
                                           {.position = {3, 1, 0}, .filter = {.collidesWith = 2}},
                                           {.shape = tower, .position = {6, 1, 0}}}),
                                 90);
    EXPECT_NEAR(states[1].position.y, 0.5F, 0.01F);
    EXPECT_LT(states[2].position.y, -5);
    EXPECT_NEAR(states[3].position.y, -0.5F, 0.01F);
}

TEST_P(BodyOptions, ATriggerTellsWhatIsInItAndStopsNothing) {
    World world(def());
    const auto ids =
        world.reset(kWeightless, std::vector<BodyDef>{{.shape = cube(1), .motion = Motion::Static, .trigger = true},
                                                      {.position = {-3, 0, 0}, .velocity = {6, 0, 0}}});
    for (int step = 1; step <= 60; ++step) {
        world.step();
        if (std::abs(step - 30) != 15) {
            const std::vector<TriggerOverlap> inside{{ids[0], ids[1]}};
            ASSERT_EQ(world.triggerOverlaps(), std::abs(step - 30) < 15 ? inside : std::vector<TriggerOverlap>{})
                << step;
        }
    }
    EXPECT_EQ(world.readBodies()[1].velocity.x, 6);
}

}  // namespace
}  // namespace scree::test
