#include <set>

#include "tests/support/errors.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(Faults);

TEST_P(Faults, ASpawnOrLoadWithoutMemoryIsRefusedAndChangesNothing) {
    const Scene scene = smallHeap();
    const Scene large = loadScene("pile-4k");
    // Each limit fails a different allocation.
    for (std::size_t limit = 500'000; limit < 13'000'000; limit += 830'000) {
        World world({.backend = GetParam(), .memoryLimit = limit});
        world.reset(scene.physics, scene.bodies);
        world.step(40);
        EXPECT_THAT([&] { world.addBodies(large.bodies); },
                    failsWith<OutOfMemory>("4170 bodies need about 15 MB", "out of memory"));
        EXPECT_THAT([&] { world.reset({}, large.bodies); }, failsWith<OutOfMemory>("4101 bodies"));
        world.step(20);
        EXPECT_EQ(world.hash(), hashAfter(def(), scene, 60));
    }
}

TEST_P(Faults, ARestoreNearTheMemoryLimitIsWholeOrChangesNothing) {
    const Scene heap = smallHeap();
    World source({.backend = BackendChoice::Cpu});
    const std::vector<BodyId> ids = source.reset(kWeightless, std::span(heap.bodies).first(60));
    source.step(3);
    source.addJoints(std::vector<JointDef>(2000, {.bodyB = ids.back(), .limits = joints::distance(0, 100)}));
    const Snapshot jointed = source.snapshot();
    World roomy(def());
    roomy.reset(heap.physics, heap.bodies);
    const std::size_t least = roomy.memory().peakBytes;
    roomy.restore(jointed);

    std::set<bool> outcomes;
    for (std::size_t share = 0; share <= 40; ++share) {
        World world({.backend = GetParam(), .memoryLimit = least + (roomy.memory().peakBytes - least) * share / 40});
        world.reset(heap.physics, heap.bodies);
        bool isRestored = true;
        try {
            world.restore(jointed);
        } catch (const OutOfMemory&) {
            isRestored = false;
        }
        outcomes.insert(isRestored);
        EXPECT_EQ(world.bodyCount(), isRestored ? 60 : heap.bodies.size());
        EXPECT_EQ(world.stepsTaken(), isRestored ? 3 : 0);
        EXPECT_EQ(world.physics(), isRestored ? kWeightless : heap.physics);
    }
    EXPECT_EQ(outcomes.size(), 2);
}

TEST_P(Faults, AFailedGrowthStopsAtTheLastGoodStepWhichCanBeSaved) {
    const Scene scene = smallHeap();
    World roomy({.backend = GetParam(), .bufferScale = 0});
    roomy.reset(scene.physics, scene.bodies);
    roomy.step(20);
    World world({.backend = GetParam(), .bufferScale = 0, .memoryLimit = roomy.memory().bytes + 10'000});
    world.reset(scene.physics, scene.bodies);
    EXPECT_THAT([&] { world.step(150); }, failsWith<OutOfMemory>("out of memory"));
    EXPECT_GE(world.stepsTaken(), 20);
    EXPECT_EQ(world.hash(), hashAfter(def(), scene, world.stepsTaken()));

    roomy.restore(world.snapshot());
    roomy.step(150 - world.stepsTaken());
    EXPECT_EQ(roomy.hash(), hashAfter(def(), scene, 150));
}

TEST_P(Faults, ABodyThatTurnsNonFiniteIsRemovedAndItsNeighboursAreUnharmed) {
    const Scene scene = makePyramid(5);
    World world(def());
    World control(def());
    std::vector<BodyId> reported;
    world.onBroken([&](BodyId id) { reported.push_back(id); });
    const BodyId victim = world.reset(scene.physics, scene.bodies)[7];
    control.reset(scene.physics, scene.bodies);
    world.step(10);
    control.step(10);
    world.injectNonFinite(victim);
    control.removeBodies(std::array{victim});
    world.step(30);
    control.step(30);
    EXPECT_EQ(reported, std::vector{victim});
    EXPECT_EQ(world.hash(), control.hash());
}

TEST_P(Faults, TooManyBodiesInOnePlaceIsAnErrorAndNoHang) {
    World world(def());
    world.reset({}, std::vector<BodyDef>(40000));
    EXPECT_THAT([&] { world.step(); }, failsWith<Error>("too many bodies are in one place", "33554432"));
    world.reset(smallHeap().physics, smallHeap().bodies);
    world.step(5);
    EXPECT_EQ(world.hash(), hashAfter(def(), smallHeap(), 5));
}

// The GPU's turn is in the command line's tests, since the fault lasts as long as the process.
TEST(Checkpoint, OutlivesTheDevice) {
    World world({.backend = BackendChoice::Cpu, .checkpointSeconds = 0});
    world.reset(smallHeap().physics, smallHeap().bodies);
    world.step(50);
    world.injectDeviceError();
    EXPECT_THROW(world.step(), DeviceError);
    World rescued({.backend = BackendChoice::Cpu});
    rescued.restore(world.lastCheckpoint());
    EXPECT_EQ(rescued.stepsTaken(), 50);
    EXPECT_EQ(rescued.hash(), hashAfter({.backend = BackendChoice::Cpu}, smallHeap(), 50));
}

}  // namespace
}  // namespace scree::test
