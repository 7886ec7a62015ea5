#include "app/sandbox/frame_blend.h"

#include <gtest/gtest.h>

namespace scree::test {
namespace {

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
