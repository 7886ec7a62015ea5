#include "tests/support/worlds.h"

namespace scree::test {
namespace {

class Sleep : public OnEachBackend {
protected:
    /// Loads the bodies and waits for them all to sleep.
    World& asleep(const std::vector<BodyDef>& bodies, const PhysicsSettings& physics = {}) {
        world_ = std::make_unique<World>(def());
        world_->onStep([this](const StepRecord& record) { counts = record.counts; });
        ids = world_->reset(physics, bodies);
        world_->step(90);
        EXPECT_EQ(counts.awake, 0);
        return *world_;
    }

    StepCounts counts;
    std::vector<BodyId> ids;

private:
    std::unique_ptr<World> world_;
};
SCREE_INSTANTIATE_FOR_BACKENDS(Sleep);

TEST_P(Sleep, FreezesAStackAndKeepsMirroringIt) {
    World& world = asleep(makeStacks(1, 5).bodies);
    const std::string hash = world.hash();
    const Float3 top = world.readBodies().back().position;
    int frames = 0;
    world.onMirror([&](const MirrorFrame& frame) { frames += frame.transforms.back().position == top ? 1 : 0; });
    world.setSwitches({.mirror = true});
    world.step(20);
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(frames, 20);
    EXPECT_EQ(speedOf(world.readBodies().back()), 0);
}

TEST_P(Sleep, AHitWakesItsWholeIslandAtOnceAndNoOther) {
    World& world = asleep(makeStacks(2, 5).bodies);
    world.addBodies(std::vector<BodyDef>{{.shape = cube(0.2F), .position = {0.625F, 5.5F, 0.625F}}});
    world.step(5);
    EXPECT_EQ(counts.awake, 1);
    EXPECT_EQ(counts.contacts, 0);
    world.step(20);
    EXPECT_EQ(counts.awake, 6);
    world.step(100);
    EXPECT_EQ(counts.awake, 0);
    EXPECT_NEAR(world.readBodies().back().position.y, 5.2, 0.002);
}

std::vector<BodyDef> plankOnTwoPosts(Motion posts) {
    return onGround({{.motion = posts, .position = {-2, 0.5F, 0}},
                     {.motion = posts, .position = {2, 0.5F, 0}, .friction = 0},
                     {.shape = ShapeDef::box({2.5F, 0.1F, 0.4F}), .position = {0, 1.1F, 0}}});
}

TEST_P(Sleep, RemovingOneOfTwoSupportsDropsThePlank) {
    for (const Motion posts : {Motion::Static, Motion::Dynamic}) {
        World& world = asleep(plankOnTwoPosts(posts));
        world.removeBodies(std::array{ids[2]});
        world.step(120);
        EXPECT_LT(world.readBodies().back().position.y, 0.9);
    }
}

TEST_P(Sleep, ASupportShotAwayWithinOneStepDropsThePlank) {
    World& world = asleep(plankOnTwoPosts(Motion::Dynamic));
    world.addBodies(std::vector<BodyDef>{
        {.shape = cube(0.3F), .position = {2, 0.5F, -5}, .velocity = {0, 0, 200}, .density = 50000}});
    world.step(120);
    EXPECT_LT(world.readBodies()[3].position.y, 0.9);
}

TEST_P(Sleep, AChangeOfGravityWakesEverything) {
    World& world = asleep(makeStacks(1, 2).bodies);
    world.setPhysics({.gravity = {0, 2, 0}});
    world.step(60);
    EXPECT_NEAR(world.readBodies()[1].position.y, 1.5, 0.01);
}

TEST_P(Sleep, ASlowSupportKeepsItsLoadAwake) {
    const BodyDef lift{.motion = Motion::Kinematic, .velocity = {0, -0.002F, 0}};
    EXPECT_NEAR(simulate({lift, {.position = {0, 1, 0}}}, 600, {})[1].position.y, 0.98, 1e-4);
}

TEST_P(Sleep, NothingHangsInMidAirAndSlowDriftGoesOn) {
    EXPECT_NEAR(simulate({{}}, 600, {.gravity = {0, -0.001F, 0}})[0].position.y, -0.05, 1e-3);
    const std::vector<BodyDef> pair{{.velocity = {0.001F, 0, 0}}, {.position = {0, 1, 0}, .velocity = {0.001F, 0, 0}}};
    EXPECT_NEAR(simulate(pair, 600, {.gravity = {}})[1].position.x, 0.01, 1e-5);
}

TEST_P(Sleep, AHeapFallsAsleepThoughSomeBodiesRockForEver) {
    World world(def());
    world.onStep([this](const StepRecord& record) { counts = record.counts; });
    world.reset({}, loadScene(GetParam() == BackendChoice::Cpu ? "pile-512" : "pile-64k").bodies);
    world.step(1500);
    EXPECT_EQ(counts.awake, 0);
}

TEST_P(Sleep, GoesOnBitForBitFromASnapshotOfASleepingWorld) {
    World& world = asleep(makePyramid(4).bodies);
    World resumed({.backend = BackendChoice::Cpu, .bufferScale = 0});
    resumed.restore(world.snapshot());
    for (World* each : {&world, &resumed}) {
        each->step(7);
        each->removeBodies(std::array{ids[2]});
        each->step(150);
    }
    EXPECT_EQ(resumed.hash(), world.hash());
}

}  // namespace
}  // namespace scree::test
