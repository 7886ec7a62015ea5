#include <gmock/gmock.h>

#include "app/profiling/history.h"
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

TEST(Timings, KernelsShareTheirOwnWorkAndNotTheTimeOfTheWindow) {
    // In every step the window takes 20 ms from one of the four launches, or from the publishing after them.
    const std::array<std::pair<const char*, double>, 4> launches{
        {{"pairs", 4}, {"solve", 2}, {"solve", 2}, {"solve", 2}}};
    History history;
    history.add(StepRecord{.compute = {0, 50}});
    for (std::size_t step = 0; step < 10; ++step) {
        StepRecord record{.compute = {0, 31}};
        double time = 0;
        for (std::size_t i = 0; i < launches.size(); ++i) {
            const double end = time + launches.at(i).second + (step % 5 == i ? 20 : 0);
            record.kernels.push_back({"Stage", launches.at(i).first, {std::exchange(time, end), end}});
        }
        history.add(record);
    }
    history.steps.back().kernels.push_back({"Stage", "once", {30, 31}});
    using testing::FieldsAre;
    EXPECT_THAT(history.kernelTimesOfLast(kRecentSteps),
                testing::ElementsAre(FieldsAre("solve", 6, 0.6), FieldsAre("pairs", 4, 0.4), FieldsAre("once", 0, 0)));
    EXPECT_TRUE(History().kernelTimesOfLast(kRecentSteps).empty());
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
