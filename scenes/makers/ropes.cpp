#include <array>

#include "exec/math.h"
#include "scenes/makers/spacing.h"
#include "scree/deformable_makers.h"

namespace scree {
namespace {

double stepLength(Float3 from, Float3 to) {
    return glm::distance(glm::dvec3(toVec3(from)), glm::dvec3(toVec3(to)));
}

double pathLength(std::span<const Float3> path) {
    double sum = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        sum += stepLength(path[i - 1], path[i]);
    }
    return sum;
}

u32 ropeSegments(float length, std::optional<float> spacing) {
    constexpr float kUsualSegments = 32;
    requireLength("a rope's length", length);
    const auto share = [&](double tried) { return shareOfLimits(cellsAlong(length, tried) + 1, 0); };
    return static_cast<u32>(cellsAlong(length, chooseSpacing(spacing, length / kUsualSegments, share)));
}

std::vector<Float3> evenlyAlong(std::span<const Float3> path, u32 segments) {
    const double pitch = pathLength(path) / segments;
    std::vector<Float3> points{path.front()};
    double start = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const double step = stepLength(path[i - 1], path[i]);
        while (points.size() < segments && pitch * static_cast<double>(points.size()) < start + step) {
            const double share = (pitch * static_cast<double>(points.size()) - start) / step;
            points.push_back(toFloat3(glm::mix(glm::dvec3(toVec3(path[i - 1])), glm::dvec3(toVec3(path[i])), share)));
        }
        start += step;
    }
    points.push_back(path.back());
    return points;
}

/// A parabola from the origin to `chord`. `opening` spreads it sideways, so that it does not fold onto itself where
/// one end is nearly above the other.
std::vector<Float3> saggingPath(Vec3 chord, float sag, float opening) {
    constexpr int kSteps = 512;
    const Vec3 along = directionOr({chord.x, 0, chord.z}, {1, 0, 0});
    const Vec3 across{-along.z, 0, along.x};
    std::vector<Float3> path;
    for (int i = 0; i <= kSteps; ++i) {
        const float t = static_cast<float>(i) / kSteps;
        const Vec3 bow = Vec3{0, -1, 0} + opening * ((2 * t - 1) * along + 0.3F * across);
        path.push_back(toFloat3(t * chord + 4 * t * (1 - t) * sag * bow));
    }
    return path;
}

std::vector<Float3> slackPoints(Float3 from, Float3 to, float wanted, u32 segments) {
    constexpr u32 kMostTried = 1024;  // More segments cut no more off the curve.
    const Vec3 chord = toVec3(to) - toVec3(from);
    const float opening = 0.5F * max(1 - 4 * length({chord.x, 0, chord.z}) / wanted, 0.0F);
    float low = 0;
    float high = 2 * wanted;
    for (int pass = 0; pass < 24; ++pass) {
        const float sag = (low + high) / 2;
        const double tried = pathLength(evenlyAlong(saggingPath(chord, sag, opening), min(segments, kMostTried)));
        (tried < wanted ? low : high) = sag;
    }
    std::vector<Float3> points = evenlyAlong(saggingPath(chord, high, opening), segments);
    for (Float3& point : points) {
        point = toFloat3(toVec3(from) + toVec3(point));
    }
    points.back() = to;
    return points;
}

}  // namespace

DeformableDef makeRope(Float3 from, Float3 to, std::optional<float> spacing, std::optional<float> length) {
    const std::array ends{from, to};
    const auto distance = static_cast<float>(stepLength(from, to));
    if (!length || *length == distance) {
        return makeRopeAlong(ends, spacing);
    }
    const u32 segments = ropeSegments(*length, spacing);
    if (*length > distance) {
        return {.type = DeformableType::Rope, .points = slackPoints(from, to, *length, max(segments, 2U))};
    }
    requireLength("the distance between a rope's ends", distance);
    const std::array atRest{from, toFloat3(glm::mix(toVec3(from), toVec3(to), *length / distance))};
    return {.type = DeformableType::Rope,
            .points = evenlyAlong(ends, segments),
            .restPoints = evenlyAlong(atRest, segments)};
}

DeformableDef makeRopeAlong(std::span<const Float3> path, std::optional<float> spacing) {
    if (path.size() < 2) {
        throw InputError("a rope's path needs two places or more");
    }
    return {.type = DeformableType::Rope,
            .points = evenlyAlong(path, ropeSegments(static_cast<float>(pathLength(path)), spacing))};
}

}  // namespace scree
