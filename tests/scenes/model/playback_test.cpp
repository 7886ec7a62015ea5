#include "scree/playback.h"

#include <set>

#include "scenes/io/snapshot/snapshot_file.h"
#include "tests/support/errors.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

constexpr std::uint64_t kScriptedSteps = 30;

/// Two emitters, the second of which soon recycles its bodies, and cues that add bodies and joints.
Scene scriptedScene() {
    Scene scene{.name = "scripted", .bodies = onGround({})};
    scene.fields = {{.reach = {{0, 2, 0}, 5}, .strength = 3}};
    scene.emitters = {{.centre = {0, 4, 0}, .radius = 3, .bodiesPerSecond = 230},
                      {.centre = {9, 4, 0}, .radius = 2, .bodiesPerSecond = 170, .limit = 30, .seed = 2}};
    for (const std::uint64_t step : {4, 9, 9, 16}) {
        const float x = -5.0F - 3 * static_cast<float>(scene.script.size());
        const JointDef weld{.bodyA = BodyId{0, 0}, .bodyB = BodyId{1, 0}, .limits = {}};
        scene.script.push_back({step, AddBodies{{{.position = {x, 1, 0}}, {.position = {x, 3, 0}}}, {weld}}});
    }
    scene.script.push_back({17, Blast{{{0, 0, 0}, 20}, 5}});
    return scene;
}

struct FinalState {
    std::string hash;
    std::vector<BodyId> ids;
    std::vector<EmitterDef> emitters;
    friend bool operator==(const FinalState&, const FinalState&) = default;
};

FinalState playToTheEnd(World& world, Playback& playback) {
    playback.advance(world, kScriptedSteps - world.stepsTaken());
    return {world.hash(), world.bodyIds(), playback.emitters()};
}

/// It goes through the bytes of a file, and runs on the CPU, as a user's saved world may.
FinalState playToTheEnd(const Scene& saved) {
    World world({.backend = BackendChoice::Cpu, .threads = 1});
    Playback playback(world, saved.snapshot ? decodeSnapshot(encodeSnapshot(saved), "saved") : saved);
    return playToTheEnd(world, playback);
}

SCREE_ON_EACH_BACKEND(Playing);

TEST_P(Playing, ASaveAfterAnyLackOfMemoryResumesToTheSameEnd) {
    const Scene scene = scriptedScene();
    const FinalState unbroken = playToTheEnd(scene);
    WorldDef limited{.backend = GetParam(), .threads = 1, .bufferScale = 0.1F};
    World roomy(limited);
    Playback whole(roomy, scene);
    const std::size_t least = roomy.memory().peakBytes;
    whole.advance(roomy, kScriptedSteps);

    std::set<std::uint64_t> failedSteps;
    for (std::size_t share = 1; share < 24; ++share) {
        limited.memoryLimit = least + (roomy.memory().peakBytes - least) * share / 24;
        World world(limited);
        Playback playback(world, scene);
        for (int attempt = 0; attempt < 2 && world.stepsTaken() < kScriptedSteps; ++attempt) {
            try {
                playback.advance(world, kScriptedSteps - world.stepsTaken());
            } catch (const OutOfMemory&) {
                failedSteps.insert(world.stepsTaken());
            }
        }
        EXPECT_EQ(playToTheEnd(playback.capture(world)), unbroken) << "from step " << world.stepsTaken();
    }
    EXPECT_GT(failedSteps.size(), 2);
}

TEST_P(Playing, AStepThatFailsAfterItsCuesAndDropsCanBeTriedAgainOrSaved) {
    const Scene scene = scriptedScene();
    const FinalState unbroken = playToTheEnd(scene);
    World world(def());
    Playback playback(world, scene);
    bool fails = false;
    world.drive({}, [&](std::uint64_t, std::span<Drive>) {
        if (fails) {
            throw Error("this step fails");
        }
    });
    for (const std::uint64_t step : {0, 4, 9, 10, 16, 20}) {
        playback.advance(world, step - world.stepsTaken());
        fails = true;
        EXPECT_THROW(playback.advance(world), Error);
        EXPECT_THROW(playback.advance(world), Error);
        fails = false;
        EXPECT_EQ(playToTheEnd(playback.capture(world)), unbroken) << step;
    }
    EXPECT_EQ(playToTheEnd(world, playback), unbroken);
}

TEST_P(Playing, BodiesWhoseJointsAreRefusedGiveTheirIdsBack) {
    World world(def());
    Playback playback(world, smallHeap());
    const std::vector<BodyId> before = world.bodyIds();
    const AddBodies bad{{{}, {}}, {{.bodyA = BodyId{0, 0}, .bodyB = BodyId{5, 0}}}};
    EXPECT_THAT([&] { playback.perform(world, bad); }, failsWith("there is no body"));
    EXPECT_EQ(world.bodyIds(), before);
    const auto next = static_cast<std::uint32_t>(before.size());
    EXPECT_EQ(world.addBodies(bad.bodies), (std::vector<BodyId>{{next, 0}, {next + 1, 0}}));
}

TEST_P(Playing, TheLastCheckpointComesWithTheScriptAndEmittersOfItsOwnStep) {
    const Scene scene = scriptedScene();
    WorldDef rare = def();
    rare.checkpointSeconds = 1e9;
    World world(rare);
    Playback playback(world, scene);
    playback.advance(world, 6);
    const Scene opening = playback.captureLastCheckpoint(world);
    EXPECT_EQ(opening.fields, scene.fields);
    EXPECT_EQ(playToTheEnd(opening), playToTheEnd(scene));

    const Scene atSix = playback.capture(world);
    playback.advance(world, 14);
    const Scene rescued = playback.captureLastCheckpoint(world);
    EXPECT_EQ(rescued.snapshot->step, 6);
    EXPECT_EQ(rescued.name, "scripted");
    EXPECT_EQ(rescued.emitters, atSix.emitters);
    EXPECT_EQ(rescued.script, atSix.script);
    EXPECT_EQ(rescued.script.size(), 4);
}

}  // namespace
}  // namespace scree::test
