#include <set>

#include "tests/support/random_bodies.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(Determinism);

constexpr std::uint64_t kSteps = 100;

// A change to these is a change to the physics: raise kPhysicsVersion with it.
TEST_P(Determinism, HashesArePinned) {
    EXPECT_EQ(hashAfter(def(), smallHeap(), kSteps), "ddc4264a584c3fe8");
    EXPECT_EQ(hashAfter(def(), makePyramid(6), kSteps), "e0337fd0b16cf973");
    EXPECT_EQ(hashAfter(def(), loadScene("mixed-512"), 300), "a5577b13d48ac798");
}

TEST_P(Determinism, ASnapshotOfAnOlderPhysicsKeepsItsBodiesAndDropsItsCache) {
    World world(def());
    world.reset(smallHeap().physics, smallHeap().bodies);
    world.step(kSteps);
    Snapshot old = world.snapshot();
    const std::string saved = world.hash();
    old.physicsVersion = kPhysicsVersion - 1;
    world.restore(old);
    EXPECT_EQ(world.hash(), saved);
    EXPECT_EQ(world.snapshot().physicsVersion, kPhysicsVersion);
    world.step(10);

    World withoutCache(def());
    old.physicsVersion = kPhysicsVersion;
    old.cache.clear();
    withoutCache.restore(old);
    withoutCache.step(10);
    EXPECT_EQ(world.hash(), withoutCache.hash());
}

TEST_P(Determinism, ASleepingWorldIsTheSameAfterOddAndEvenNumbersOfSteps) {
    World world(def());
    world.reset({}, onGround({{.position = {0, 0.5F, 0}, .events = true}, {.position = {0, 1.5F, 0}}}),
                std::vector<JointDef>{
                    {.bodyA = BodyId{1, 0}, .bodyB = BodyId{2, 0}, .limits = joints::distance(0, 1), .collide = true}});
    world.step(120);
    const Snapshot asleep = world.snapshot();
    std::set<std::string> hashes;
    for (std::uint64_t idle = 0; idle < 4; ++idle) {
        world.restore(asleep);
        world.step(idle);
        EXPECT_TRUE(world.snapshot().cache == asleep.cache && world.snapshot().touching == asleep.touching);
        world.blast({{{0.2F, 0, 0}, 5}, 3});
        world.step(40);
        world.checkInvariants();
        hashes.insert(world.hash());
    }
    EXPECT_EQ(hashes.size(), 1);
}

TEST_P(Determinism, NoSwitchChangesTheHash) {
    const std::string expected = hashAfter({.backend = BackendChoice::Cpu, .threads = 1}, smallHeap(), kSteps);
    World world(def());
    for (unsigned start = 0; start < 4; ++start) {
        world.reset(smallHeap().physics, smallHeap().bodies);
        for (unsigned step = 0; step < kSteps; ++step) {
            const unsigned bits = step / (start + 1) + start;
            world.setSwitches({(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0, (bits & 8U) != 0});
            world.setProfiling((bits & 16U) != 0);
            world.enqueueStep();
        }
        EXPECT_EQ(world.hash(), expected);
    }
}

TEST_P(Determinism, BuffersThatMustGrowChangeNothing) {
    const Scene crowd{.bodies = onGround(randomCloud(4, 600, 4, 3))};
    World world({.backend = GetParam(), .bufferScale = 0});
    world.reset(crowd.physics, crowd.bodies);
    world.step(12);
    EXPECT_GE(world.memory().growths, 3);
    EXPECT_EQ(world.stepsTaken(), 12);
    EXPECT_EQ(world.hash(), hashAfter({.backend = BackendChoice::Cpu, .threads = 1, .bufferScale = 20}, crowd, 12));
}

TEST_P(Determinism, ASnapshotGoesOnBitForBitOnTheOtherBackend) {
    const Scene scene = smallHeap();
    World first(def());
    const std::vector<BodyId> ids = first.reset(scene.physics, scene.bodies);
    first.step(kSteps);
    first.removeBodies(std::span(ids).subspan(10, 5));
    World second({.backend = BackendChoice::Cpu});
    second.restore(first.snapshot());
    World third(def());
    third.restore(second.snapshot());

    for (World* world : {&first, &second, &third}) {
        EXPECT_EQ(world->addBodies(std::vector<BodyDef>{{.position = {0, 9, 0}}})[0], (BodyId{14, 1}));
        world->step(kSteps);
    }
    EXPECT_EQ(second.stepsTaken(), 2 * kSteps);
    EXPECT_EQ(second.hash(), first.hash());
    EXPECT_EQ(third.hash(), first.hash());
}

}  // namespace
}  // namespace scree::test
