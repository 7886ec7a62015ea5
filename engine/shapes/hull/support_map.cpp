#include "shapes/hull/support_map.h"

#include <algorithm>
#include <numeric>

namespace scree {
namespace {

using IndexLists = std::vector<std::vector<u32>>;

/// Fills the cells of the cube of directions by quartering each side again and again.
class DirectionCells {
public:
    DirectionCells(const Polytope& polytope, u32 resolution)
        : cells(std::size_t{6} * resolution * resolution), points_(polytope.points), resolution_(resolution) {
        std::vector<u32> all(points_.size());
        std::iota(all.begin(), all.end(), 0U);
        for (u32 side = 0; side < 6; ++side) {
            fill(side, 0, 0, resolution, all);
        }
    }

    IndexLists cells;

private:
    /// A corner that another beats along all four edges of a square of directions is beaten throughout it. The rivals
    /// are the corners that are farthest through the square's middle and along those edges.
    void fill(u32 side, u32 column, u32 row, u32 width, std::vector<u32> corners) {
        const double half = static_cast<double>(width) / resolution_;
        const double u = 2.0 * column / resolution_ - 1 + half;
        const double v = 2.0 * row / resolution_ - 1 + half;
        const auto axis = static_cast<int>(side / 2);
        const auto seenFromSide = [&](u32 corner) {
            const Vec3 p = points_[corner];
            return glm::dvec3(side % 2 == 0 ? p[axis] : -p[axis], p[(axis + 1) % 3], p[(axis + 2) % 3]);
        };
        for (const glm::dvec2 toward : {glm::dvec2(0), {-half, -half}, {half, half}, {-half, half}, {half, -half}}) {
            const glm::dvec3 direction(1, u + toward.x, v + toward.y);
            const glm::dvec3 rival = seenFromSide(
                std::ranges::max(corners, {}, [&](u32 corner) { return glm::dot(seenFromSide(corner), direction); }));
            std::erase_if(corners, [&](u32 corner) {
                const glm::dvec3 lead = rival - seenFromSide(corner);
                return lead.x + u * lead.y + v * lead.z > half * (std::abs(lead.y) + std::abs(lead.z));
            });
        }
        if (width == 1) {
            cells[(side * resolution_ + row) * resolution_ + column] = std::move(corners);
            return;
        }
        for (u32 i = 0; i < 4; ++i) {
            fill(side, column + i % 2 * width / 2, row + i / 2 * width / 2, width / 2, corners);
        }
    }

    const std::vector<Vec3>& points_;
    u32 resolution_;
};

}  // namespace

std::vector<u32> supportMapOf(const Polytope& polytope) {
    constexpr u32 kMaxResolution = 256;
    u32 resolution = 4;
    while (resolution < kMaxResolution && std::size_t{12} * resolution * resolution < polytope.points.size()) {
        resolution *= 2;
    }
    IndexLists lists = DirectionCells(polytope, resolution).cells;
    const std::size_t cellCount = lists.size();
    lists.resize(cellCount + polytope.points.size());
    for (u32 face = 0; face < polytope.faces.size(); ++face) {
        for (const u32 corner : polytope.faces[face].corners) {
            lists[cellCount + corner].push_back(face);
        }
    }
    std::vector<u32> words{resolution, static_cast<u32>(lists.size()) + 2};
    for (const std::vector<u32>& list : lists) {
        words.push_back(words.back() + static_cast<u32>(list.size()));
    }
    for (const std::vector<u32>& list : lists) {
        words.insert(words.end(), list.begin(), list.end());
    }
    return words;
}

}  // namespace scree
