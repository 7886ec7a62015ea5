#include "render/skin/smoothing.h"

#include <algorithm>
#include <numeric>

namespace scree {
namespace {

/// Calls `visit(triangle, runsTheSameWay)` for each triangle on the edge that starts at a corner.
template <class Visit>
void visitEdge(std::span<const u32> triangles, const CornerGroups& byPoint, u32 corner, const Visit& visit) {
    const u32 from = triangles[corner];
    const u32 to = triangles[cornerAfter(corner, 1)];
    // The end with fewer triangles is searched, since the other may be the hub of thousands.
    const bool isBackward = byPoint[to].size() < byPoint[from].size();
    const u32 otherEnd = isBackward ? from : to;
    for (const u32 candidate : byPoint[isBackward ? to : from]) {
        const bool leaves = triangles[cornerAfter(candidate, 1)] == otherEnd;
        if (leaves || triangles[cornerAfter(candidate, 2)] == otherEnd) {
            visit(candidate / 3, leaves != isBackward);
        }
    }
}

}  // namespace

CornerGroups::CornerGroups(std::span<const u32> numbers, std::size_t count)
    : starts_(count + 1), corners_(numbers.size()) {
    for (const u32 number : numbers) {
        ++starts_[number];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto corner = static_cast<u32>(numbers.size()); corner-- > 0;) {
        corners_[--starts_[numbers[corner]]] = corner;
    }
}

void windAlike(std::vector<u32>& triangles, std::size_t pointCount) {
    const CornerGroups byPoint(triangles, pointCount);
    std::vector<int> sides(triangles.size() / 3);  // 1 to keep, -1 to turn over, 0 until it is reached.
    std::vector<u32> pending;
    const auto reach = [&](u32 triangle, int side) {
        if (sides[triangle] == 0) {
            sides[triangle] = side;
            pending.push_back(triangle);
        }
    };
    for (u32 seed = 0; seed < sides.size(); ++seed) {
        reach(seed, 1);
        while (!pending.empty()) {
            const u32 triangle = pending.back();
            const int side = sides[triangle];
            pending.pop_back();
            for (u32 i = 0; i < 3; ++i) {
                visitEdge(triangles, byPoint, 3 * triangle + i,
                          [&](u32 other, bool runsTheSameWay) { reach(other, runsTheSameWay ? -side : side); });
            }
        }
    }
    for (std::size_t triangle = 0; triangle < sides.size(); ++triangle) {
        if (sides[triangle] < 0) {
            std::swap(triangles[3 * triangle + 1], triangles[3 * triangle + 2]);
        }
    }
}

Vec3 areaAt(std::span<const Float3> points, std::span<const u32> triangles, u32 corner) {
    const auto at = [&](u32 steps) { return toVec3(points[triangles[cornerAfter(corner, steps)]]); };
    return glm::cross(at(1) - at(0), at(2) - at(0));
}

CornerGroups splitAtCreases(std::span<const Float3> points, std::span<const u32> triangles) {
    constexpr float kCreaseCosine = 0.75F;  // 41 degrees, so that a chamfer of 45 stays sharp.
    const CornerGroups byPoint(triangles, points.size());
    std::vector<u32> groupOf(triangles.size());
    std::vector<Vec3> sums;
    for (u32 point = 0; point < byPoint.size(); ++point) {
        const auto first = static_cast<std::ptrdiff_t>(sums.size());
        for (const u32 corner : byPoint[point]) {
            const Vec3 area = areaAt(points, triangles, corner);
            const float size = glm::length(area);
            const auto found = std::find_if(sums.begin() + first, sums.end(), [&](Vec3 sum) {
                return glm::dot(sum, area) >= kCreaseCosine * glm::length(sum) * size;
            });
            groupOf[corner] = static_cast<u32>(found - sums.begin());
            (found == sums.end() ? sums.emplace_back(0) : *found) += area;
        }
    }
    return {groupOf, sums.size()};
}

}  // namespace scree
