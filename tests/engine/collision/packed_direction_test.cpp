#include "collision/packed_direction.h"

#include <gtest/gtest.h>

#include <random>

namespace scree::test {
namespace {

TEST(PackedDirection, KeepsAnyDirectionCloselyAndTheAxesExactly) {
    std::mt19937 random(3);
    std::normal_distribution<float> normal;
    for (int i = 0; i < 10000; ++i) {
        const Vec3 direction = directionOr({normal(random), normal(random), normal(random)}, {0, 1, 0});
        ASSERT_LT(length(PackedDirection::of(direction).unpacked() - direction), 1e-4F);
    }
    for (u32 i = 0; i < 6; ++i) {
        const Vec3 axis = bitsOf(1U << i / 2) * (i % 2 == 0 ? 1.0F : -1.0F);
        EXPECT_EQ(PackedDirection::of(axis).unpacked(), axis);
    }
    EXPECT_EQ(PackedDirection{}.unpacked(), Vec3(0));
}

}  // namespace
}  // namespace scree::test
