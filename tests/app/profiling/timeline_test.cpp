#include "app/profiling/timeline.h"

#include <gmock/gmock.h>

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

/// The second branch outlasts the first, and nothing runs from 6 to 7.
History forkedHistory(Matter second) {
    History history;
    history.add(StepRecord{.step = 1,
                           .compute = {0, 10},
                           .kernels = {{"Solve", "a", {0, 1}},
                                       {"Solve", "b", {1, 2}},
                                       {"Solve", "c", {0, 6}, 1},
                                       {"Finish", "d", {7, 9}},
                                       {"Finish", "e", {7, 8}, 1}},
                           .branches = {Matter::Bodies, second}});
    return history;
}

TEST(Timeline, GivesEachBranchALaneAndFindsGapsAcrossThem) {
    const std::vector<TimelineBlock> blocks = layOutTimeline(forkedHistory(Matter::Fluids), {0, 10});
    std::vector<std::tuple<TimelineLane, std::string, double, double>> stages;
    for (const TimelineBlock& block : blocks) {
        if (!block.isKernel) {
            stages.emplace_back(block.lane, block.name, block.time.begin, block.time.end);
        }
    }
    using enum TimelineLane;
    EXPECT_THAT(stages, ElementsAre(FieldsAre(Compute, "Solve", 0, 2), FieldsAre(FluidBranch, "Solve", 0, 6),
                                    FieldsAre(Compute, "Finish", 7, 9), FieldsAre(FluidBranch, "Finish", 7, 8),
                                    FieldsAre(Compute, "Publish", 9, 10)));
    EXPECT_THAT(lanesFor(blocks), ElementsAre(Compute, FluidBranch, Copy, Worker, Render));
    EXPECT_THAT(gapsBetween(blocks), ElementsAre(FieldsAre(FieldsAre(6, 7), true)));
}

/// The gaps between steps of 2 ms that begin at these times. In real time, one is due every 16 ms.
std::vector<TimelineGap> gapsOfSteps(const Pacing& pacing, const std::vector<double>& begins) {
    History history;
    for (const double begin : begins) {
        history.notePacing(pacing, 0.016F, begin + 3);
        history.add(StepRecord{.step = history.steps.size() + 1,
                               .compute = {begin, begin + 2},
                               .enqueue = {begin - 0.125, begin},
                               .wait = {begin, begin + 2}});
    }
    return gapsBetween(layOutTimeline(history, {0, 1000}));
}

auto isGap(double begin, double end, bool isFault) {
    return FieldsAre(FieldsAre(testing::DoubleNear(begin, 1e-3), testing::DoubleNear(end, 1e-3)), isFault);
}

TEST(Timeline, AWaitThatThePacingAsksForIsNoFault) {
    EXPECT_THAT(gapsOfSteps({}, {10, 26, 42.25}), ElementsAre(isGap(12, 26, false), isGap(28, 42.25, false)));
    EXPECT_THAT(gapsOfSteps({.timeScale = 0.25F}, {10, 74}), ElementsAre(isGap(12, 74, false)));
    EXPECT_THAT(gapsOfSteps({.flatOut = true, .budget = 0.25F}, {10, 18.5}), ElementsAre(isGap(12, 18.5, false)));
    EXPECT_THAT(gapsOfSteps({.paused = true, .flatOut = true}, {10, 500}), ElementsAre(isGap(12, 500, false)));
}

TEST(Timeline, IdlingWhileAStepIsDueIsAFault) {
    EXPECT_THAT(gapsOfSteps({.flatOut = true}, {10, 12.5}), ElementsAre(isGap(12, 12.5, true)));
    EXPECT_THAT(gapsOfSteps({}, {10, 40}), ElementsAre(isGap(12, 25.875, false), isGap(25.875, 40, true)));
    EXPECT_THAT(gapsOfSteps({.timeScale = 16}, {10, 12.5}), ElementsAre(isGap(12, 12.5, true)));
}

TEST(Timeline, APauseExcusesOnlyItsOwnGap) {
    History history;
    for (const double begin : {10.0, 200.0, 205.0}) {
        history.notePacing({.flatOut = true}, 0.016F, begin + 3);
        history.add(
            StepRecord{.step = history.steps.size() + 1, .compute = {begin, begin + 2}, .enqueue = {begin, begin}});
        history.notePacing({.paused = begin < 100, .flatOut = true}, 0.016F, begin + 4);
    }
    EXPECT_THAT(gapsBetween(layOutTimeline(history, {0, 1000})),
                ElementsAre(isGap(12, 200, false), isGap(202, 205, true)));
}

TEST(Timeline, GivesTheBodiesOwnBranchesLanesToo) {
    using enum TimelineLane;
    History history = forkedHistory(Matter::Bodies);
    history.steps[0].branches.resize(4, Matter::Bodies);
    history.steps[0].kernels.push_back({"Manifolds", "f", {6, 7}, 3});
    const std::vector<TimelineBlock> blocks = layOutTimeline(history, {0, 10});
    EXPECT_THAT(lanesFor(blocks), ElementsAre(Compute, SecondBranch, FourthBranch, Copy, Worker, Render));
    EXPECT_THAT(gapsBetween(blocks), ElementsAre());
}

TEST(Timeline, NamesABranchOfATraceByItsMatter) {
    const auto fluid = testing::HasSubstr("Fluid branch");
    const auto deformable = testing::HasSubstr("Deformable branch");
    EXPECT_THAT(traceJson(forkedHistory(Matter::Deformables)), AllOf(Not(fluid), deformable));
    History all = forkedHistory(Matter::Fluids);
    EXPECT_THAT(traceJson(all), AllOf(fluid, Not(deformable)));
    all.steps[0].branches.push_back(Matter::Deformables);
    all.steps[0].kernels.push_back({"Points", "f", {7, 8}, 2});
    EXPECT_THAT(traceJson(all), AllOf(fluid, deformable));
}

}  // namespace
}  // namespace scree::test
