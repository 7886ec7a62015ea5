// How a world keeps its couplings.

#include "rigid/store/joints/free_axis.h"
#include "tests/support/errors.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Balls in a row, each on a joint of its own to the world: three hinges, a slider and a ball joint.
struct GearTrain {
    std::vector<BodyDef> bodies;
    std::vector<JointDef> joints;

    GearTrain() {
        for (const auto& limits :
             {joints::hinge(), joints::hinge(), joints::hinge(), joints::slider(), joints::ball()}) {
            const auto place = static_cast<std::uint32_t>(bodies.size());
            bodies.push_back({.shape = ShapeDef::sphere(0.5F), .position = {2.0F * static_cast<float>(place), 0, 0}});
            joints.push_back({.bodyB = BodyId{place, 0}, .frameA = bodies.back().pose(), .limits = limits});
        }
    }
};

const std::vector<CouplingDef> kGears{{{0}, {1}, -2}, {{1}, {2}, 3}, {{2}, {3}, 0.5F, 0.25F}};

TEST(FreeAxis, IsTheOneAxisThatIsNotLocked) {
    const auto axisOf = [](std::vector<JointLimit> limits) { return freeAxisOf({.limits = std::move(limits)}); };
    EXPECT_EQ(axisOf(joints::hinge()), (FreeAxis{true, 0}));
    EXPECT_EQ(axisOf(joints::hinge(0, 1)), (FreeAxis{true, 0}));
    EXPECT_EQ(axisOf(joints::slider(-1, 0)), (FreeAxis{false, 0}));
    EXPECT_EQ(axisOf({{}, {true, kAxisX}, {true, kAxisY}}), (FreeAxis{true, 2}));
    EXPECT_EQ(axisOf({{false, kAxisX | kAxisZ}, {.angular = true}, {false, kAxisY, 0, 0, 100}}), (FreeAxis{false, 1}));
    for (const auto& limits :
         {joints::fixed(), joints::ball(), joints::distance(0, 1), joints::coneTwist(1, 1), joints::hinge(0, 0)}) {
        EXPECT_EQ(axisOf(limits), std::nullopt);
    }
}

SCREE_ON_EACH_BACKEND(CouplingEdits);

TEST_P(CouplingEdits, AreAddedListedAndRemoved) {
    const GearTrain train;
    World world(def());
    world.reset(kWeightless, train.bodies, train.joints);
    world.addCouplings(kGears);
    EXPECT_EQ(world.couplings(), kGears);
    world.removeCouplings(std::vector<CouplingDef>{{{2}, {1}}});
    EXPECT_THAT(world.couplings(), ElementsAre(kGears[0], kGears[2]));
    EXPECT_THAT([&] { world.removeCouplings(kGears); }, failsWith("joints 1 and 2 are not coupled"));
    EXPECT_EQ(world.couplings().size(), 2);
    world.reset(kWeightless, train.bodies, train.joints);
    EXPECT_THAT(world.couplings(), IsEmpty());
}

TEST_P(CouplingEdits, GoWithTheirJointsAndStayThroughOtherEdits) {
    const GearTrain train;
    World world(def());
    const std::vector<BodyId> ids = world.reset(kWeightless, train.bodies, train.joints, kGears);
    world.step(2);
    world.changeBodies({&ids[1], 1}, {&train.bodies[1], 1});
    world.removeBodies({&ids[4], 1});
    EXPECT_EQ(world.couplings(), kGears);
    world.removeJoints(std::vector<JointId>{{0}});
    EXPECT_THAT(world.couplings(), ElementsAre(kGears[1], kGears[2]));
    world.removeBodies({&ids[3], 1});
    EXPECT_THAT(world.couplings(), ElementsAre(kGears[1]));
    world.step(2);
    world.checkInvariants();
}

TEST_P(CouplingEdits, InABatchNameItsJointsByPlace) {
    GearTrain train;
    World world(def());
    world.reset(kWeightless, train.bodies, train.joints);
    world.addBodies(train.bodies, train.joints, std::span(kGears).first(1));
    EXPECT_THAT(world.couplings(), ElementsAre(CouplingDef{{5}, {6}, -2}));
    train.joints.resize(3);
    EXPECT_THAT([&] { world.addBodies(train.bodies, train.joints, kGears); }, failsWith("coupling 2", "no joint 3"));
    EXPECT_THAT([&] { world.addBodies(train.bodies, {}, kGears); }, failsWith("coupling 0", "no joint 0"));
    EXPECT_EQ(world.bodyCount(), 10);
    EXPECT_EQ(world.jointCount(), 10);
}

TEST_P(CouplingEdits, ABadOneIsNamedAndChangesNothing) {
    GearTrain train;
    train.joints.push_back({.bodyB = BodyId{4, 0}, .limits = {{false, kAxisX | kAxisZ}, {true, kAxisY | kAxisZ}}});
    train.joints.push_back({.bodyB = BodyId{4, 0}, .limits = joints::fixed()});
    World world(def());
    world.reset(kWeightless, train.bodies, train.joints);
    const auto adding = [&](CouplingDef bad) { return [&, bad] { world.addCouplings(std::vector{kGears[0], bad}); }; };
    EXPECT_THAT(adding({{2}, {2}}), failsWith("coupling 1", "two different joints"));
    EXPECT_THAT(adding({{2}, {9}}), failsWith("coupling 1", "no joint 9"));
    EXPECT_THAT(adding({{1}, {0}}), failsWith("coupling 1", "coupled already"));
    EXPECT_THAT(adding({{4}, {2}}), failsWith("\"joint_a\" is joint 4", "a hinge or a slider", "3 of its axes"));
    EXPECT_THAT(adding({{2}, {5}}), failsWith("\"joint_b\" is joint 5", "wheel"));
    EXPECT_THAT(adding({{2}, {6}}), failsWith("all its axes are locked"));
    EXPECT_THAT(adding({{2}, {3}, NAN}), failsWith("\"ratio\""));
    EXPECT_THAT(adding({{2}, {3}, 1, kUnlimited}), failsWith("\"offset\""));
    EXPECT_THAT(world.couplings(), IsEmpty());
    EXPECT_THAT([&] { world.reset({}, train.bodies, {}, kGears); }, failsWith("coupling 0"));
    EXPECT_EQ(world.jointCount(), 7);
}

TEST_P(CouplingEdits, LastThroughSnapshotsAndCheckpoints) {
    GearTrain train;
    train.joints[0].drives = {joints::motor(3, 100)};
    World world(def());
    world.reset(kWeightless, train.bodies, train.joints, kGears);
    world.step(5);
    Snapshot snapshot = world.snapshot();
    const auto checkpoint = world.checkpoint();
    world.step(5);
    const std::string hash = world.hash();

    world.removeCouplings(kGears);
    world.rewind(*checkpoint);
    World other(def());
    other.restore(snapshot);
    for (World* resumed : {&world, &other}) {
        EXPECT_EQ(resumed->couplings(), kGears);
        EXPECT_EQ(resumed->lastCheckpoint().couplings, kGears);
        resumed->step(5);
        EXPECT_EQ(resumed->hash(), hash);
    }
    snapshot.couplings[1].jointB = {77};
    EXPECT_THAT([&] { other.restore(snapshot); }, failsWith("coupling 1", "no joint 77"));
}

TEST_P(CouplingEdits, ARescueLeavesOutThoseOfAnInvalidBody) {
    const GearTrain train;
    World world(def());
    world.injectNonFinite(world.reset(kWeightless, train.bodies, train.joints, kGears)[0]);
    world.refreshCheckpoint();
    EXPECT_THAT(world.lastCheckpoint().couplings, ElementsAre(kGears[1], kGears[2]));
}

}  // namespace
}  // namespace scree::test
