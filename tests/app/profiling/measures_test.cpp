#include "app/bench/state_quality.h"
#include "app/cli/divergence.h"
#include "app/profiling/timed_run.h"
#include "app/sandbox/frame_blend.h"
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

TEST(StateQuality, MeasuresOverlapSpeedAndLoss) {
    const std::vector<BodyDef> start = onGround({{}, {.shape = ShapeDef::sphere(0.5F)}, {}});
    const StateQuality quality =
        judgeState(start, std::vector<BodyState>{{},
                                                 {.position = {0, 0.49F, 0}},
                                                 {.position = {0, 1.46F, 0}, .velocity = {3, 0, 0}},
                                                 {.position = {0, 9, 0}}});
    EXPECT_NEAR(quality.overlapMean, 20, 0.01);
    EXPECT_NEAR(quality.overlapMax, 30, 0.01);
    EXPECT_NEAR(quality.speedRms, std::sqrt(3), 1e-6);
    EXPECT_EQ(quality.lost, 0);
    EXPECT_EQ(judgeState(onGround({{}}), std::vector<BodyState>{{}, {.position = {0, -2, 0}}}).lost, 1);
}

TEST(Divergence, NamesTheFirstBodyAndValue) {
    const std::vector<BodyState> first{{.id = {3, 0}}, {.id = {5, 0}}, {.id = {6, 0}}};
    std::vector<BodyState> second = first;
    EXPECT_EQ(findDifference(first, second), std::nullopt);
    EXPECT_EQ(findDifference(first, std::span(second).first(2)), "body 6 is in only one of them");
    second[1].velocity.y = -0.0F;
    second[2].position.x = 1;
    EXPECT_EQ(findDifference(first, second), "body 5 has vy = 0 and -0");
}

TEST(FrameBlend, PlaysAStepOverItsTimestepOrItsOwnLongerTime) {
    using namespace std::chrono_literals;
    const WorkerStatus status{.physics = {.timestep = 0.02F}};
    const Clock::time_point start = Clock::now();
    FrameBlend blend;
    EXPECT_NEAR(blend.at({.step = 1, .publishedAt = start}, status, start + 5ms), 0.25, 1e-4);
    EXPECT_EQ(blend.at({.step = 1, .publishedAt = start + 80ms}, status, start + 81ms), 1);
    EXPECT_NEAR(blend.at({.step = 2, .publishedAt = start + 100ms}, status, start + 150ms), 0.5, 1e-4);
}

}  // namespace
}  // namespace scree::test
