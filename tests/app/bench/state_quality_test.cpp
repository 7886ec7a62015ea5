#include "app/bench/state_quality.h"

#include "tests/support/worlds.h"

namespace scree::test {
namespace {

TEST(StateQuality, MeasuresOverlapSpeedAndLoss) {
    const std::vector<BodyDef> start = onGround({{}, {.shape = ShapeDef::sphere(0.5F)}, {}});
    const StateQuality quality =
        measureQuality(start, std::vector<BodyState>{{},
                                                     {.position = {0, 0.49F, 0}},
                                                     {.position = {0, 1.46F, 0}, .velocity = {3, 0, 0}},
                                                     {.position = {0, 9, 0}}});
    EXPECT_NEAR(quality.overlapMean, 20, 0.01);
    EXPECT_NEAR(quality.overlapMax, 30, 0.01);
    EXPECT_NEAR(quality.speedRms, std::sqrt(3), 1e-6);
    EXPECT_EQ(quality.lost, 0);
    EXPECT_EQ(measureQuality(onGround({{}}), std::vector<BodyState>{{}, {.position = {0, -2, 0}}}).lost, 1);
}

}  // namespace
}  // namespace scree::test
