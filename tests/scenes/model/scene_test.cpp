#include "scree/scene.h"

#include "tests/support/errors.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

TEST(SceneJoints, EachTypeIsRecognisedAndGivesTheSameLimitsBack) {
    const std::vector<std::pair<JointType, std::vector<JointLimit>>> cases{
        {JointType::General, {}},
        {JointType::General, {{true, kAxisX, -1, 1}}},
        {JointType::Fixed, joints::fixed()},
        {JointType::Ball, joints::ball()},
        {JointType::Ball, {{}, {true, kAxisY, -1, 1}}},
        {JointType::Hinge, joints::hinge(-1, 1)},
        {JointType::Slider, joints::slider()},
        {JointType::Distance, joints::distance(1, 2)},
        {JointType::ConeTwist, joints::coneTwist(0.5F, 0.25F)}};
    for (const auto& [type, limits] : cases) {
        const JointDef def{.bodyB = BodyId{0, 0}, .limits = limits, .drives = {joints::motor(2, 30), {.stiffness = 4}}};
        const SceneJoint joint = toSceneJoint(def);
        EXPECT_EQ(joint.type, type);
        EXPECT_EQ(joint.motor, type == JointType::Hinge ? std::optional(JointMotor{2, 30}) : std::nullopt);
        EXPECT_EQ(toJointDef(joint), def);
    }
}

TEST(SceneDocument, AnEditOfASavedMomentIsNeverIgnored) {
    World world({.backend = BackendChoice::Cpu});
    world.reset({}, onGround({{.position = {0, 3, 0}}}));
    world.step(2);
    Scene scene = captureScene(world.snapshot());
    scene.bodies.back().position.x = 7;
    EXPECT_THAT([&] { resetWorld(world, scene); }, failsWith("detachSnapshot"));
    detachSnapshot(scene);
    resetWorld(world, scene);
    EXPECT_EQ(world.readBodies().back().position.x, 7);
    EXPECT_EQ(world.stepsTaken(), 0);
}

TEST(SceneDocument, ItsBodiesAreInIdOrderAndItsJointsFollowThem) {
    World world({.backend = BackendChoice::Cpu});
    const std::vector<BodyDef> bodies{{.name = "a"}, {.name = "b"}, {.name = "c"}, {.name = "d"}};
    const std::vector<BodyId> ids = world.reset({}, bodies, std::vector<JointDef>{{BodyId{3, 0}, BodyId{1, 0}}});
    world.removeBodies({ids.data(), 1});
    const Scene scene = captureScene(world.snapshot());
    EXPECT_EQ(scene.bodies, std::vector(bodies.begin() + 1, bodies.end()));
    EXPECT_EQ(scene.joints.at(0).base.bodyA, (BodyId{2, 0}));
    EXPECT_EQ(scene.joints.at(0).base.bodyB, (BodyId{0, 0}));
}

}  // namespace
}  // namespace scree::test
