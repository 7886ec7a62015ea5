#include <atomic>

#include "scree/worker.h"
#include "tests/support/errors.h"
#include "tests/support/eventually.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

TEST(FrameExchange, SkipsAPublishWhileTheFreeSlotIsRead) {
    FrameExchange exchange;
    {
        const FrameExchange::Lease old = exchange.newest();
        ASSERT_TRUE(exchange.claim());
        EXPECT_FALSE(exchange.claim());
        EXPECT_EQ(exchange.newest()->step, 0);
        exchange.commit({.step = 1});
        EXPECT_FALSE(exchange.claim());
        EXPECT_EQ(old->step, 0);
    }
    ASSERT_TRUE(exchange.claim());
    exchange.abandon();
    EXPECT_EQ(exchange.newest()->step, 1);
}

TEST(FrameExchange, NeverShowsATornFrame) {
    // Every body moves one metre a step, so a frame from two steps would show.
    constexpr PhysicsSettings kPhysics{.gravity = {}, .timestep = 1.0F / 64};
    std::vector<BodyDef> bodies(300, {.velocity = {64, 0, 0}});
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        bodies[i].position.y = 3 * static_cast<float>(i);
    }
    PhysicsWorker worker({.backend = BackendChoice::Cpu}, {.flatOut = true});
    std::uint64_t framesSeen = 0;
    std::uint64_t lastStep = 0;
    EXPECT_TRUE(eventually([&] {
        if (framesSeen % 20 == 0) {
            const auto count = static_cast<std::size_t>(20 + ++framesSeen);
            worker.post([&, count](World& world) { world.reset(kPhysics, std::span(bodies).first(count)); });
        }
        const FrameExchange::Lease frame = worker.frames().newest();
        const auto step = static_cast<float>(frame->step);
        for (const FrameBody& body : std::span(frame->bodies, frame->bodyCount)) {
            EXPECT_EQ(body.current.position.x, step);
            EXPECT_EQ(body.previous.position.x, std::max(step - 1, 0.0F));
        }
        framesSeen += std::exchange(lastStep, frame->step) != frame->step ? 1 : 0;
        return framesSeen >= 200;
    }));
}

SCREE_ON_EACH_BACKEND(Worker);

void load(PhysicsWorker& worker) {
    worker.post([](World& world) { world.reset(smallHeap().physics, smallHeap().bodies); });
}

TEST_P(Worker, TakesOnlyTheStepsAskedForWhilePaused) {
    PhysicsWorker worker({.backend = GetParam(), .switches = {.mirror = true}}, {.paused = true});
    load(worker);
    worker.advance(40);
    worker.advance(1);
    ASSERT_TRUE(eventually([&] { return !worker.status().busy; }));
    EXPECT_EQ(worker.status().step, 41);
    EXPECT_EQ(worker.status().mirroredStep, 41);
    EXPECT_EQ(worker.frames().newest()->step, 41);
    EXPECT_EQ(worker.takeRecords().size(), 41);

    std::string hash;
    worker.post([&](World& world) { hash = world.hash(); });
    ASSERT_TRUE(eventually([&] { return !worker.status().busy; }));
    EXPECT_EQ(hash, hashAfter(def(), smallHeap(), 41));
}

TEST_P(Worker, OutrunsAStalledReaderAndPublishesTheLastStepBeforeAPause) {
    PhysicsWorker worker(def(), {.flatOut = true});
    load(worker);
    {
        const FrameExchange::Lease stalled = worker.frames().newest();
        ASSERT_TRUE(eventually([&] { return worker.status().step > stalled->step + 30; }));
        worker.setPacing({.paused = true});
        worker.advance(1);
        ASSERT_TRUE(eventually([&] { return !worker.status().busy; }));
    }
    EXPECT_TRUE(eventually([&] { return worker.frames().newest()->step == worker.status().step; }));
}

TEST_P(Worker, LeavesFramesAndStatusWithinReachDuringALongCommand) {
    std::atomic<bool> begun = false;
    std::atomic<bool> released = false;
    PhysicsWorker worker(def(), {.paused = true});
    load(worker);
    ASSERT_TRUE(eventually([&] { return worker.frames().newest()->bodyCount > 0; }));
    worker.post([&](World&) {
        begun = true;
        eventually([&] { return released.load(); });
    });
    ASSERT_TRUE(eventually([&] { return begun.load(); }));
    EXPECT_EQ(worker.frames().newest()->bodyCount, smallHeap().bodies.size());
    EXPECT_TRUE(worker.status().busy);
    released = true;
}

TEST_P(Worker, TurnsABadCommandIntoANoticeAndGoesOn) {
    PhysicsWorker worker(def());
    worker.post([](World& world) { world.setPhysics({.substeps = 0}); });
    load(worker);
    ASSERT_TRUE(eventually([&] { return worker.status().bodies > 0 && worker.status().step > 2; }));
    EXPECT_THAT(worker.takeNotices(), testing::ElementsAre(testing::HasSubstr("substeps")));
}

}  // namespace
}  // namespace scree::test
