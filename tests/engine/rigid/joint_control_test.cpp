// Joints under a program's control: new targets and limits, readings, events, and what an edit wakes.

#include <numbers>

#include "scree/worker.h"
#include "tests/support/errors.h"
#include "tests/support/eventually.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

class JointControl : public OnEachBackend {
protected:
    static constexpr JointDrive kServo{.stiffness = 400, .damping = 40, .byAcceleration = true};

    /// Adds a ball of 2 kg, whose joint to the world is at its centre.
    JointDef& mount(std::vector<JointLimit> limits, std::vector<JointDrive> drives = {}) {
        const Float3 place{3 * static_cast<float>(bodies.size()), 5, 0};
        bodies.push_back({.shape = ShapeDef::sphere(0.5F), .position = place, .mass = 2});
        defs.push_back({.bodyB = BodyId{static_cast<std::uint32_t>(bodies.size() - 1)},
                        .frameA = {place, {}},
                        .limits = std::move(limits),
                        .drives = std::move(drives)});
        return defs.back();
    }

    /// Adds a ball that hangs a metre below the last one.
    JointDef& hangBelow(std::vector<JointLimit> limits) {
        const auto above = static_cast<std::uint32_t>(bodies.size() - 1);
        BodyDef body = bodies.back();
        body.position.y -= 1;
        body.motion = Motion::Dynamic;
        bodies.push_back(body);
        defs.push_back({BodyId{above}, BodyId{above + 1}, {}, {{0, 1, 0}, {}}, std::move(limits)});
        return defs.back();
    }

    /// Adds the ground, and three boxes on it far from the joints.
    void addFarStack() {
        bodies.push_back(groundPlane());
        for (const float height : {0.5F, 1.5F, 2.5F}) {
            bodies.push_back({.shape = cube(0.5F), .position = {-50, height, 0}});
        }
    }

    void start(const PhysicsSettings& physics = kAwake, const std::vector<CouplingDef>& couplings = {}) {
        world = std::make_unique<World>(def());
        world->onStep([this](const StepRecord& record) { awake = record.counts.awake; });
        ids = world->reset(physics, bodies, defs, couplings);
    }

    void startAsleep(const std::vector<CouplingDef>& couplings = {}) {
        start({}, couplings);
        settle();
    }

    void settle() {
        world->step(180);
        ASSERT_EQ(awake, 0);
    }

    std::uint32_t awakeInNextStep() {
        world->step();
        return awake;
    }

    JointReading read(std::uint32_t serial) { return world->readJoints(std::vector{JointId{serial}}).front(); }
    void set(const JointDriveChange& change) { world->setJointDrives({&change, 1}); }
    void set(const JointLimitChange& change) { world->setJointLimits({&change, 1}); }
    float heightOf(std::size_t body) { return world->readBodies({&ids[body], 1}).front().position.y; }

    /// Steps the world, and one that is restored from its snapshot.
    void expectSameAsRestored(std::uint64_t steps) {
        World restored(def());
        restored.restore(world->snapshot());
        EXPECT_EQ(restored.readJoints(), world->readJoints());
        restored.step(steps);
        world->step(steps);
        EXPECT_EQ(restored.hash(), world->hash());
        EXPECT_EQ(restored.readJoints(), world->readJoints());
        world->checkInvariants();
    }

    std::vector<BodyDef> bodies;
    std::vector<JointDef> defs;
    std::unique_ptr<World> world;
    std::vector<BodyId> ids;
    std::uint32_t awake = 0;
};
SCREE_INSTANTIATE_FOR_BACKENDS(JointControl);

TEST_P(JointControl, AServoFollowsItsTargetThroughWholeTurns) {
    mount(joints::hinge(), {kServo});
    start();
    for (int step = 1; step <= 120; ++step) {
        set({.joint = {0}, .position = static_cast<float>(step) / 6, .velocity = 10});
        world->step();
    }
    EXPECT_NEAR(read(0).angle, 20, 0.15F);
    EXPECT_NEAR(read(0).angularSpeed, 10, 0.2F);
    set({.joint = {0}, .velocity = 0});
    world->step(90);
    EXPECT_NEAR(read(0).angle, 20, 1e-3F);
    const JointDef described = world->describeJoints().front();
    EXPECT_EQ(described.turns, 3);
    EXPECT_EQ(described.drives[0].position, 20);
    EXPECT_EQ(described.drives[0].stiffness, kServo.stiffness);
}

TEST_P(JointControl, AMotorPushesWithItsNewForce) {
    mount(joints::slider(), {joints::motor(0, 1, false)});
    start(kWeightless);
    set({.joint = {0}, .velocity = 100, .maxForce = 6});
    world->step(60);
    const JointReading reading = read(0);
    EXPECT_NEAR(reading.linearSpeed, 3, 0.01F);
    EXPECT_NEAR(reading.travel, 1.5F, 0.01F);
    EXPECT_NEAR(reading.distance, 1.5F, 0.01F);
    EXPECT_NEAR(reading.force.x, 6, 0.01F);
}

TEST_P(JointControl, ARangeCanBeGivenMovedLockedAndTakenAway) {
    mount(joints::hinge(), {joints::motor(4, 1)});
    start();
    const auto angleWithin = [&](float min, float max) {
        set({.joint = {0}, .limit = joints::kRange, .min = min, .max = max});
        world->step(60);
        return read(0).angle;
    };
    EXPECT_NEAR(angleWithin(-1, 0.5F), 0.5F, 0.005F);
    EXPECT_NEAR(angleWithin(-1, 1), 1, 0.005F);
    EXPECT_NEAR(angleWithin(0, 0), 0, 0.005F);
    EXPECT_GT(angleWithin(-kUnlimited, kUnlimited), 2);
}

TEST_P(JointControl, EachKindOfChangeGoesOnAsARestoredWorldDoes) {
    mount(joints::hinge(-1, 1), {kServo});
    hangBelow(joints::hinge(-2, 2));
    hangBelow(joints::distance(0, 0.1F));
    mount(joints::ball());
    hangBelow(joints::hinge());
    bodies.back().velocity = {0, 0, 2};
    start({});
    world->step(10);
    for (const JointDriveChange& change : std::vector<JointDriveChange>{
             {.position = 0.7F}, {.velocity = 2}, {.stiffness = 1e6F}, {.velocity = 0, .maxForce = 3}}) {
        set(change);
        expectSameAsRestored(8);
    }
    for (const JointLimitChange& change : std::vector<JointLimitChange>{{{1}, joints::kRange, 0.2F, 6},
                                                                        {{2}, 0, {}, 0.001F},
                                                                        {{1}, joints::kRange, {}, {}, 50},
                                                                        {{4}, joints::kRange, -0.1F, 0.1F},
                                                                        {{4}, joints::kRange, {}, {}, 20},
                                                                        {{4}, joints::kRange, 0, 0, kUnlimited},
                                                                        {{3}, 0, {}, 0.2F}}) {
        set(change);
        expectSameAsRestored(8);
    }
}

TEST_P(JointControl, NewValuesNeedNoMemoryAndNoNewPlan) {
    for (int i = 0; i < 200; ++i) {
        mount(joints::hinge(-1, 1), {kServo});
    }
    start();
    // A new plan would first deliver the last step's mirror frame.
    std::uint64_t mirrored = 0;
    world->onMirror([&](const MirrorFrame& frame) { mirrored = frame.step; });
    world->setSwitches({.mirror = true});
    world->step(2);
    world->enqueueStep();
    const std::size_t peak = world->memory().peakBytes;
    std::vector<JointDriveChange> drives;
    std::vector<JointLimitChange> limits;
    for (std::uint32_t i = 0; i < defs.size(); ++i) {
        drives.push_back({.joint = {i}, .position = 0.004F * static_cast<float>(i)});
        limits.push_back({.joint = {i}, .limit = joints::kRange, .max = 0.5F});
    }
    world->setJointDrives(drives);
    world->setJointLimits(limits);
    EXPECT_EQ(world->memory().peakBytes, peak);
    EXPECT_EQ(mirrored, 2);
    world->step(60);
    for (const JointReading& reading : world->readJoints()) {
        EXPECT_NEAR(reading.angle, std::min(*drives[reading.id.serial].position, 0.5F), 0.005F);
    }
}

TEST_P(JointControl, ARewindBringsBackTheTargetsOfItsMoment) {
    mount(joints::hinge(), {kServo});
    start();
    const std::shared_ptr<const Checkpoint> before = world->checkpoint();
    set({.position = 1});
    const std::shared_ptr<const Checkpoint> after = world->checkpoint();
    world->step(20);
    const std::string hash = world->hash();
    world->rewind(*before);
    EXPECT_EQ(world->describeJoints()[0].drives[0].position, 0);
    world->rewind(*after);
    EXPECT_EQ(world->describeJoints()[0].drives[0].position, 1);
    world->step(20);
    EXPECT_EQ(world->hash(), hash);
}

TEST_P(JointControl, ABadChangeChangesNothing) {
    mount(joints::hinge(-1, 1), {kServo});
    mount(joints::hinge());
    start(kAwake, {{{0}, {1}}});
    const std::vector<JointDef> before = world->describeJoints();
    const auto drives = [&](JointDriveChange bad) {
        return [this, bad] { world->setJointDrives(std::vector<JointDriveChange>{{.position = 1}, bad}); };
    };
    const auto limits = [&](JointLimitChange bad) {
        return [this, bad] { world->setJointLimits(std::vector<JointLimitChange>{{{0}, joints::kRange, -2}, bad}); };
    };
    EXPECT_THAT(drives({.joint = {2}}), failsWith("change 1", "there is no joint 2"));
    EXPECT_THAT(drives({.joint = {1}}), failsWith("change 1", "joint 1 has no drive 0"));
    EXPECT_THAT(drives({.maxForce = -1}), failsWith("change 1", "max_force"));
    EXPECT_THAT(drives({.position = std::nanf("")}), failsWith("change 1", "position"));
    EXPECT_THAT(limits({.limit = 3}), failsWith("change 1", "joint 0 has no limit 3"));
    EXPECT_THAT(limits({{0}, joints::kRange, 2}), failsWith("change 1", "max"));
    EXPECT_THAT(limits({{1}, joints::kRange, 0, 0}), failsWith("coupling 0", "all its axes are locked"));
    EXPECT_THAT([&] { read(2); }, failsWith("there is no joint 2"));
    EXPECT_EQ(world->describeJoints(), before);
}

TEST_P(JointControl, ReadingsAreRightBeforeTheFirstStep) {
    mount(joints::hinge()).turns = -2;
    bodies.back().rotation = turned(90, {1, 0, 0});
    bodies.back().angularVelocity = {3, 0, 0};
    mount({{false, kAxisX | kAxisZ}, {.angular = true}});
    bodies.back().position.y += 0.25F;
    bodies.back().velocity = {0, -2, 0};
    mount(joints::ball()).broken = true;
    start();
    const std::vector<JointReading> readings = world->readJoints(std::vector<JointId>{{2}, {1}, {0}});
    EXPECT_TRUE(readings[0].broken);
    EXPECT_EQ(readings[1], (JointReading{.id = {1}, .travel = 0.25F, .linearSpeed = -2, .distance = 0.25F}));
    EXPECT_NEAR(readings[2].angle, -3.5F * std::numbers::pi, 1e-4F);
    EXPECT_NEAR(readings[2].angularSpeed, 3, 1e-4F);
    EXPECT_TRUE(World(def()).readJoints().empty());
}

TEST_P(JointControl, ASleepingJointStillReadsItsLoad) {
    JointDef& weld = mount(joints::fixed());
    weld.frameA.position.x -= 1;
    weld.frameB.position.x -= 1;
    mount(joints::ball());
    startAsleep();
    for (const JointReading& reading : world->readJoints()) {
        EXPECT_NEAR(reading.force.y, 2 * kG, 0.02F);
        EXPECT_NEAR(reading.torque.z, reading.id.serial == 0 ? 2 * kG : 0, 0.02F);
    }
    expectSameAsRestored(2);
}

TEST_P(JointControl, EachBreakGivesOneEventWithItsLoad) {
    mount(joints::fixed()).breakForce = 100;
    mount(joints::fixed()).breakForce = 10;
    mount(joints::ball()).breakForce = 10;
    mount(joints::ball()).broken = true;
    mount(joints::hinge(), {joints::motor(0, 50)}).breakTorque = 5;
    start();
    world->step(5);
    set({.joint = {4}, .velocity = 1000});
    world->step(5);
    const std::vector<JointEvent> events = world->takeJointEvents();
    ASSERT_EQ(events.size(), 3);
    for (const std::uint32_t i : {0U, 1U}) {
        EXPECT_EQ(events[i].step, 1);
        EXPECT_EQ(events[i].joint.serial, i + 1);
        EXPECT_GT(events[i].force.y, 10);
        EXPECT_LT(events[i].force.y, 2 * kG + 0.1F);
    }
    EXPECT_EQ(events[2].step, 6);
    EXPECT_EQ(events[2].joint.serial, 4);
    EXPECT_NEAR(events[2].torque.x, 50, 0.1F);
    EXPECT_TRUE(read(4).broken);
    EXPECT_EQ(read(4).torque, Float3{});
    world->removeJoints(std::vector{JointId{0}});
    world->step(5);
    EXPECT_TRUE(world->takeJointEvents().empty());
}

TEST_P(JointControl, EventsOutliveQueuedAndRepeatedSteps) {
    // The balls fall, and snap their ropes one after another, while a heap lands and outgrows its lists.
    for (int i = 0; i < 40; ++i) {
        mount(joints::distance(0, 0.02F * static_cast<float>((40 - i) * (40 - i)) / 8)).breakForce = 1;
        bodies.back().position.z = defs.back().frameA.position.z = 50;
    }
    const Scene heap = smallHeap();
    bodies.insert(bodies.end(), heap.bodies.begin(), heap.bodies.end());
    const auto eventsOf = [&](World& stepped) {
        stepped.reset(kAwake, bodies, defs);
        for (int step = 0; step < 70; ++step) {
            stepped.enqueueStep();
        }
        stepped.awaitSteps();
        return stepped.takeJointEvents();
    };
    World roomy({.backend = BackendChoice::Cpu});
    WorldDef small = def();
    small.bufferScale = 0.01F;
    World cramped(small);
    const std::vector<JointEvent> events = eventsOf(cramped);
    EXPECT_GT(cramped.memory().growths, 0);
    EXPECT_EQ(events.size(), 40);
    EXPECT_EQ(events, eventsOf(roomy));
    EXPECT_TRUE(std::ranges::is_sorted(events, {}, [](const JointEvent& e) { return std::pair(e.step, e.joint); }));
}

TEST_P(JointControl, AWorkerHandsOnItsEvents) {
    mount(joints::ball()).breakForce = 1;
    PhysicsWorker worker(def(), {.paused = true});
    worker.post([this](World& its) { its.reset(kAwake, bodies, defs); });
    worker.advance(2);
    ASSERT_TRUE(eventually([&] { return worker.status().step == 2; }));
    EXPECT_EQ(worker.takeJointEvents().size(), 1);
}

TEST_P(JointControl, ANewTargetWakesOnlyItsMechanismAndAnOldOneNothing) {
    mount(joints::hinge(-1, 1), {kServo});
    mount(joints::hinge(), {kServo});
    addFarStack();
    startAsleep();
    set({.joint = {0}, .position = 0});
    EXPECT_EQ(awakeInNextStep(), 0);
    set({.joint = {0}, .position = 0.5F});
    EXPECT_EQ(awakeInNextStep(), 1);
    settle();
    EXPECT_NEAR(read(0).angle, 0.5F, 0.005F);
    set({.joint = {1}, .limit = joints::kRange, .min = 0.2F, .max = 1});
    EXPECT_EQ(awakeInNextStep(), 1);
    settle();
    EXPECT_NEAR(read(1).angle, 0.2F, 0.005F);
}

TEST_P(JointControl, WhatHungOnARemovedBodyOrJointFallsAndNothingElseWakes) {
    mount(joints::ball());
    hangBelow(joints::ball());
    mount(joints::ball());
    hangBelow(joints::ball());
    addFarStack();
    startAsleep();
    world->removeBodies({ids.data(), 1});
    EXPECT_EQ(awakeInNextStep(), 1);
    settle();
    EXPECT_LT(heightOf(1), 0.51F);
    world->removeJoints(std::vector{JointId{3}});
    EXPECT_EQ(awakeInNextStep(), 2);
    settle();
    EXPECT_LT(heightOf(3), 0.51F);
    EXPECT_NEAR(heightOf(2), 5, 0.001F);
}

TEST_P(JointControl, AChangedAnchorWakesWhatHangsOnIt) {
    bodies.push_back({.shape = ShapeDef::sphere(0.3F), .motion = Motion::Static, .position = {0, 5, 0}});
    hangBelow(joints::ball());
    mount(joints::ball());
    addFarStack();
    startAsleep();
    bodies[0].position.y += 0.01F;
    world->changeBodies({ids.data(), 1}, {bodies.data(), 1});
    EXPECT_EQ(awakeInNextStep(), 1);
    settle();
    EXPECT_NEAR(heightOf(1), 4.01F, 0.001F);
}

TEST_P(JointControl, NewJointsAndCouplingsWakeOnlyTheirBodies) {
    for (int i = 0; i < 3; ++i) {
        mount(joints::hinge());
    }
    addFarStack();
    startAsleep();
    const std::vector<CouplingDef> gears{{{0}, {1}}};
    world->addCouplings(gears);
    EXPECT_EQ(awakeInNextStep(), 2);
    settle();
    world->removeCouplings(gears);
    EXPECT_EQ(awakeInNextStep(), 2);
    settle();
    world->addJoints(std::vector<JointDef>{{.bodyB = ids[2], .frameA = defs[2].frameA, .limits = joints::fixed()}});
    EXPECT_EQ(awakeInNextStep(), 1);
}

TEST_P(JointControl, RemovingABodyWakesNeitherStrangersNorItsBrokenJointsOtherEnd) {
    mount(joints::ball());
    hangBelow(joints::ball()).breakForce = 1;
    addFarStack();
    bodies.push_back({.shape = cube(0.5F), .position = {50, 0.5F, 0}});
    startAsleep();
    world->removeBodies({&ids.back(), 1});
    EXPECT_EQ(awakeInNextStep(), 0);
    world->removeBodies({&ids[1], 1});
    EXPECT_EQ(awakeInNextStep(), 0);
    expectSameAsRestored(2);
}

}  // namespace
}  // namespace scree::test
