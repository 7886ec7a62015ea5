#include "exec/exact_sums.h"

#include <gtest/gtest.h>

#include "scenes/model/random.h"

namespace scree::test {
namespace {

TEST(ExactSums, WhatIsSmallSurvivesWhatCancels) {
    for (const float small : {1e-30F, -3.7F, 1e20F}) {
        ExactSum sum;
        for (const float value : {1e35F, small, -1e35F}) {
            sum.add(value);
        }
        EXPECT_EQ(sum.get(), small);
    }
}

TEST(ExactSums, VectorsOfEitherSignKeepTheirPrecisionAndAreTakenOnce) {
    Random random(1);
    WideSum wide;
    PackedSum packed;
    glm::dvec3 exact(0);
    for (int i = 0; i < 100; ++i) {
        const Vec3 value{random.between(-1, 0), random.between(0, 1), random.between(-1, 1)};
        wide.add(value);
        packed.add(value, 0.25F);
        exact += glm::dvec3(value);
    }
    const PackedSum::Total total = packed.take(PackedSum(packed));
    EXPECT_LT(length(wide.take() - Vec3(exact)), 1e-5);
    EXPECT_LT(length(total.value - Vec3(exact)), 2e-5);
    EXPECT_EQ(total.weight, 25);
    EXPECT_EQ(wide.take(), Vec3(0));
    EXPECT_EQ(packed.take(PackedSum(packed)).value, Vec3(0));
}

}  // namespace
}  // namespace scree::test
