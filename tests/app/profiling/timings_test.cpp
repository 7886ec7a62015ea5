#include "app/profiling/timed_run.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

TEST(Timings, SummariseTheLastHalfAndTheTail) {
    const StepSummary summary = summarise(std::array{100.0, 50.0, 20.0, 3.0, 1.0, 6.0});
    EXPECT_EQ(summary.lastHalfMedian, 3);
    EXPECT_EQ(summary.mean, 30);
    EXPECT_NEAR(summary.p99, 97.5, 1e-9);
    EXPECT_EQ(summary.max, 100);
}

TEST(Timings, CountOnlyTheCopyTimeBesideCompute) {
    StepTotals totals;
    totals.add({.compute = {0, 4}, .copy = {3, 5}});
    totals.add({.compute = {7, 10}, .copy = {5, 7}});
    EXPECT_EQ(totals.hiddenShare(), 0.25);
    EXPECT_EQ(totals.busyShare(), 0.7);
}

TEST(TimedRun, LeavesNoEventsToPileUp) {
    World world;
    const std::vector<BodyDef> bodies = onGround({{.position = {0, 0.6F, 0}, .events = true}});
    world.reset({}, bodies);
    world.step(30);
    ASSERT_FALSE(world.takeEvents().empty());
    world.reset({}, bodies);
    timeSteps(world, 30);
    EXPECT_TRUE(world.takeEvents().empty());
}

}  // namespace
}  // namespace scree::test
