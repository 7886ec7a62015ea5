#include <set>

#include "scenes/io/snapshot/snapshot_file.h"
#include "tests/support/errors.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

using enum EventType;
using testing::ElementsAre;
using testing::IsEmpty;

SCREE_ON_EACH_BACKEND(Events);

auto isEvent(EventType type, BodyId a, BodyId b) {
    return testing::AllOf(testing::Field(&ContactEvent::type, type), testing::Field(&ContactEvent::bodyA, a),
                          testing::Field(&ContactEvent::bodyB, b));
}

std::vector<ContactEvent> eventsAfter(World& world, std::uint64_t steps) {
    world.step(steps);
    return world.takeEvents();
}

Scene askingMenagerie() {
    Scene scene = menagerie();
    scene.bodies.push_back({.shape = cube(1.5F), .motion = Motion::Static, .position = {0, 2, 0}, .trigger = true});
    for (std::size_t i = 0; i < scene.bodies.size(); i += 2) {
        scene.bodies[i].events = true;
    }
    return scene;
}

TEST_P(Events, ALandingGivesItsPointNormalAndImpulse) {
    for (const float restitution : {0.0F, 0.8F}) {
        World world(def());
        const auto ids = world.reset(kWeightless, onGround({{.shape = ShapeDef::sphere(0.5F),
                                                             .position = {3, 1.55F, -2},
                                                             .velocity = {0, -6, 0},
                                                             .restitution = restitution,
                                                             .mass = 10,
                                                             .events = true}}));
        const std::vector<ContactEvent> events = eventsAfter(world, 11);
        ASSERT_THAT(events, ElementsAre(isEvent(ContactBegan, ids[0], ids[1])));
        EXPECT_EQ(events[0].step, 11);
        EXPECT_LT(glm::distance(vec(events[0].point), {3, 0, -2}), 0.01);
        EXPECT_EQ(events[0].normal, (Float3{0, 1, 0}));
        EXPECT_NEAR(events[0].impulse, 10 * (6 + world.readBodies()[1].velocity.y), 0.01);
        EXPECT_NEAR(events[0].impulse, 60 * (1 + restitution), 1);
        EXPECT_EQ(eventsAfter(world, 30).size(), restitution > 0 ? 1 : 0);
    }
}

std::vector<ContactEvent> impactsAfter(World& world, std::uint64_t steps) {
    std::vector<ContactEvent> events = eventsAfter(world, steps);
    std::erase_if(events, [](const ContactEvent& event) { return event.type != Impact; });
    return events;
}

TEST_P(Events, EachBounceAboveTheThresholdIsAnImpactAndRestIsNone) {
    World world(def());
    world.reset({}, onGround({{.shape = ShapeDef::sphere(0.5F),
                               .position = {0, 5.5F, 0},
                               .restitution = 0.5F,
                               .mass = 10,
                               .impactThreshold = 30},
                              {.position = {5, 0.5F, 0}, .impactThreshold = 1}}));
    const std::vector<ContactEvent> impacts = impactsAfter(world, 400);
    ASSERT_EQ(impacts.size(), 3);
    float impulse = 10 * 1.5F * std::sqrt(2 * kG * 5);
    for (const ContactEvent& impact : impacts) {
        EXPECT_NEAR(impact.impulse, std::exchange(impulse, impulse / 2), 4);
    }
}

TEST_P(Events, ABlowOnAnotherPartOfAMeshThatIsTouchedAlreadyIsAnImpact) {
    World world(def());
    const ShapeDef corner = makeMesh({{-9, 0, -9}, {-9, 0, 9}, {3, 0, -9}, {3, 0, 9}, {3, 5, -9}, {3, 5, 9}},
                                     {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5});
    world.reset(
        {}, std::vector<BodyDef>{
                {corner, Motion::Static},
                {.position = {0, 0.5F, 0}, .velocity = {4, 0, 0}, .friction = 0, .mass = 10, .impactThreshold = 5}});
    const std::vector<ContactEvent> impacts = impactsAfter(world, 90);
    ASSERT_EQ(impacts.size(), 1);
    EXPECT_NEAR(impacts[0].impulse, 40, 2);
    EXPECT_NEAR(impacts[0].normal.x, -1, 0.01);
    EXPECT_NEAR(impacts[0].point.x, 3, 0.02);
}

TEST_P(Events, ThoseOfStepsThatARewindTakesBackArriveOnce) {
    World world(def());
    world.reset(
        {},
        onGround({{.position = {0, 0.6F, 0}, .events = true},
                  {.position = {3, 3, 0}, .events = true},
                  {.position = {6, 9, 0}}}),
        std::vector<JointDef>{
            {.bodyB = BodyId{3, 0}, .frameA = {{6, 9, 0}, {}}, .limits = joints::distance(0, 2), .breakForce = 100}});
    world.step(20);
    const std::shared_ptr<const Checkpoint> between = world.checkpoint();
    world.step(60);
    world.rewind(*between);
    EXPECT_EQ(eventsAfter(world, 60).size(), 2);
    EXPECT_EQ(world.takeJointEvents().size(), 1);
    world.rewind(*between);
    world.step(60);
    world.reset({}, {});
    EXPECT_THAT(world.takeEvents(), IsEmpty());
}

TEST_P(Events, OnlyBodiesThatAskAreHeardOfAndRestOrSleepEndsNothing) {
    World world(def());
    const auto ids = world.reset(
        {},
        onGround({{.position = {0, 0.6F, 0}}, {.position = {0, 1.9F, 0}, .events = true}, {.position = {5, 0.6F, 0}}}));
    EXPECT_THAT(eventsAfter(world, 300), ElementsAre(isEvent(ContactBegan, ids[1], ids[2])));
    world.blast({{{5, 0, 0}, 2}, 3});
    EXPECT_THAT(eventsAfter(world, 200), IsEmpty());
}

TEST_P(Events, ABodyOnManyTrianglesTouchesOnceWithAllItsWeight) {
    World world(def());
    const auto ids =
        world.reset(kAwake, std::vector<BodyDef>{{.position = {0, 0.5F, 0}, .mass = 6}, flatField(16, 0.3F)});
    world.step(60);
    Snapshot asking = world.snapshot();
    asking.bodies[1].events = true;
    world.restore(asking);
    const std::vector<ContactEvent> events = eventsAfter(world, 60);
    ASSERT_THAT(events, ElementsAre(isEvent(ContactBegan, ids[0], ids[1])));
    EXPECT_NEAR(events[0].impulse, 6 * kG / 60, 0.01);
    EXPECT_NEAR(events[0].normal.y, -1, 1e-4);
    EXPECT_LT(glm::length(vec(events[0].point)), 0.02);
}

TEST_P(Events, RemovalEndsAContactUnderTheOldId) {
    const BodyDef resting{.position = {0, 0.499F, 0}, .events = true};
    World world(def());
    const auto ids = world.reset({}, onGround({resting}));
    ASSERT_EQ(eventsAfter(world, 200).size(), 1);
    world.removeBodies({&ids[1], 1});
    const BodyId heir = world.addBody(resting);
    EXPECT_THAT(eventsAfter(world, 1),
                ElementsAre(isEvent(ContactEnded, ids[0], ids[1]), isEvent(ContactBegan, ids[0], heir)));
    world.changeBodies({&heir, 1}, {&resting, 1});
    EXPECT_THAT(eventsAfter(world, 5), IsEmpty());
    world.removeBodies(world.bodyIds());
    EXPECT_THAT(eventsAfter(world, 5), ElementsAre(isEvent(ContactEnded, ids[0], heir)));
}

TEST_P(Events, ATriggerSeesWhatPassesAtAnySpeed) {
    for (const Motion motion : {Motion::Dynamic, Motion::Kinematic}) {
        for (const float speed : {3.0F, 40.0F, 900.0F}) {
            World world(def());
            const auto ids = world.reset(
                kWeightless, std::vector<BodyDef>{{cube(0.1F), motion, {-2, 0, 0}, {}, {speed, 0, 0}, {1, 2, 9}},
                                                  {ShapeDef::sphere(0.1F), motion, {-2, 1.2F, 0}, {}, {speed, 0, 0}},
                                                  {cube(1), Motion::Static},
                                                  {.shape = ShapeDef::box({0.01F, 1, 1}),
                                                   .motion = Motion::Static,
                                                   .trigger = true,
                                                   .events = true}});
            world.removeBodies({&ids[2], 1});
            const std::vector<ContactEvent> events = eventsAfter(world, 60);
            ASSERT_THAT(events,
                        ElementsAre(isEvent(TriggerEntered, ids[3], ids[0]), isEvent(TriggerLeft, ids[3], ids[0])))
                << speed;
            EXPECT_NEAR(events[0].step, 1.9 / speed * 60, 1.5);
            EXPECT_EQ(world.readBodies()[0].velocity.x, speed);
        }
    }
}

TEST_P(Events, TheyAlternateAndComeInOneOrderWhateverTheBackendAndBuffers) {
    const Scene scene = askingMenagerie();
    World world({.backend = GetParam(), .bufferScale = 0});
    World roomy({.backend = BackendChoice::Cpu, .threads = 1, .bufferScale = 20});
    World deaf({.backend = BackendChoice::Cpu});
    std::vector<BodyDef> silent = scene.bodies;
    std::ranges::for_each(silent, [](BodyDef& body) { body.events = false; });
    world.reset(scene.physics, scene.bodies, scene.jointDefs());
    roomy.reset(scene.physics, scene.bodies, scene.jointDefs());
    deaf.reset(scene.physics, silent, scene.jointDefs());
    const std::vector<ContactEvent> events = eventsAfter(world, 120);
    EXPECT_GT(events.size(), 200);
    EXPECT_TRUE(events == eventsAfter(roomy, 120));
    EXPECT_THAT(eventsAfter(deaf, 120), IsEmpty());
    EXPECT_EQ(world.hash(), deaf.hash());
    EXPECT_TRUE(std::ranges::is_sorted(
        events, {}, [](const ContactEvent& e) { return std::tuple(e.step, e.type, e.bodyA.index, e.bodyB.index); }));

    std::set<std::tuple<bool, u32, u32>> open;
    for (const ContactEvent& event : events) {
        const std::tuple key(event.type == TriggerEntered || event.type == TriggerLeft, event.bodyA.index,
                             event.bodyB.index);
        ASSERT_TRUE(event.type >= ContactBegan ? open.insert(key).second : open.erase(key) == 1);
    }
    for (const ContactInfo& contact : world.contactsWithin({{}, 100}, 100000)) {
        const auto [low, high] = std::minmax(contact.bodyA.index, contact.bodyB.index);
        EXPECT_EQ(open.contains({false, low, high}), low % 2 == 0 || high % 2 == 0);
    }
}

TEST_P(Events, TheyGoOnAcrossAFileAndARewind) {
    const Scene scene = askingMenagerie();
    World world(def());
    world.reset(scene.physics, scene.bodies, scene.jointDefs());
    eventsAfter(world, 50);
    const std::string file = encodeSnapshot(captureScene(world.snapshot()));
    const auto checkpoint = world.checkpoint();
    const std::vector<ContactEvent> expected = eventsAfter(world, 20);
    ASSERT_GT(expected.size(), 20);
    world.rewind(*checkpoint);
    EXPECT_TRUE(eventsAfter(world, 20) == expected);

    Snapshot saved = *decodeSnapshot(file, "file").snapshot;
    World other(def());
    other.restore(saved);
    EXPECT_TRUE(eventsAfter(other, 20) == expected);
    std::swap(saved.touching.front(), saved.touching.back());
    EXPECT_THAT([&] { other.restore(saved); }, failsWith("touch", "out of order"));
}

}  // namespace
}  // namespace scree::test
