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
    EXPECT_THAT(gapsBetween(blocks), ElementsAre(FieldsAre(6, 7)));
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
