#include "app/cli/divergence.h"

#include <gtest/gtest.h>

namespace scree::test {
namespace {

TEST(Divergence, NamesTheFirstBodyAndValue) {
    const std::vector<BodyState> first{{.id = {3, 0}}, {.id = {5, 0}}, {.id = {6, 0}}};
    std::vector<BodyState> second = first;
    EXPECT_EQ(findDifference(first, second), std::nullopt);
    EXPECT_EQ(findDifference(first, std::span(second).first(2)), "body 6 is in only one of them");
    second[1].velocity.y = -0.0F;
    second[2].position.x = 1;
    EXPECT_EQ(findDifference(first, second), "body 5 has vy = 0 and -0");
}

}  // namespace
}  // namespace scree::test
