#include <gmock/gmock.h>

#include "scree/playback.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

// Never write the files version-*.scree again: they stand for those that users have.

TEST(SnapshotFormat, VersionOneOpensWhole) {
    const Scene scene = loadScene(SCREE_TEST_DATA "/version-1.scree");
    ASSERT_TRUE(scene.snapshot);
    EXPECT_EQ(scene.snapshot->step, 30);
    EXPECT_EQ(scene.physics,
              (PhysicsSettings{.gravity = {0, -5, 0}, .timestep = 0.01F, .substeps = 12, .sleep = false}));
    ASSERT_EQ(scene.bodies.size(), 4);
    EXPECT_EQ(scene.bodies[0].surfaceVelocity, (Float3{1, 0, 0}));
    EXPECT_EQ(scene.bodies[1].shape, ShapeDef::box({0.5F, 0.25F, 1}));
    EXPECT_EQ(scene.bodies[1].density, 300);
    EXPECT_EQ(scene.bodies[2].colour, 0xFF336699);
    EXPECT_EQ(scene.bodies[2].restitution, 0.5F);
    EXPECT_EQ(scene.bodies[3].motion, Motion::Kinematic);
    World world({.backend = BackendChoice::Cpu});
    resetWorld(world, scene);
    EXPECT_EQ(world.hash(), "19e659b1fbb16af9");
}

TEST(SnapshotFormat, VersionTwoOpensWhole) {
    const Scene scene = loadScene(dataFile("version-2.scree"));
    EXPECT_EQ(scene.bodies.size(), 8);
    EXPECT_EQ(scene.bodies[6].shape, loadScene(dataFile("every-shape.json")).bodies[6].shape);
    EXPECT_EQ(scene.joints.size(), 4);
    EXPECT_EQ(scene.fields.size(), 1);
    World world({.backend = BackendChoice::Cpu});
    resetWorld(world, scene);
    EXPECT_EQ(world.hash(), "30e27954e89bc195");
    EXPECT_THAT(scene.note, testing::HasSubstr("physics version 1"));
    EXPECT_TRUE(scene.snapshot->cache.empty());
    world.step(200);
    EXPECT_EQ(world.hash(), "0abe08fe74548c36");
}

TEST(SnapshotFormat, VersionThreeOpensWhole) {
    const Scene scene = loadScene(dataFile("version-3.scree"));
    EXPECT_EQ(scene.bodies.size(), 3);
    EXPECT_EQ(scene.bodies[1].materialId, 7);
    EXPECT_TRUE(scene.bodies[1].events);
    EXPECT_EQ(sourceOf(scene.bodies[2].shape)->children[0].material.value_or(Material{}).id, 9);
    EXPECT_EQ(scene.materialPairs, (std::vector<MaterialPair>{{0, 7, 0.1F, 0.2F, 0.3F}}));
    EXPECT_EQ(scene.snapshot->touching.size(), 1);
}

TEST(SnapshotFormat, AWallThatVersionThreeDrewAsAnOutlineStillIsOne) {
    // A tall wall; the same with a colour; a post; and the wall as a dynamic body.
    std::vector<Finish> finishes;
    const Scene scene = loadScene(dataFile("version-3-walls.scree"));
    for (const BodyDef& body : scene.bodies) {
        finishes.push_back(body.finish);
    }
    EXPECT_EQ(finishes, (std::vector{Finish::Outline, Finish::Satin, Finish::Satin, Finish::Satin}));
}

TEST(SnapshotFormat, ARecordingOfVersionThreeReplaysEachKindOfAction) {
    const Scene scene = loadScene(dataFile("version-3-recording.scree"));
    ASSERT_EQ(scene.script.size(), 10);
    EXPECT_EQ(scene.script[7], (Cue{16, SetEmitters{{{{-20, 5, 0}, 2, 30, 5, 9}}}}));
    EXPECT_EQ(scene.joints.at(0).motor, (JointMotor{1, 500}));
    World world({.backend = BackendChoice::Cpu});
    Playback(world, scene).advance(world, 40);
    EXPECT_EQ(scene.ending, (Ending{40, ""}));  // It was recorded under other physics.
    EXPECT_EQ(world.hash(), "04a9683ea0b5ec0b");
}

TEST(SnapshotFormat, VersionFourOpensWhole) {
    // It is every-action.json, with its first eleven cues, after 30 steps.
    const Scene scene = loadScene(dataFile("version-4.scree"));
    const Scene source = loadScene(dataFile("every-action.json"));
    EXPECT_EQ(scene.snapshot->step, 30);
    EXPECT_EQ(scene.name, source.name);
    EXPECT_EQ(scene.description, source.description);
    EXPECT_EQ(scene.camera, source.camera);
    EXPECT_EQ(scene.physics, source.physics);
    EXPECT_EQ(scene.materialPairs, source.materialPairs);
    EXPECT_EQ(scene.joints, source.joints);
    EXPECT_EQ(scene.script, std::vector(source.script.begin() + 1, source.script.begin() + 11));
    EXPECT_EQ(scene.emitters.at(0).bodies.size(), 6);
    EXPECT_EQ(scene.emitters.at(1).seed, 9);
    EXPECT_EQ(scene.bodies.at(2).userData, UINT64_MAX);
    EXPECT_EQ(scene.bodies.at(3).shape, makeCylinder(0.5F, 0.5F));
    EXPECT_EQ(scene.bodies.at(3).density, 1000);
    EXPECT_EQ(scene.snapshot->touching.size(), 1);
    World world({.backend = BackendChoice::Cpu});
    resetWorld(world, scene);
    EXPECT_EQ(world.hash(), "da3fc0177da17029");
}

}  // namespace
}  // namespace scree::test
