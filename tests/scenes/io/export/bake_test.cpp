#include "scree/bake.h"

#include "scree/scene.h"
#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

/// A .glb that stopped early differs from a whole one in the spaces that follow its JSON, and so in its lengths.
std::string withoutPadding(std::string glb) {
    const std::size_t binary = glb.find(std::string("BIN\0", 4)) - 4;
    const std::size_t padding = glb.find_last_not_of(' ', binary - 1) + 1;
    return glb.erase(padding, binary - padding).erase(0, 16);
}

SCREE_ON_EACH_BACKEND(Baking);

TEST_P(Baking, BothFormatsHoldEveryStridedFrame) {
    const ScratchFolder folder;
    World world(def());
    for (const char* name : {"a.npy", "a.glb"}) {
        resetWorld(world, loadScene(dataFile("every-shape.json")));
        Bake bake(folder / name, world, 31, 10);
        world.step(31);
        EXPECT_EQ(bake.finish(), "");
    }
    resetWorld(world, loadScene(dataFile("every-shape.json")));
    world.step(30);
    const BodyState last = world.readBodies()[6];
    const auto bytesOf = [](const auto& value) {
        return std::string(reinterpret_cast<const char*>(&value), sizeof value);
    };

    const std::string npy = folder.read("a.npy");
    EXPECT_THAT(npy, testing::HasSubstr("'shape': (4, 8, 7)"));
    EXPECT_EQ(npy.size(), 128 + sizeof(Pose) * 4 * 8);
    EXPECT_EQ(npy.substr(npy.size() - 2 * sizeof(Pose), sizeof(Pose)), bytesOf(Pose{last.position, last.rotation}));
    const std::string glb = folder.read("a.glb");
    EXPECT_EQ(glb.substr(glb.size() - 4 * sizeof(Pose) - sizeof(Rotation), sizeof(Rotation)), bytesOf(last.rotation));
    EXPECT_TRUE(loadScene(folder / "a.glb").scenery);
}

TEST_P(Baking, RefusesBeforeItSimulatesAndLeavesNoFile) {
    const ScratchFolder folder;
    World world(def());
    resetWorld(world, smallHeap());
    EXPECT_THAT([&] { Bake(folder / "a.glb", world, 3'000'000, 1); }, failsWith("5.0 GB", "stride"));
    EXPECT_THAT([&] { Bake(folder / "a.fbx", world, 1, 1); }, failsWith(".glb or .npy"));
    EXPECT_THAT([&] { Bake(folder / "a.npy", world, 5, 0); }, failsWith("stride"));
    EXPECT_THAT([&] { Bake(folder / "a.npy", world, 1'000'000'000'000); }, failsWith("1.9 PB", "its disk has"));
    { const Bake unfinished(folder / "a.npy", world, 5); }
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_P(Baking, OneThatStopsEarlyHoldsTheFramesSoFar) {
    const ScratchFolder folder;
    World world(def());
    const auto bakeSeven = [&](const std::string& name, std::uint64_t planned) {
        resetWorld(world, smallHeap());
        Bake bake(folder / name, world, planned, 2);
        world.step(7);
        return bake.finish();
    };
    for (const std::string format : {".npy", ".glb"}) {
        EXPECT_EQ(bakeSeven("whole" + format, 7), "");
        EXPECT_EQ(bakeSeven("early" + format, 1000), "the bake stopped early, and has 4 of 501 frames");
    }
    EXPECT_TRUE(folder.read("early.npy") == folder.read("whole.npy"));
    EXPECT_TRUE(withoutPadding(folder.read("early.glb")) == withoutPadding(folder.read("whole.glb")));
    EXPECT_TRUE(loadScene(folder / "early.glb").scenery);
}

TEST(LongBake, AGlbThatStopsAfterABatchOfFramesClosesUpItsTracks) {
    const ScratchFolder folder;
    std::vector<BodyDef> bodies(5000,
                                {.motion = Motion::Kinematic, .velocity = {0, 1, 0}, .angularVelocity = {0, 1, 0}});
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        bodies[i].position.x = 3 * static_cast<float>(i);
    }
    World world;
    for (const std::uint64_t planned : {1000, 1100}) {
        world.reset(kWeightless, bodies);
        Bake bake(folder / (std::to_string(planned) + ".glb"), world, planned);
        world.step(1000);  // A batch of 128 MB holds 958 of these frames.
        bake.finish();
    }
    EXPECT_TRUE(withoutPadding(folder.read("1100.glb")) == withoutPadding(folder.read("1000.glb")));
}

TEST_P(Baking, LeavesTheCallersListenerAndSwitchesAlone) {
    const ScratchFolder folder;
    for (const bool mirror : {false, true}) {
        World world(def());
        resetWorld(world, smallHeap());
        world.setSwitches({.mirror = mirror});
        int heard = 0;
        world.onMirror([&](const MirrorFrame&) { ++heard; });
        {
            Bake bake(folder / "a.npy", world, 4);
            EXPECT_EQ(world.switches(), PipelineSwitches{.mirror = mirror});
            world.step(2);
            world.setSwitches({.graph = false, .mirror = mirror});
            world.step(2);
            EXPECT_EQ(bake.finish(), "");
        }
        world.step(3);
        EXPECT_EQ(heard, mirror ? 7 : 0);
        EXPECT_EQ(world.switches(), (PipelineSwitches{.graph = false, .mirror = mirror}));
    }
}

TEST_P(Baking, AFailedWriteWaitsForTheEnd) {
    const ScratchFolder folder;
    std::filesystem::create_symlink("/dev/full", folder / "full.npy");
    World world(def());
    resetWorld(world, smallHeap());
    Bake bake(folder / "full.npy", world, 20);
    world.step(20);
    EXPECT_TRUE(bake.hasFailed());
    EXPECT_THAT([&] { bake.finish(); }, failsWith<Error>("full.npy", "No space left"));
    EXPECT_EQ(world.hash(), hashAfter(def(), smallHeap(), 20));
}

TEST_P(Baking, WarnsOfABodyThatTookARemovedOnesIndex) {
    const ScratchFolder folder;
    World world(def());
    const BodyId first = world.addBody({});
    Bake bake(folder / "a.npy", world, 2);
    world.removeBodies({&first, 1});
    world.addBody({});
    world.step(2);
    EXPECT_THAT(bake.finish(), testing::HasSubstr("added during the bake"));
}

}  // namespace
}  // namespace scree::test
