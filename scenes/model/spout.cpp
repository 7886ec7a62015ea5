#include "scenes/model/spout.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "scenes/model/geometry_kit.h"

namespace scree {
namespace {

/// It bounds the work for a jet that is far too fast for any step to follow.
constexpr double kMostLayersInAStep = 1U << 16U;

/// The metres of jet that leave in the step that starts at the spout's time. They are whole multiples of a power of
/// two, so that adding them to `due` and taking them back are exact.
double jetOfStep(const SpoutDef& spout, float timestep) {
    constexpr double kUnit = 0x1p-36;
    const double open = std::min<double>(spout.time + timestep, spout.stop) - std::max<double>(spout.time, spout.start);
    return std::round(std::max(open, 0.0) * std::sqrt(squared(toVec3(spout.velocity))) / kUnit) * kUnit;
}

/// So many points of a square lattice, in spacings from its origin, nearest first.
std::vector<glm::ivec2> nearestLatticePoints(std::size_t count) {
    const int reach = static_cast<int>(std::sqrt(static_cast<double>(count) / std::numbers::pi)) + 1;
    std::vector<glm::ivec2> points;
    for (int x = -reach; x <= reach; ++x) {
        for (int y = -reach; y <= reach; ++y) {
            points.emplace_back(x, y);
        }
    }
    // Opposite points follow each other, which keeps a ring that is partly filled in balance.
    std::ranges::sort(
        points, {}, [](glm::ivec2 p) { return std::tuple(p.x * p.x + p.y * p.y, p.x * p.y, std::abs(p.x), p.x, p.y); });
    points.resize(count);
    return points;
}

/// The places of the next layers, farthest first, and no more than `most`. A disc seldom holds a whole number of
/// particles, so each layer hands the fraction that is left over to the next.
std::vector<Float3> placesInLayers(const SpoutDef& spout, std::uint64_t layers, double jet, float spacing,
                                   std::size_t most) {
    const double radius = static_cast<double>(spout.radius) / spacing;
    const double perLayer = std::numbers::pi * radius * radius;
    const auto particlesBefore = [&](std::uint64_t layer) {
        return std::round(static_cast<double>(spout.layers + layer) * perLayer);
    };
    const std::vector<glm::ivec2> disc =
        nearestLatticePoints(static_cast<std::size_t>(std::min(std::ceil(perLayer), static_cast<double>(most))));
    const Vec3 along = directionOr(toVec3(spout.velocity), -kAlongY);
    const auto [u, v] = tangentsOf(along);
    std::vector<Float3> places;
    for (std::uint64_t layer = 0; layer < layers && places.size() < most; ++layer) {
        const auto room = static_cast<double>(std::min(disc.size(), most - places.size()));
        const double count = std::clamp(particlesBefore(layer + 1) - particlesBefore(layer), 0.0, room);
        const Vec3 middle = along * static_cast<float>(jet - (static_cast<double>(layer) + 0.5) * spacing);
        for (const glm::vec2 point : std::span(disc).first(static_cast<std::size_t>(count))) {
            places.push_back(toFloat3(toVec3(spout.centre) + (middle + (u * point.x + v * point.y) * spacing)));
        }
    }
    return places;
}

/// Pours the whole layers in so many metres of jet, and returns the metres that are left.
double pourLayers(SpoutDef& spout, double jet, World& world) {
    const float spacing = world.definitionOf(spout.fluid).spacing;
    jet = std::min(jet, kMostLayersInAStep * spacing);
    const double layers = std::max(std::floor(jet / spacing), 0.0);
    const std::uint64_t allowed =
        spout.limit ? *spout.limit - std::min<std::uint64_t>(*spout.limit, spout.emitted) : kMaxParticles;
    if (layers > 0 && allowed > 0) {
        world.awaitSteps();  // A step in flight may still remove particles, and so leave more room.
        const std::size_t most = std::min<std::uint64_t>(allowed, kMaxParticles - world.particleCount());
        spout.emitted += world.pour(
            spout.fluid, placesInLayers(spout, static_cast<std::uint64_t>(layers), jet, spacing, most), spout.velocity);
        spout.layers += static_cast<std::uint64_t>(layers);
    }
    return jet - layers * spacing;
}

}  // namespace

void runSpout(SpoutDef& spout, World& world) {
    const float timestep = world.physics().timestep;
    spout.due = world.contains(spout.fluid) ? pourLayers(spout, spout.due + jetOfStep(spout, timestep), world) : 0;
    spout.time += timestep;
}

void rewindSpout(SpoutDef& spout, std::uint64_t steps, float timestep) {
    for (; steps > 0 && spout.time >= timestep; --steps) {
        spout.time -= timestep;
        spout.due -= jetOfStep(spout, timestep);
    }
}

}  // namespace scree
