// What happens in one place changes neither the result nor the work elsewhere.

#include "tests/support/built_scene.h"

namespace scree::test {
namespace {

class Locality : public BuiltScene {
protected:
    StepCounts countsOfNextStep() {
        StepCounts counts;
        world->onStep([&](const StepRecord& record) { counts = record.counts; });
        world->step(1);
        world->onStep({});
        return counts;
    }

    /// A deck with more crates on it than it takes to outvote one restless body.
    void addDeck() {
        addGround();
        addBody(scene, boxOf({12, 0.1F, 12}), 0.1F * kAlongY);
        for (int i = 0; i < 60; ++i) {
            addBody(scene, cube(0.25F), {inRow(i % 15, 15, 1), 0.45F, inRow(i / 15, 4, 1) - 8});
        }
    }
};
SCREE_INSTANTIATE_FOR_BACKENDS(Locality);

TEST_P(Locality, ACoinOnAHeapRefinesOnlyWhatItMayTouch) {
    scene = makeStacks(5, 6);
    const Vec3 top = toVec3(scene.bodies.back().position);
    addBody(scene, makeCylinder(0.012F, 0.001F), top + Vec3{0.1F, 0.7F, 0}, 0, quat(turned(30, kAlongZ)));
    start();
    u32 lastRefined = 0;
    world->onStep([&](const StepRecord& record) {
        lastRefined = record.counts.refined > 0 ? record.counts.refined : lastRefined;
    });
    const std::vector<BodyState> bodies = allAfter(240);
    EXPECT_NEAR(bodies.back().position.y - bodies[bodies.size() - 2].position.y, 0.501F, 2e-5F);
    EXPECT_EQ(lastRefined, 2);
    const StepCounts counts = countsOfNextStep();
    EXPECT_EQ(counts.refined, 0) << "At rest, its mass is scaled instead.";
    EXPECT_EQ(counts.substeps, 16);
}

TEST_P(Locality, ACardInAStackCarriesTheLoadFromOneRateToTheOther) {
    addGround();
    for (int i = 0; i < 8; ++i) {
        addBody(scene, cube(0.5F), (static_cast<float>(i) + (i < 4 ? 0.5F : 0.502F)) * kAlongY);
    }
    addBody(scene, boxOf({0.4F, 0.001F, 0.4F}), 4.001F * kAlongY);
    start();
    const std::vector<BodyState> bodies = allAfter(180);
    EXPECT_NEAR(bodies[5].position.y - bodies[4].position.y, 1.002F, 1e-4F);
    EXPECT_LT(speedOf(std::ranges::max(bodies, {}, speedOf)), 1e-3F);
    EXPECT_EQ(countsOfNextStep().refined, 5);  // The card, the two boxes that press on it, and their neighbours.
}

TEST_P(Locality, SleepLeavesAFlywheelTurningAtAnySpeed) {
    for (const float spin : {20.0F, 0.2F, 0.004F}) {
        scene = {};
        addDeck();
        addBody(scene, makeCylinder(0.5F, 0.05F), {0, 1, 8}).angularVelocity = {0, spin, 0};
        addJoint(scene, BodyId{1, 0}, lastBody(scene), {0, 1, 8}, joints::hinge(), kAlongY);
        start({});
        EXPECT_NEAR(after(240).angularVelocity.y / spin, 1, 0.01F);
    }
}

TEST_P(Locality, SleepLeavesASlowBallRolling) {
    addDeck();
    scene.bodies.push_back({.shape = ShapeDef::sphere(0.5F),
                            .position = {0, 0.7F, 0},
                            .velocity = {0.02F, 0, 0},
                            .angularVelocity = {0, 0, -0.04F}});
    start({});
    EXPECT_GT(speedOf(after(300)), 0.015F);
}

TEST_P(Locality, ABrokenJointJoinsNoIsland) {
    addGround();
    addBody(scene, cube(0.5F), 0.5F * kAlongY);
    scene.bodies.push_back({.shape = ShapeDef::sphere(0.5F),
                            .position = {3, 0.5F, 0},
                            .velocity = {1, 0, 0},
                            .angularVelocity = {0, 0, -2}});
    addJoint(scene, BodyId{1, 0}, BodyId{2, 0}, kAlongX, joints::fixed()).broken = true;
    start({});
    EXPECT_NEAR(after(120).velocity.x, 1, 1e-3F);
    EXPECT_EQ(countsOfNextStep().awake, 1);
}

}  // namespace
}  // namespace scree::test
