// Poses, velocities, impulses, sleep and locked axes, set without remaking a body.

#include "tests/support/caller.h"
#include "tests/support/errors.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

class MotionEdits : public OnEachBackend {
protected:
    void SetUp() override {
        OnEachBackend::SetUp();
        if (!IsSkipped()) {
            world = std::make_unique<World>(def());
            world->onStep([this](const StepRecord& record) { last = record; });
        }
    }

    BodyState stateOf(BodyId id) const { return world->readBodies({&id, 1})[0]; }

    std::unique_ptr<World> world;
    StepRecord last;
};

SCREE_INSTANTIATE_FOR_BACKENDS(MotionEdits);

TEST_P(MotionEdits, AnImpulseAtAPointGivesItsMomentumAndItsMoment) {
    Random random(1);
    for (const ShapeDef& shape : everyShape()) {
        const BodyDef body{shape, Motion::Dynamic, random.inCube(5), random.rotation()};
        const BodyId id = world->reset(kWeightless, {&body, 1})[0];
        const Impulse impulse{random.inCube(50), random.inCube(5), random.inCube(10)};
        world->applyImpulses(std::vector{id, id}, std::vector{impulse, impulse});
        const MassProperties mass = massOf(body);
        const glm::quat frame = quat(body.rotation) * quat(mass.inertiaRotation);
        const Vec3 arm = vec(*impulse.point) - vec(body.position) - quat(body.rotation) * vec(mass.centreOfMass);
        const Vec3 moment = frame * (vec(mass.inertia) * (glm::inverse(frame) * vec(stateOf(id).angularVelocity)));
        EXPECT_LT(length(vec(stateOf(id).velocity) * mass.mass - 2.0F * vec(impulse.linear)), 1e-3);
        EXPECT_LT(length(moment - 2.0F * (cross(arm, vec(impulse.linear)) + vec(impulse.angular))), 0.02);
    }
}

TEST_P(MotionEdits, AnEditWakesOnlyWhatItReaches) {
    std::vector<BodyDef> bodies{
        groundPlane(), {.motion = Motion::Static, .position = {-5, 0.5F, 0}}, {.position = {-5, 1.5F, 0}}};
    for (int i = 0; i < 100; ++i) {
        bodies.push_back({.position = {2 * static_cast<float>(i), 0.5F, 0}});
    }
    const auto ids = world->reset(
        {}, bodies,
        std::vector<JointDef>{{.bodyA = BodyId{10, 0}, .bodyB = BodyId{11, 0}, .limits = joints::distance(0, 3)}});
    const auto awakeAfter = [&](const std::function<void()>& edit) {
        world->step(150);
        EXPECT_EQ(last.counts.awake, 0);
        edit();
        world->step(2);
        world->checkInvariants();
        return last.counts.awake;
    };
    EXPECT_EQ(awakeAfter([&] { world->applyImpulse(ids[20], {{0, 2000, 0}}); }), 1);
    EXPECT_EQ(awakeAfter([&] { world->setVelocity(ids[21], {{0, 2, 0}}); }), 1);
    EXPECT_EQ(awakeAfter([&] { world->wake({&ids[10], 1}); }), 2);
    EXPECT_EQ(awakeAfter([&] { world->setPose(ids[22], {{0, 2, 9}, {}}); }), 1);
    EXPECT_EQ(awakeAfter([&] { world->setPose(ids[1], {{-9, 0.5F, 0}, {}}); }), 1) << "The box on it falls.";
    EXPECT_EQ(awakeAfter([&] { world->changeBodies({&ids[30], 1}, {&bodies[30], 1}); }), 1);
    EXPECT_NEAR(stateOf(ids[2]).position.y, 0.5, 0.01);
    EXPECT_NEAR(stateOf(ids[22]).position.z, 9, 0.01);
}

TEST_P(MotionEdits, StepsOfAWorldAtRestCountAndChangeNothing) {
    const Scene scene = smallHeap();
    World stepped(def());
    stepped.setProfiling(true);  // So that it skips no step.
    for (World* each : {world.get(), &stepped}) {
        const auto ids =
            each->reset({}, onGround({{.position = {0, 0.5F, 0}}, {.position = {0.2F, 1.5F, 0}, .events = true}}));
        each->step(301);
        each->applyImpulse(ids[1], {{3000, 4000, 0}});
        each->step(300);
        each->addBodies(scene.bodies);
        each->step(20);
    }
    EXPECT_EQ(last.step, 621);
    EXPECT_EQ(world->hash(), stepped.hash());
    EXPECT_EQ(world->takeEvents(), stepped.takeEvents());
}

TEST_P(MotionEdits, ABodyThatMayNotSleepKeepsOnlyItsIslandAwake) {
    world->reset({}, onGround({{.position = {0, 0.5F, 0}},
                               {.position = {0, 1.5F, 0}, .canSleep = false},
                               {.position = {4, 0.5F, 0}}}));
    world->step(300);
    EXPECT_EQ(last.counts.awake, 2);
}

TEST_P(MotionEdits, LockedAxesHoldInAHeapAndOnJoints) {
    Scene scene = menagerie();
    for (std::size_t i = 2; i < scene.bodies.size(); i += 3) {
        scene.bodies[i].lockedPosition = kAxisZ;
        scene.bodies[i].lockedRotation = kAxisX | kAxisY;
        scene.bodies[i].velocity = scene.bodies[i].angularVelocity = {1, 1, 1};
    }
    world->reset(scene.physics, scene.bodies, scene.jointDefs());
    world->step(200);
    const std::vector<BodyDef> now = world->describeBodies();
    float fall = 0;
    for (std::size_t i = 2; i < now.size(); i += 3) {
        const BodyDef& was = scene.bodies[i];
        const auto centreOf = [](const BodyDef& body) {
            return vec(body.position) + quat(body.rotation) * vec(massOf(body).centreOfMass);
        };
        EXPECT_NEAR(centreOf(now[i]).z, centreOf(was).z, 1e-4) << i;
        EXPECT_GT((quat(now[i].rotation) * glm::inverse(quat(was.rotation)) * kAlongZ).z, 0.99999F) << i;
        EXPECT_LT(length(vec(now[i].velocity)), 5) << i;
        fall += was.position.y - now[i].position.y;
    }
    EXPECT_GT(fall, 20);
}

TEST_P(MotionEdits, ALockedBodyBearsWhatLeansOnIt) {
    const auto ids = world->reset(
        {}, std::vector<BodyDef>{{.friction = 0, .mass = 1, .lockedPosition = kAxisY, .lockedRotation = kAllAxes},
                                 {.position = {0, 1, 0}, .friction = 0, .mass = 50}});
    world->applyImpulse(ids[0], {{0.1F, 5, 0}, Float3{0, 0.4F, 0.4F}});
    world->step(120);
    EXPECT_NEAR(stateOf(ids[0]).position.x, 0.2, 0.01);
    EXPECT_EQ(stateOf(ids[0]).position.y, 0);
    EXPECT_NEAR(stateOf(ids[1]).position.y, 1, 0.01);
}

TEST_P(MotionEdits, ArraysOnTheDeviceGiveTheSameAndBadValuesThereDoNothing) {
    const Scene scene = smallHeap();
    World fromHost(def());
    Random random(2);
    std::vector<BodyId> ids = world->reset(scene.physics, scene.bodies);
    fromHost.reset(scene.physics, scene.bodies);
    fromHost.restore(world->snapshot());
    ids.erase(ids.begin(), ids.end() - 4);
    std::vector<Pose> poses;
    std::vector<Velocities> velocities;
    std::vector<Impulse> impulses;
    for (const float height : {20.0F, 22.0F, 24.0F}) {
        poses.push_back({{0, height, 0}, random.rotation()});
        velocities.push_back({random.inCube(2), random.inCube(2)});
        impulses.push_back({random.inCube(500), Float3{0.3F, height, 0}});
    }
    const std::span<const BodyId> good = std::span(ids).first(3);
    fromHost.setPoses(good, poses);
    fromHost.setVelocities(good, velocities);
    fromHost.applyImpulses(good, impulses);
    poses.push_back({{NAN, 0, 0}, {}});
    velocities.push_back({{}, {0, INFINITY, 0}});
    impulses.push_back({{0, 0, NAN}});
    Caller caller(*world);
    const Buffer<Pose> devicePoses(caller.memory(), poses);
    const Buffer<Velocities> deviceVelocities(caller.memory(), velocities);
    const Buffer<Impulse> deviceImpulses(caller.memory(), impulses);
    world->enqueuePoses(ids, {devicePoses.data(), 4});
    world->enqueueVelocities(ids, {deviceVelocities.data(), 4});
    caller.waitFor(world->enqueueImpulses(ids, {deviceImpulses.data(), 4}));
    world->step(10);
    fromHost.step(10);
    EXPECT_EQ(world->hash(), fromHost.hash());
}

TEST_P(MotionEdits, BadEditsAreNamedAndChangeNothing) {
    const auto ids = world->reset({}, onGround({{.position = {0, 3, 0}}}));
    const std::string before = world->hash();
    EXPECT_FALSE(world->contains(BodyId{}));
    EXPECT_THAT([&] { world->setPose({}, {}); }, failsWith("there is no body"));
    EXPECT_THAT([&] { world->setPoses(ids, std::vector<Pose>(1)); }, failsWith("2 ids and 1"));
    EXPECT_THAT(
        [&] {
            world->setPoses(ids, std::vector<Pose>{{{1, 0, 0}, {}}, {{NAN, 0, 0}, {}}});
        },
        failsWith("pose 1", "position"));
    EXPECT_THAT([&] { world->setVelocity(ids[0], {}); }, failsWith("static"));
    EXPECT_THAT([&] { world->applyImpulse(ids[1], {{INFINITY, 0, 0}}); }, failsWith("impulse 0", "linear"));
    EXPECT_THAT([&] { world->setControl(ids[1], {}); }, failsWith("no character or vehicle"));
    EXPECT_EQ(world->hash(), before);
}

}  // namespace
}  // namespace scree::test
