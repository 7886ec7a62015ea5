#include "scenes/io/snapshot/snapshot_file.h"

#include "scenes/io/save_scene.h"
#include "scenes/samples/catalogue.h"
#include "scree/playback.h"
#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

const WorldDef kCpu{.backend = BackendChoice::Cpu};

void play(World& world, Playback& playback, int steps) {
    for (int step = 0; step < steps; ++step) {
        playback.beforeStep(world);
        world.enqueueStep();
    }
}

Snapshot landedPyramid() {
    World world(kCpu);
    world.reset({}, makePyramid(2).bodies);
    world.step(5);
    return world.snapshot();
}

SCREE_ON_EACH_BACKEND(SnapshotFile);

TEST_P(SnapshotFile, ResumesARainHalfwayBitForBitOnTheCpu) {
    const ScratchFolder folder;
    Scene scene = findBuiltIn("rain")->make({.bodyCount = 100});
    scene.emitters = {{.centre = {0, 6, 0}, .radius = 3, .bodiesPerSecond = 50, .limit = 60}};
    World world(def());
    Playback rain(world, scene);
    play(world, rain, 101);
    OutputFile file(folder / "half.scree");
    saveScene(file, captureScene(world.snapshot(), scene, rain.emitters()));
    play(world, rain, 99);

    World resumed(kCpu);
    Playback resumedRain(resumed, loadScene(folder / "half.scree"));
    play(resumed, resumedRain, 99);
    EXPECT_EQ(resumed.hash(), world.hash());
}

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
    World world(kCpu);
    resetWorld(world, scene);
    EXPECT_EQ(world.hash(), "19e659b1fbb16af9");
}

TEST(SnapshotFormat, AnyDamageIsNoticed) {
    const std::string whole = encodeSnapshot(captureScene(landedPyramid()));
    for (std::size_t i = 0; i < whole.size(); ++i) {
        std::string flipped = whole;
        flipped[i] ^= 4;
        ASSERT_THAT([&] { decodeSnapshot(flipped, "a.scree"); }, failsWith("a.scree: it is")) << "byte " << i;
        ASSERT_THAT([&] { decodeSnapshot(whole.substr(0, i), "a.scree"); }, failsWith("cut short"));
    }
    std::string newer = whole;
    newer[8] = kSnapshotVersion + 1;
    EXPECT_THAT([&] { decodeSnapshot(newer, "a.scree"); },
                failsWith("version " + std::to_string(kSnapshotVersion + 1), "newer Scree"));
}

TEST(SnapshotFormat, AnotherPhysicsVersionDropsTheCacheAndSaysSo) {
    Snapshot snapshot = landedPyramid();
    snapshot.physicsVersion = kPhysicsVersion + 1;
    const Scene scene = decodeSnapshot(encodeSnapshot(captureScene(snapshot)), "a.scree");
    EXPECT_THAT(scene.note, testing::HasSubstr("physics version"));
    EXPECT_EQ(scene.bodies, snapshot.bodies);
    EXPECT_TRUE(scene.snapshot->cache.empty());
}

TEST(SnapshotFormat, ACacheThatCouldHangTheGpuIsRefused) {
    constexpr std::size_t kPairBytes = 112;
    constexpr std::size_t kColourOffset = 8;
    Snapshot snapshot = landedPyramid();
    for (const std::size_t fromEnd : {kPairBytes, 2 * kPairBytes}) {
        snapshot.cache[snapshot.cache.size() - fromEnd + kColourOffset] = std::byte{9};
    }
    EXPECT_THAT([&] { validate(snapshot); }, failsWith("share a colour"));
}

TEST(SceneJsonWriter, GivesTheSameBodiesBack) {
    const ScratchFolder folder;
    World world(kCpu);
    resetWorld(world, loadScene(SCREE_TEST_DATA "/version-1.scree"));
    OutputFile file(folder / "a.JSON");
    saveScene(file, captureScene(world.snapshot()));
    const Scene scene = loadScene(folder / "a.JSON");
    EXPECT_FALSE(scene.snapshot);
    EXPECT_EQ(scene.physics, world.physics());
    std::vector<BodyDef> expected = world.describeBodies();
    ASSERT_EQ(scene.bodies.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        // The reader normalises rotations, which can change the last bit.
        EXPECT_NEAR(glm::length(quat(scene.bodies[i].rotation) - quat(expected[i].rotation)), 0, 3e-7);
        expected[i].rotation = scene.bodies[i].rotation;
    }
    EXPECT_EQ(scene.bodies, expected);
}

}  // namespace
}  // namespace scree::test
