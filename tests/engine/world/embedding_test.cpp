#include <future>

#if SCREE_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

#include "scree/worker.h"
#include "tests/support/caller.h"
#include "tests/support/errors.h"
#include "tests/support/eventually.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(Embedding);

void expectState(const std::vector<BodyState>& states, const Transform& transform, const BodyVelocity& velocity) {
    const BodyState& state =
        *std::ranges::find(states, transform.idIndex, [](const BodyState& s) { return s.id.index; });
    EXPECT_EQ(transform.position, state.position);
    EXPECT_EQ(transform.rotation, state.rotation);
    EXPECT_EQ(velocity.linear, state.velocity);
    EXPECT_EQ(velocity.angular, state.angularVelocity);
}

TEST_P(Embedding, AViewIsOfTheQueuedStepsEvenIfTheyHadToRunAgain) {
    const Scene scene = smallHeap();
    World world({.backend = GetParam(), .bufferScale = 0});
    World witness({.backend = BackendChoice::Cpu, .threads = 1});
    for (World* each : {&world, &witness}) {
        const std::vector<BodyId> ids = each->reset(scene.physics, scene.bodies);
        each->removeBodies(std::span(ids).subspan(8, 3));
        each->addBody({.position = {0, 12, 0}});
    }
    Caller caller(world);
    for (std::uint64_t step = 2; step <= 60; step += 2) {
        world.enqueueStep();
        world.enqueueStep();
        const BodyView view = world.view();
        caller.waitFor(view.ready);
        const auto transforms = caller.memory().read(view.transforms, view.count);
        const auto velocities = caller.memory().read(view.velocities, view.count);
        const auto ids = caller.memory().read(view.ids, view.count);
        witness.step(2);
        const std::vector<BodyState> states = witness.readBodies();
        ASSERT_EQ(view.step, step);
        ASSERT_EQ(view.count, states.size());
        ASSERT_EQ(view.onDevice, world.onGpu());
        for (std::size_t i = 0; i < view.count; ++i) {
            ASSERT_TRUE(world.contains(ids[i]) && ids[i].index == transforms[i].idIndex);
            expectState(states, transforms[i], velocities[i]);
        }
    }
    EXPECT_GT(world.memory().growths, 1);
}

TEST_P(Embedding, TheMirrorCarriesVelocitiesWhenAsked) {
    const Scene scene = smallHeap();
    World world({.backend = GetParam(), .switches = {.mirror = true}, .bufferScale = 0});
    World witness({.backend = BackendChoice::Cpu, .threads = 1});
    world.reset(scene.physics, scene.bodies);
    witness.reset(scene.physics, scene.bodies);
    world.onMirror([&](const MirrorFrame& frame) {
        witness.step();
        ASSERT_EQ(frame.step, witness.stepsTaken());
        ASSERT_EQ(frame.transforms.size(), scene.bodies.size());
        ASSERT_EQ(frame.velocities.size(), frame.step > 3 ? scene.bodies.size() : 0);
        const std::vector<BodyState> states = witness.readBodies();
        for (std::size_t i = 0; i < frame.velocities.size(); ++i) {
            expectState(states, frame.transforms[i], frame.velocities[i]);
        }
    });
    for (int step = 0; step < 40; ++step) {
        world.setSwitches({.mirror = true, .velocities = step >= 3});
        world.enqueueStep();
    }
    world.finish();
    EXPECT_EQ(witness.stepsTaken(), 40);
}

TEST_P(Embedding, AWorkersFrameAndEventsCanBeReadWithoutCuda) {
    const std::vector<BodyDef> bodies = onGround({{.position = {0, 1, 0}, .velocity = {4, 0, 0}, .events = true}});
    PhysicsWorker worker({.backend = GetParam(), .switches = {.velocities = true}}, {.paused = true});
    worker.post([&](World& world) { world.reset(kAwake, bodies); });
    worker.advance(25);
    ASSERT_TRUE(eventually([&] { return worker.frames().newest()->step == 25; }));
    const FrameExchange::Lease frame = worker.frames().newest();
    expectState(simulate(bodies, 25), frame->readBodies().at(1).current, frame->readVelocities().at(1));
    ASSERT_TRUE(eventually([&] { return worker.status().step == 25; }));
    EXPECT_EQ(worker.takeEvents().size(), 1);
    EXPECT_EQ(worker.takeEvents().size(), 0);
}

TEST_P(Embedding, WorldsRunSideBySideOnOneThreadOrSeveral) {
    const auto sceneOf = [](std::uint64_t seed) {
        return GetParam() == BackendChoice::Cuda ? makePile(30, 12, PileShapes::Mixed, seed) : smallHeap(seed);
    };
    constexpr std::uint64_t kWorlds = 3;
    constexpr std::uint64_t kSteps = 60;
    std::vector<std::string> alone;
    std::vector<std::future<std::string>> onThreads;
    std::deque<World> inTurn;
    for (std::uint64_t seed = 0; seed < kWorlds; ++seed) {
        alone.push_back(hashAfter(def(), sceneOf(seed), kSteps));
        inTurn.emplace_back(def()).reset(sceneOf(seed).physics, sceneOf(seed).bodies);
    }
    for (std::uint64_t seed = 0; seed < kWorlds; ++seed) {
        onThreads.push_back(std::async(std::launch::async, hashAfter, def(), sceneOf(seed), kSteps));
    }
    for (std::uint64_t turn = 0; turn < kWorlds * kSteps; ++turn) {
        inTurn[turn % kWorlds].enqueueStep();
    }
    for (std::uint64_t seed = 0; seed < kWorlds; ++seed) {
        EXPECT_EQ(inTurn[seed].hash(), alone[seed]);
        EXPECT_EQ(onThreads[seed].get(), alone[seed]);
    }
    EXPECT_NE(alone[0], alone[1]);
}

TEST_P(Embedding, AWorkerThatIsPausedKeepsItsEditsForARescue) {
    PhysicsWorker worker({.backend = GetParam(), .checkpointSeconds = 1e6}, {.paused = true});
    worker.post([](World& world) { world.addBody({.name = "late"}); });
    ASSERT_TRUE(eventually([&] { return !worker.status().busy; }));
    std::promise<Snapshot> rescued;
    worker.post([&](World& world) { rescued.set_value(world.lastCheckpoint()); });
    const Snapshot snapshot = rescued.get_future().get();
    ASSERT_EQ(snapshot.bodies.size(), 1);
    EXPECT_EQ(snapshot.bodies[0].name, "late");
}

TEST(Device, OneThatIsNotThereIsRefusedAndNotReplaced) {
    for (const int device : {-1, 4096}) {
        EXPECT_THAT([&] { World({.device = device}); },
                    failsWith<Error>("CUDA backend cannot be used", probeGpu(device).whyNot));
    }
    EXPECT_EQ(World({.backend = BackendChoice::Cpu}).device(), -1);
}

TEST(Device, AWorkerStepsOnTheOneThatWasChosenOnTheGpu) {
    SCREE_SKIP_WITHOUT_GPU();
#if SCREE_HAS_CUDA
    for (int device = 0; probeGpu(device).gpu; ++device) {
        PhysicsWorker worker({.device = device});
        worker.post([](World& world) { world.addBody({}); });
        ASSERT_TRUE(eventually([&] { return worker.status().step > 2 && worker.frames().newest()->bodyCount == 1; }));
        const FrameExchange::Lease frame = worker.frames().newest();
        cudaPointerAttributes attributes{};
        ASSERT_EQ(cudaPointerGetAttributes(&attributes, frame->bodies), cudaSuccess);
        EXPECT_EQ(attributes.device, device);
        EXPECT_EQ(frame->device, device);
        EXPECT_EQ(probeGpu().gpu.value_or(GpuInfo{}).device, 0) << "the caller's own device has changed";
    }
#endif
}

TEST(Device, AProgramMaySynchroniseItWhileGraphsAreBuiltOnTheGpu) {
    SCREE_SKIP_WITHOUT_GPU();
#if SCREE_HAS_CUDA
    std::atomic<int> failures = 0;
    World world({.backend = BackendChoice::Cuda});
    world.reset(smallHeap().physics, smallHeap().bodies);
    {
        const std::jthread program([&](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
                failures += cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
            }
        });
        for (int step = 0; step < 100; ++step) {
            world.setProfiling(step % 2 == 0);  // Each change needs a new graph.
            world.step();
        }
    }
    EXPECT_EQ(failures, 0);
    EXPECT_EQ(world.hash(), hashAfter({.backend = BackendChoice::Cpu}, smallHeap(), 100));
#endif
}

}  // namespace
}  // namespace scree::test
