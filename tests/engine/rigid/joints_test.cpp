#include <algorithm>
#include <numeric>

#include "tests/support/built_scene.h"
#include "tests/support/errors.h"

namespace scree::test {
namespace {

class Jointed : public BuiltScene {
protected:
    /// A 1,000 kg cube at (1, 0, 0), jointed to the world at `anchor`.
    JointDef& hang(std::vector<JointLimit> limits, Vec3 anchor = Vec3(0), Vec3 axis = kAlongZ) {
        addBody(scene, cube(0.5F), kAlongX);
        return addJoint(scene, {}, lastBody(scene), anchor, std::move(limits), axis);
    }

    /// Links of 25 cm along `along`, and then a ball of a hundred times a link's mass.
    void addChain(int links, Vec3 along) {
        std::optional<BodyId> above;
        for (int i = 0; i <= links; ++i) {
            const Vec3 from = along * (0.25F * static_cast<float>(i));
            (i < links ? addRod(scene, from, from + 0.25F * along, 0.04F, 0)
                       : addBody(scene, ShapeDef::sphere(0.3F), from + 0.3F * along))
                .mass = i < links ? 1 : 100;
            addJoint(scene, above, lastBody(scene), from, joints::ball());
            above = lastBody(scene);
        }
    }

    /// Let go from the level, the weight falls freely and snaps the chain taut at 20 m/s.
    void swingChains(u64 steps) {
        for (const Vec3 along : {-kAlongY, Vec3{0.8F, -0.6F, 0}, kAlongX}) {
            scene = {};
            addChain(100, along);
            start();
            const double energyAtFirst = energy();
            while (world->stepsTaken() < steps) {
                SCOPED_TRACE(testing::Message() << "after " << world->stepsTaken() << " steps, along x " << along.x);
                const std::vector<BodyState> states = allAfter(8);
                const std::vector<float> found = gaps();
                ASSERT_LT(std::accumulate(found.begin(), found.end(), 0.0F) / 25, 0.001F);
                ASSERT_LT(energy(), energyAtFirst + 0.002 * 150 * kG * 25);
                ASSERT_LT(speedOf(std::ranges::max(states, {}, speedOf)), 2 * std::sqrt(2 * kG * 25));
            }
        }
    }
};
SCREE_INSTANTIATE_FOR_BACKENDS(Jointed);

TEST_P(Jointed, AFixedJointHoldsAndItsBodySleeps) {
    hang(joints::fixed());
    start({});
    const BodyState body = after(200);
    EXPECT_LT(glm::distance(vec(body.position), kAlongX), 0.002F);
    EXPECT_EQ(speedOf(body), 0);
    world->removeJoints(std::vector{JointId{0}});
    EXPECT_LT(after(30).position.y, -1);
    EXPECT_THAT([&] { world->removeJoints(std::vector{JointId{0}}); }, failsWith("no joint 0"));
}

TEST_P(Jointed, AHingeSwingsWithThePeriodOfAPendulumAndKeepsItsEnergy) {
    hang(joints::hinge());
    start();
    // From the level, the half period is 1.1803 times that of a small swing.
    const float half = 1.1803F * kPi * std::sqrt((1 + 1.0F / 6) / kG);
    const BodyState body = after(std::lround(60 * half));
    EXPECT_LT(glm::distance(vec(body.position), -kAlongX), 0.02F);
}

TEST_P(Jointed, LimitsStopAHingeASliderARopeAndACone) {
    hang(joints::hinge(-0.5F, 0.2F));
    hang(joints::slider(-2, 1), kAlongX, kAlongY);
    hang(joints::distance(0, 3), kAlongX);
    hang(joints::coneTwist(0.7F, 0.1F), Vec3(0), kAlongX);
    for (BodyDef& body : scene.bodies) {
        body.filter.collidesWith = 0;
    }
    start();
    after(240);
    const std::vector<BodyState> states = world->readBodies();
    EXPECT_NEAR(states[0].position.y, -std::sin(0.5F), 0.003F);
    EXPECT_NEAR(states[1].position.y, -2, 0.003F);
    EXPECT_NEAR(states[2].position.y, -3, 0.003F);
    EXPECT_NEAR(states[3].position.y, -std::sin(0.7F), 0.003F);
}

TEST_P(Jointed, AMotorReachesItsSpeedWithNoMoreThanItsForce) {
    hang(joints::hinge(), kAlongX).drives = {joints::motor(20, 1000)};
    start();
    EXPECT_NEAR(after(60).angularVelocity.z, 6, 0.02F);  // 1,000 N m on 1,000 / 6 kg m².
    const BodyState body = after(400);
    EXPECT_NEAR(body.angularVelocity.z, 20, 0.02F);
    EXPECT_LT(std::hypot(body.rotation.x, body.rotation.y), 1e-3F);
}

TEST_P(Jointed, SpringsSagByWeightOverStiffness) {
    hang(joints::slider(), kAlongX, kAlongY).drives = {{.angular = false, .stiffness = 2e4F, .damping = 6e3F}};
    hang({{false, kAllAxes, 0, 1, 1e4F, 6e3F}}, kAlongX);
    scene.bodies[0].filter.collidesWith = 0;
    start();
    EXPECT_NEAR(after(400).position.y, -1 - kG / 10, 0.005F);
    EXPECT_NEAR(world->readBodies()[0].position.y, -kG / 20, 0.005F);
}

TEST_P(Jointed, ItBreaksPastItsForceAndNotBefore) {
    hang(joints::ball(), kAlongX).breakForce = 1.5F * 1000 * kG;
    start();
    EXPECT_NEAR(after(60).position.y, 0, 0.001F);
    world->setPhysics({.gravity = {0, -2 * kG, 0}});
    EXPECT_LT(after(30).position.y, -2);
    EXPECT_TRUE(world->describeJoints()[0].broken);
}

TEST_P(Jointed, ItsBodiesCollideOnlyIfAsked) {
    for (const bool collide : {false, true}) {
        scene = {.bodies = {{cube(0.5F), Motion::Static}, {.position = {0, 1, 0}}}};
        addJoint(scene, BodyId{0, 0}, BodyId{1, 0}, Vec3(0), joints::slider(-3, 3), kAlongY).collide = collide;
        start();
        EXPECT_NEAR(after(120).position.y, collide ? 1 : -2, 0.01F);
    }
}

TEST_P(Jointed, AHundredLinksHoldAHundredTimesALinksMass) {
    swingChains(480);
}

using LongJointed = Jointed;
SCREE_INSTANTIATE_FOR_BACKENDS(LongJointed);

TEST_P(LongJointed, AHundredLinksSwingForAMinuteWithoutWhipping) {
    swingChains(3600);
}

TEST_P(Jointed, HardDraggingTearsNothing) {
    scene = makeRagdolls({1, 12});
    start();
    Random random(1);
    for (int yank = 0; yank < 30; ++yank) {
        world->setGrab(Grab{ids[ids.size() - 1 - random.below(12)],
                            {0, 0.05F, 0},
                            toFloat3(toVec3(random.inCube(100)) + 100.0F * kAlongY)});
        after(10);
        EXPECT_LT(std::ranges::max(gaps()), 0.03F) << "yank " << yank;
    }
}

TEST_P(Jointed, JointsFollowTheirBodiesThroughRemovals) {
    addBody(scene, cube(0.1F), {9, 9, 9});
    addChain(3, -kAlongY);
    start();
    world->removeBodies(std::vector{ids[0]});
    EXPECT_NEAR(after(60).position.y, -1.05F, 0.01F);
    world->removeBodies(std::vector{ids[2]});
    EXPECT_EQ(world->jointCount(), 2);
    EXPECT_LT(after(60).position.y, -5);
    EXPECT_THAT([&] { world->addJoints(std::vector{JointDef{ids[1], ids[2]}}); }, failsWith("no body 2"));
}

}  // namespace
}  // namespace scree::test
