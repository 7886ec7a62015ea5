#include "shapes/mesh/triangle_tree.h"

#include <algorithm>

namespace scree {
namespace {

std::vector<TriangleCorners> cornersOfEach(const Points& points, std::span<const TriangleIndices> triangles) {
    std::vector<TriangleCorners> corners;
    for (const auto& [a, b, c] : triangles) {
        corners.push_back({points[a], points[b], points[c]});
    }
    return corners;
}

std::vector<Box3d> boxesOfEach(const std::vector<TriangleCorners>& corners) {
    std::vector<Box3d> boxes(corners.size());
    std::ranges::transform(corners, boxes.begin(), Box3d::around);
    return boxes;
}

}  // namespace

glm::dvec3 nearestOnTriangle(glm::dvec3 point, const TriangleCorners& corners) {
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    glm::dvec3 shortest(kFar);
    bool isOverFace = true;
    for (u32 i = 0; i < 3; ++i) {
        const glm::dvec3 edge = corners.at((i + 1) % 3) - corners.at(i);
        const glm::dvec3 offset = point - corners.at(i);
        const glm::dvec3 apart = offset - edge * std::clamp(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0, 1.0);
        shortest = glm::dot(apart, apart) < glm::dot(shortest, shortest) ? apart : shortest;
        isOverFace = isOverFace && glm::dot(glm::cross(edge, offset), normal) > 0;
    }
    return point - (isOverFace ? normal * (glm::dot(point - corners[0], normal) / glm::dot(normal, normal)) : shortest);
}

TriangleTree::TriangleTree(const Points& points, std::span<const TriangleIndices> triangles)
    : corners_(cornersOfEach(points, triangles)), tree_(boxesOfEach(corners_)) {}

std::vector<TriangleTree::Crossing> TriangleTree::crossings(glm::dvec3 origin, glm::dvec3 step, double from, double to,
                                                            TriangleRange range) const {
    const auto rateOf = [](double part) { return 1 / (part == 0 ? 1e-100 : part); };
    const glm::dvec3 rate{rateOf(step.x), rateOf(step.y), rateOf(step.z)};
    const auto isOnTheWay = [&](const Box3d& box) {
        const glm::dvec3 toLow = (box.low - origin) * rate;
        const glm::dvec3 toHigh = (box.high - origin) * rate;
        const glm::dvec3 enters = glm::min(toLow, toHigh);
        const glm::dvec3 leaves = glm::max(toLow, toHigh);
        return std::max(std::max(enters.x, enters.y), std::max(enters.z, from)) <=
               std::min(std::min(leaves.x, leaves.y), std::min(leaves.z, to));
    };
    std::vector<Crossing> found;
    tree_.findIf(isOnTheWay, [&](u32 index) {
        const glm::dvec3 a = corners_[index][0] - origin;
        const glm::dvec3 b = corners_[index][1] - origin;
        const glm::dvec3 c = corners_[index][2] - origin;
        // The two triangles at an edge get exactly opposite values for it, so no line slips between them.
        const glm::dvec3 sides{glm::dot(step, glm::cross(b, c)), glm::dot(step, glm::cross(c, a)),
                               glm::dot(step, glm::cross(a, b))};
        const double sum = sides.x + sides.y + sides.z;
        if (index >= range.first && index < range.end && sum != 0 &&
            glm::all(glm::greaterThanEqual(sides * sum, glm::dvec3(0)))) {
            const double at = glm::dot(a * sides.x + b * sides.y + c * sides.z, step) / (sum * glm::dot(step, step));
            if (at > from && at < to) {
                found.push_back({at, sum < 0 ? 1 : -1});
            }
        }
        return false;
    });
    return found;
}

bool TriangleTree::encloses(glm::dvec3 point, TriangleRange range) const {
    const auto isWound = [&](glm::dvec3 direction) {
        int winding = 0;
        for (const Crossing& crossing : crossings(point, direction, 0, kFar, range)) {
            winding -= crossing.entries;
        }
        return winding > 0;
    };
    if (range.first == range.end) {
        return false;
    }
    // The directions are off the axes and diagonals, along which a model's edges tend to line up.
    const bool first = isWound({0.1273, 0.9718, 0.1987});
    return first == isWound({-0.9561, -0.1709, 0.2381}) ? first : isWound({0.2203, -0.1439, -0.9647});
}

bool TriangleTree::comesWithin(double radius, glm::dvec3 point) const {
    const Box3d reach = Box3d{point, point}.widened(radius);
    return tree_.findIf(
        [&](const Box3d& box) { return box.overlaps(reach); },
        [&](u32 index) { return glm::distance(point, nearestOnTriangle(point, corners_[index])) < radius; });
}

}  // namespace scree
