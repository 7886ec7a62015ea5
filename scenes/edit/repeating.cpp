#include "scenes/edit/repeating.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/model/geometry_kit.h"
#include "scree/error.h"

namespace scree {
namespace {

void requireFewCopies(double count) {
    if (count > kMostCopies) {
        throw InputError(fmt::format("that would make {:.0f} copies, and the limit is {}", count, kMostCopies));
    }
}

/// Points at equal distances along the straight pieces of a path.
std::vector<SurfacePoint> resampled(std::span<const SurfacePoint> path, float spacing) {
    std::vector<SurfacePoint> points{path.front()};
    float owed = spacing;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const float piece = length(path[i].point - path[i - 1].point);
        requireFewCopies(static_cast<double>(points.size()) + piece / spacing);
        for (; owed <= piece; owed += spacing) {
            points.push_back({glm::mix(path[i - 1].point, path[i].point, owed / piece), path[i].normal});
        }
        owed -= piece;
    }
    return points;
}

/// Rounds the corners within the surface, and leaves the ends where they are.
void smooth(std::vector<SurfacePoint>& points) {
    const std::vector<SurfacePoint> before = points;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const Vec3 bend = before[i - 1].point + before[i + 1].point - 2.0F * before[i].point;
        points[i].point += 0.25F * perpendicular(bend, before[i].normal);
    }
}

}  // namespace

std::vector<Transformation> placesInGrid(glm::ivec3 counts, Vec3 pitch) {
    requireFewCopies(static_cast<double>(counts.x) * counts.y * counts.z);
    std::vector<Transformation> places;
    for (int i = 1; i < counts.x * counts.y * counts.z; ++i) {
        const glm::ivec3 cell{i % counts.x, i / (counts.x * counts.z), i / counts.x % counts.z};
        places.push_back(Transformation::moving(Vec3(cell) * pitch));
    }
    return places;
}

std::vector<Transformation> placesInLine(int copies, Vec3 start, Vec3 step, float turn) {
    requireFewCopies(copies);
    std::vector<Transformation> places;
    Vec3 shift(0);
    for (int i = 0; i < copies; ++i) {
        const auto done = static_cast<float>(i);
        shift = turn == 0 ? step * (done + 1) : shift + turned(turnAbout(kAlongY, turn * (done + 0.5F)), step);
        places.push_back(Transformation::moving(shift, turnAbout(kAlongY, turn * (done + 1)), start));
    }
    return places;
}

std::vector<Pose> posesAlong(std::span<const SurfacePoint> path, float spacing) {
    constexpr int kSmoothingPasses = 4;
    if (path.empty()) {
        return {};
    }
    std::vector<SurfacePoint> points = resampled(path, spacing);
    for (int pass = 0; pass < kSmoothingPasses; ++pass) {
        smooth(points);
    }
    points = resampled(points, spacing * 0.9999F);  // The margin keeps the last point of a straight path.
    std::vector<Pose> poses;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 ahead = points[std::min(i + 1, points.size() - 1)].point - points[i - (i > 0 ? 1 : 0)].point;
        const Quat tilt = toQuat(turnFromTo(kAlongY, points[i].normal));
        const Vec3 level = axesOf(tilt).toLocal(ahead);
        poses.push_back(
            {toFloat3(points[i].point), toRotation(compose(tilt, turnAbout(kAlongY, angleOf(level.x, level.z))))});
    }
    return poses;
}

}  // namespace scree
