#include "tests/support/built_scene.h"

namespace scree::test {
namespace {

class MassScaling : public BuiltScene {
protected:
    static constexpr float kRadius = 0.012F, kHalf = 0.001F, kStep = 1.0F / 60;

    void addCoin(Float3 position, float friction = 0.5F) {
        scene.bodies.push_back(
            {.shape = makeCylinder(kRadius, kHalf), .position = position, .density = 8000, .friction = friction});
    }

    void startCounting() {
        start();
        world->onStep([this](const StepRecord& record) { refined = record.counts.refined; });
    }

    /// Leaves the last body, a coin, at rest on the floor with its mass scaled.
    void restCoin(float friction = 0.5F) {
        scene = {};
        addGround();
        addCoin({0, kHalf, 0}, friction);
        startCounting();
        world->step(5);
        ASSERT_EQ(refined, 1);
        world->step(30);
        ASSERT_EQ(refined, 0);
    }

    [[nodiscard]] float coinMass() const { return massOf(scene.bodies.back()).mass; }

    /// Upward, from the floor.
    float forceUnderCoin() {
        float force = 0;
        for (const ContactInfo& contact : world->contactsOf(ids.back())) {
            force += contact.bodyA == ids.front() || contact.bodyB == ids.front() ? contact.force : 0;
        }
        return force;
    }

    u32 refined = 0;
};
SCREE_INSTANTIATE_FOR_BACKENDS(MassScaling);

TEST_P(MassScaling, ACoinAtRestKeepsItsDepthAndItsWeight) {
    restCoin();
    EXPECT_NEAR(after(100).position.y, kHalf, 1e-3F * kHalf);
    EXPECT_NEAR(forceUnderCoin(), coinMass() * kG, 1e-3F * coinMass() * kG);
    EXPECT_EQ(refined, 0);
}

TEST_P(MassScaling, ACoinBearsItsShareOfACrowdedCrateWithoutRefinement) {
    addGround();
    // The crate lies on a coin at one edge and on a ledge at the other, and four small boxes make it crowded.
    scene.bodies.push_back(
        {.shape = ShapeDef::box({kRadius, kHalf, 0.5F}), .motion = Motion::Static, .position = {-0.4F, kHalf, 0}});
    scene.bodies.push_back({.shape = cube(0.5F), .position = {0, 0.5F + 2 * kHalf, 0}});
    for (const Float3 place : {Float3{0.3F, 0, 0}, {-0.3F, 0, 0}, {0, 0, 0.3F}, {0, 0, -0.3F}}) {
        scene.bodies.push_back({.shape = cube(0.1F), .position = {place.x, 1.1F + 2 * kHalf, place.z}});
    }
    addCoin({0.4F, kHalf, 0});
    startCounting();
    // The crate rings on the coin for some seconds. The end of its refinement must not set it off again.
    world->step(360);
    for (int step = 0; step < 300; ++step) {
        world->step();
        ASSERT_EQ(refined, 0) << step;
    }
    const std::vector<BodyState> bodies = world->readBodies();
    EXPECT_NEAR(forceUnderCoin(), 1032 * kG / 2, 0.03F * 1032 * kG / 2);
    EXPECT_NEAR(bodies.at(2).position.y, 0.5F + 2 * kHalf, 0.3F * kHalf);
    EXPECT_NEAR(bodies.back().position.y, kHalf, 0.3F * kHalf);
    EXPECT_NEAR(bodies.back().position.x, 0.4F, kHalf);
    EXPECT_LT(speedOf(bodies.back()), 1e-4F);
}

TEST_P(MassScaling, AStruckCoinHasItsOwnMass) {
    for (const float speed : {0.002F, 0.05F, 2.0F}) {
        restCoin(0);
        BodyDef striker{.shape = cube(0.04F),
                        .position = {-0.04F - kRadius - 2 * speed * kStep, 0.04F, 0},
                        .velocity = {speed, 0, 0},
                        .friction = 0};
        striker.mass = coinMass();
        world->addBody(striker);
        const std::vector<BodyState> bodies = allAfter(12);
        EXPECT_GT(bodies.at(1).velocity.x, 0.4F * speed) << speed;
        EXPECT_NEAR(bodies.at(1).velocity.x + bodies.at(2).velocity.x, speed, 0.01F * speed) << speed;
    }
}

TEST_P(MassScaling, ACoinOnACrowdedTableHasItsOwnMassWhenSlowlyStruck) {
    constexpr float kTop = 0.2F, kSpeed = 0.01F;
    addGround();
    scene.bodies.push_back({.shape = ShapeDef::box({1, kTop / 2, 1}), .position = {0, kTop / 2, 0}});
    for (const float z : {0.4F, 0.2F, -0.4F, -0.2F, 0.0F}) {
        addCoin({0, kTop + kHalf, z}, 0);
    }
    startCounting();
    world->step(60);
    ASSERT_EQ(refined, 0);
    world->addBody({.shape = cube(0.04F),
                    .position = {-0.041F - kRadius, kTop + 0.04F, 0},
                    .velocity = {kSpeed, 0, 0},
                    .friction = 0,
                    .mass = 10 * coinMass()});
    EXPECT_NEAR(after(20).velocity.x, kSpeed * 10 / 11, 0.05F * kSpeed);
}

TEST_P(MassScaling, AForceOfOneStepActsOnItsOwnMass) {
    restCoin(0);
    world->drive({&ids.back(), 1}, [&](std::uint64_t, std::span<Drive> drives) {
        drives[0].force = {0.01F * coinMass(), 0, 0};
    });
    EXPECT_NEAR(after(1).velocity.x, 0.01F * kStep, 1e-4F * kStep);
}

TEST_P(MassScaling, ACoinFallsAndSlidesAtOnceWhenItsRestEnds) {
    restCoin();
    world->removeBodies({ids.data(), 1});
    EXPECT_NEAR(after(1).velocity.y, -kG * kStep, 1e-3F * kG * kStep);

    // The last slope is so slight that the coin stays below the speed of rest.
    for (const float along : {2.0F, 0.002F}) {
        restCoin(0);
        world->setPhysics({.gravity = {along, -kG, 0}, .sleep = false});
        EXPECT_NEAR(after(60).velocity.x, along, 0.01F * along) << along;
    }
}

}  // namespace
}  // namespace scree::test
