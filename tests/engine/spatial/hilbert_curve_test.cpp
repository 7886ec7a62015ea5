#include "spatial/hilbert_curve.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <glm/glm.hpp>

namespace scree::test {
namespace {

TEST(HilbertCurve, EachStepGoesToANeighbour) {
    std::vector<std::pair<u64, glm::ivec3>> cells;
    for (u32 i = 0; i < 512; ++i) {
        cells.emplace_back(hilbertIndex(i % 8, i / 8 % 8, i / 64), glm::ivec3(i % 8, i / 8 % 8, i / 64));
    }
    std::ranges::sort(cells, {}, [](const auto& cell) { return cell.first; });
    for (std::size_t i = 1; i < cells.size(); ++i) {
        EXPECT_EQ(cells[i].first, i);
        EXPECT_EQ(glm::length(glm::vec3(cells[i].second - cells[i - 1].second)), 1);
    }
}

}  // namespace
}  // namespace scree::test
