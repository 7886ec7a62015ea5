// Queries, forces and edits: what the sandbox's tools are made of.

#include "tests/support/errors.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(Interaction);

TEST_P(Interaction, ARayMeetsEveryShapeAtItsSurface) {
    const std::vector<std::pair<ShapeDef, float>> tops{{cube(0.5F), 0.5F},
                                                       {ShapeDef::sphere(0.5F), 0.4F},
                                                       {ShapeDef::capsule(0.5F, 1), 1.4F},
                                                       {makeCylinder(0.5F, 2), 2},
                                                       {makeCone(0.6F, 1), 0},
                                                       {makeHull(cornersOf({1, 0.2F, 1})), 0.2F},
                                                       {flatField(4, 1).shape, 0},
                                                       {makeCompound({{cube(0.5F), {{0, 3, 0}, {}}}}), 3.5F}};
    World world(def());
    for (const auto& [shape, top] : tops) {
        const auto ids = world.reset({}, onGround({{shape, Motion::Static, {0, 10, 0}}}));
        const RayHit hit = world.castRay({{0.3F, 60, 0}}).value_or(RayHit{});
        EXPECT_EQ(hit.body, ids[1]) << static_cast<int>(shape.type);
        EXPECT_NEAR(hit.point.y, 10 + top, 1e-3F) << static_cast<int>(shape.type);
        EXPECT_GT(hit.normal.y, 0.25F);
        EXPECT_EQ(world.castRay({{4, 60, 0}}).value_or(RayHit{}).distance, 60);
        EXPECT_FALSE(world.castRay({{0.3F, 60, 0}, {0, 1, 0}}));
        EXPECT_FALSE(world.castRay({{0.3F, 60, 0}, {0, -1, 0}, 40}));
    }
    EXPECT_THAT([&] { world.castRay({{}, {}}); }, failsWith("direction"));
}

TEST_P(Interaction, ContactsCarryTheWeightAndOutliveARemoval) {
    World world(def());
    const auto ids = world.reset(
        kAwake, onGround({{.position = {9, 0.5F, 0}}, {.position = {0, 0.5F, 0}}, {.position = {0, 1.5F, 0}}}));
    world.step(60);
    world.removeBodies(std::vector{ids[1]});
    const std::vector<ContactInfo> contacts = world.contactsOf(ids[2]);
    ASSERT_EQ(contacts.size(), 2);
    EXPECT_NEAR(contacts[0].force, 2000 * kG, 20);
    EXPECT_EQ(contacts[1].bodyB, ids[3]);
    EXPECT_NEAR(contacts[1].point.y, 1, 0.01F);
    EXPECT_EQ(world.contactsWithin({{0, 1.2F, 0}, 5}, 1).size(), 1);
    EXPECT_EQ(world.boundsWithin({{}, 5}, 10).size(), 2);
    EXPECT_EQ(world.bodiesWithin({{0, 2, 0}, 1}), std::vector{ids[3]});
    EXPECT_NEAR(world.extent().value_or(Bounds{}).high.y, 2, 0.01F);
    EXPECT_NEAR(world.extent().value_or(Bounds{}).low.x, -0.5F, 0.01F);
}

TEST_P(Interaction, AGrabWakesCarriesAndThrows) {
    World world(def());
    const BodyId id = world.reset({}, onGround({{.position = {0, 0.5F, 0}}}))[1];
    world.step(120);
    world.setGrab(Grab{id, {0, 0.5F, 0}, {2, 4, 0}});
    world.step(240);
    EXPECT_LT(glm::distance(vec(world.readBodies()[1].position), {2, 3.5F, 0}), 0.05F);
    for (int step = 1; step <= 30; ++step) {
        world.setGrab(Grab{id, {0, 0.5F, 0}, {2 + 0.2F * static_cast<float>(step), 4, 0}});
        world.step();
    }
    world.setGrab({});
    world.step(5);
    EXPECT_NEAR(world.readBodies()[1].velocity.x, 12, 2);
}

TEST_P(Interaction, FieldsAndBlastsReachOnlyTheirBall) {
    World world(def());
    const std::vector<BodyDef> bodies{{.position = {3, 0, 0}}, {.position = {30, 0, 0}}};
    const auto velocityIn = [&](FieldType type) {
        world.reset(kWeightless, bodies);
        world.setFields(std::vector<FieldDef>{{type, {{}, 10}, 10, {0, 1, 0}}});
        world.step(5);
        EXPECT_EQ(speedOf(world.readBodies()[1]), 0);
        return world.readBodies()[0].velocity;
    };
    EXPECT_LT(velocityIn(FieldType::Attractor).x, -0.7F);
    EXPECT_LT(velocityIn(FieldType::Vortex).z, -1.5F);
    EXPECT_GT(velocityIn(FieldType::Wind).y, 1.5F);
    world.reset(kWeightless, bodies);
    world.blast({{{}, 10}, 20});
    EXPECT_GT(world.readBodies()[0].velocity.x, 12);
    EXPECT_EQ(speedOf(world.readBodies()[1]), 0);
}

TEST_P(Interaction, AFrozenBodyHoldsOthersUntilItIsReleased) {
    World world(def());
    const auto ids = world.reset({}, std::vector<BodyDef>{{.frozen = true}, {.position = {0, 1, 0}}});
    world.step(120);
    EXPECT_NEAR(world.readBodies()[1].position.y, 1, 0.01F);
    std::vector<BodyDef> released = world.describeBodies({ids.data(), 1});
    released[0].frozen = false;
    world.changeBodies({ids.data(), 1}, released);
    world.step(30);
    EXPECT_LT(world.readBodies()[1].position.y, 0);
}

TEST_P(Interaction, CheckpointsAndSnapshotsGoOnBitForBitWithEverythingInPlay) {
    const Scene scene = menagerie();
    World world(def());
    const auto ids = world.reset(scene.physics, scene.bodies, scene.jointDefs());
    world.setFields(scene.fields);
    world.setGrab(Grab{ids[2], {}, {0, 3, 0}});
    world.step(70);
    world.removeBodies(std::vector{ids[7]});
    const std::shared_ptr<const Checkpoint> checkpoint = world.checkpoint();
    const Snapshot snapshot = world.snapshot();
    world.step(60);
    const std::string expected = world.hash();

    world.removeBodies(std::vector{ids[2]});
    world.rewind(*checkpoint);
    world.step(60);
    EXPECT_EQ(world.hash(), expected);
    World other({.backend = BackendChoice::Cpu, .threads = 1, .bufferScale = 0.01F});
    other.restore(snapshot);
    other.step(60);
    EXPECT_EQ(other.hash(), expected);
}

/// Like the pins in determinism_test.cpp, this checks the GPU's physics on a machine that has none.
TEST_P(Interaction, TheHashOfEverythingInPlayIsPinned) {
    const Scene scene = menagerie();
    World world({.backend = GetParam(), .bufferScale = 0.05F});
    world.reset(scene.physics, scene.bodies, scene.jointDefs());
    world.setFields(scene.fields);
    world.step(100);
    world.blast({{{}, 4}, 6});
    world.step(100);
    EXPECT_EQ(world.hash(), "2119ed96086c0453");
}

}  // namespace
}  // namespace scree::test
