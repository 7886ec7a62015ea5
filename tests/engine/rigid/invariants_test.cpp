#include "tests/support/errors.h"
#include "tests/support/open_world.h"

namespace scree::test {
namespace {

/// Three boxes in a column, the upper two jointed, with arrays that the test can damage.
class Invariants : public testing::Test {
protected:
    Invariants() {
        const std::vector<JointDef> joints{
            {.bodyA = BodyId{2, 0}, .bodyB = BodyId{3, 0}, .limits = joints::distance(0, 2), .collide = true}};
        world.store.addJoints(joints);
        world.step(5);
        world.rigid.checkInvariants();
    }

    void expectReported(const char* what) {
        EXPECT_THAT([&] { world.rigid.checkInvariants(); }, failsWith<Error>("inconsistent", what));
    }

    Joint& joint() { return *const_cast<Joint*>(world.store.joints().batch()->view(0).byEntry); }

    OpenWorld world{onGround({{.position = {0, 0.5F, 0}}, {.position = {0, 1.5F, 0}}, {.position = {0, 2.5F, 0}}}),
                    BackendChoice::Cpu,
                    {}};
};

TEST_F(Invariants, FindAWrongId) {
    world.bodies().id[2].generation = 9;
    expectReported("different ids");
}

TEST_F(Invariants, FindPairsOutOfOrder) {
    std::swap(world.pairs().key[0], world.pairs().key[1]);
    expectReported("out of order");
}

TEST_F(Invariants, FindASharedColour) {
    for (u32 i = 0; i < 3; ++i) {
        world.pairs().contact.records[i].place = {};
    }
    expectReported("share a colour");
}

TEST_F(Invariants, FindAnIslandThatIsHalfAsleep) {
    world.bodies().sleepTimer[1].hold = 0;
    expectReported("another island");
}

TEST_F(Invariants, AWrongTurnIsFoundAndFailsTheStepWithoutATrace) {
    const BodyStates before = world.store.bodies().readStates();
    joint().a.turn = 5;
    expectReported("turn would never come");
    EXPECT_THAT([&] { world.step(); }, failsWith<Error>("turn in the solver never came"));
    EXPECT_EQ(world.queue.stepsTaken(), 5);
    EXPECT_EQ(world.store.bodies().readStates().stateAt(3, {}).velocity, before.stateAt(3, {}).velocity);
    joint().a.turn = 0;
    world.step();
    EXPECT_EQ(world.queue.stepsTaken(), 6);
}

}  // namespace
}  // namespace scree::test
