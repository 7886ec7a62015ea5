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

TEST(Divergence, NamesTheFirstPointAndItsDeformable) {
    World first({.backend = BackendChoice::Cpu, .threads = 1});
    World second({.backend = BackendChoice::Cpu, .threads = 1});
    DeformableDef rope{.points = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}};
    first.addDeformables(std::vector{rope, rope});
    second.addDeformable(rope);
    EXPECT_EQ(findDifference(first, second), "deformable 1 is in only one of them");
    const DeformableId id = second.addDeformable(rope);
    EXPECT_EQ(findDifference(first, second), std::nullopt);
    rope.velocities = {{}, {}, {0, 0, 1}};
    second.changeDeformables({&id, 1}, {&rope, 1});
    EXPECT_EQ(findDifference(first, second), "point 2 of deformable 1 has vz = 0 and 1");
}

TEST(Divergence, NamesTheFirstParticleAndItsFluid) {
    const std::vector<ParticleState> first{{.fluid = {1}}, {.fluid = {4}}, {.fluid = {4}}};
    std::vector<ParticleState> second = first;
    EXPECT_EQ(findDifference(first, second), std::nullopt);
    EXPECT_EQ(findDifference(first, std::span(second).subspan(1)), "fluid 1 has 1 particles and 0");
    EXPECT_EQ(findDifference(std::span(first).first(2), second), "fluid 4 has 1 particles and 2");
    second[2].position.y = 1;
    EXPECT_EQ(findDifference(first, second), "particle 1 of fluid 4 has y = 0 and 1");
}

}  // namespace
}  // namespace scree::test
