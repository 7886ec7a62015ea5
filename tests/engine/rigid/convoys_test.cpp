// Small, fast bodies that travel together.

#include "scenes/samples/kit.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

class Convoy : public OnEachBackend {
protected:
    static constexpr float kRadius = 0.002F, kPitch = 0.006F;
    static constexpr float kSpeed = 0.6F;  ///< Five times the gap in a step.

    void start(const PhysicsSettings& physics, const std::vector<BodyDef>& bodies) {
        world = std::make_unique<World>(def());
        world->reset(physics, bodies);
    }

    /// A file of grains along X, with its leader first and at the origin.
    static std::vector<BodyDef> fileOf(const ShapeDef& grain, int count, Vec3 shift = Vec3(0)) {
        std::vector<BodyDef> grains(count, {.shape = grain, .velocity = {kSpeed, 0, 0}});
        for (int i = 0; i < count; ++i) {
            grains[i].position = toFloat3(shift - Vec3{kPitch * static_cast<float>(i), 0, 0});
        }
        return grains;
    }

    /// Fails if one of the first `count` bodies ever gets into the one before it.
    void expectFileKept(u32 count) {
        for (int step = 0; step < 12; ++step) {
            world->step();
            const std::vector<BodyState> bodies = world->readBodies();
            for (u32 i = 1; i < count; ++i) {
                ASSERT_GT(bodies[i - 1].position.x - bodies[i].position.x, 1.5F * kRadius) << step << " " << i;
            }
        }
    }

    std::unique_ptr<World> world;
};
SCREE_INSTANTIATE_FOR_BACKENDS(Convoy);

TEST_P(Convoy, HasNoPairsWhileNothingCanStopIt) {
    u32 pairs = 0;
    for (const ShapeDef& grain : {ShapeDef::sphere(kRadius), cube(kRadius), makeCylinder(kRadius, kRadius)}) {
        std::vector<BodyDef> bodies = onGround({});
        for (u32 file = 0; file < 8; ++file) {
            std::ranges::copy(fileOf(grain, 20, bitsOf(file) * Vec3{0.2F, kPitch, kPitch} + Vec3(0, 3, 0)),
                              std::back_inserter(bodies));
        }
        start({}, bodies);
        world->onStep([&](const StepRecord& record) { pairs += record.counts.pairs + record.counts.refined; });
        world->step(5);
        EXPECT_EQ(pairs, 0);
    }
}

TEST_P(Convoy, PilesUpInOrderAtAWall) {
    std::vector<BodyDef> bodies = fileOf(ShapeDef::sphere(kRadius), 40);
    bodies.push_back({boxOf({0.001F, 1, 1}), Motion::Static, {0.025F, 0, 0}});
    start(kWeightless, bodies);
    expectFileKept(40);
    EXPECT_LT(world->readBodies().front().position.x, 0.025F);
}

TEST_P(Convoy, DoesNotDriveItsLeadersThroughAThinWallAtAnySpeed) {
    for (const float speed : {2.0F, 5.0F, 20.0F}) {
        std::vector<BodyDef> bodies = fileOf(ShapeDef::sphere(kRadius), 40);
        for (BodyDef& grain : bodies) {
            grain.velocity.x = speed;
        }
        bodies.push_back({boxOf({0.001F, 1, 1}), Motion::Static, {0.025F, 0, 0}});
        start(kWeightless, bodies);
        for (int step = 0; step < 8; ++step) {
            world->step();
            const std::vector<BodyState> states = world->readBodies();
            ASSERT_LT(states.front().position.x, 0.024F - 0.5F * kRadius) << speed << " " << step;
            for (u32 i = 1; i < 40; ++i) {
                ASSERT_GT(states[i - 1].position.x - states[i].position.x, kRadius) << speed << " " << step << " " << i;
            }
        }
    }
}

TEST_P(Convoy, PilesUpInOrderBehindALeaderThatIsHeldBack) {
    for (const bool isTied : {true, false}) {
        std::vector<BodyDef> bodies = fileOf(ShapeDef::sphere(kRadius), 6);
        bodies.front().linearDamping = isTied ? 0 : 30;
        start(kWeightless, bodies);
        if (isTied) {
            world->addJoints(
                std::array{JointDef{.bodyA = world->readBodies().front().id, .limits = joints::distance(0, 0.025F)}});
        }
        expectFileKept(6);
        EXPECT_LT(world->readBodies().front().position.x, isTied ? 0.026F : 0.1F);
    }
}

TEST_P(Convoy, AFasterFollowerSharesItsMomentum) {
    std::vector<BodyDef> bodies = fileOf(ShapeDef::sphere(kRadius), 4);
    bodies.back().velocity.x = 1.4F * kSpeed;
    start(kWeightless, bodies);
    expectFileKept(4);
    EXPECT_GT(world->readBodies().front().velocity.x, 1.09F * kSpeed);
}

}  // namespace
}  // namespace scree::test
