#include "app/cli/divergence.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "scenes/io/export/dump.h"

namespace scree {
namespace {

/// The first column in which the bits of two rows of a dump differ, with both values.
template <class State>
std::optional<std::string> differingValues(const State& first, const State& second,
                                           std::span<const char* const> columns) {
    const auto a = dumpValues(first);
    const auto b = dumpValues(second);
    for (std::size_t k = 0; k < a.size(); ++k) {
        if (std::bit_cast<std::uint32_t>(a[k]) != std::bit_cast<std::uint32_t>(b[k]) &&
            !(std::isnan(a[k]) && std::isnan(b[k]))) {
            return fmt::format("{} = {:.9g} and {:.9g}", columns[k], a[k], b[k]);
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> findDifference(std::span<const BodyState> first, std::span<const BodyState> second) {
    for (std::size_t i = 0; i < std::max(first.size(), second.size()); ++i) {
        if (i >= first.size() || i >= second.size() || first[i].id != second[i].id) {
            const auto indexIn = [&](std::span<const BodyState> bodies) {
                return i < bodies.size() ? bodies[i].id.index : kMaxBodies;
            };
            return fmt::format("body {} is in only one of them", std::min(indexIn(first), indexIn(second)));
        }
        if (const std::optional<std::string> values = differingValues(first[i], second[i], kDumpColumns)) {
            return fmt::format("body {} has {}", first[i].id.index, *values);
        }
    }
    return std::nullopt;
}

std::optional<std::string> findDifference(DeformableId id, std::span<const PointState> first,
                                          std::span<const PointState> second) {
    if (first.size() != second.size()) {
        return fmt::format("deformable {} has {} points and {}", id.serial, first.size(), second.size());
    }
    for (std::size_t i = 0; i < first.size(); ++i) {
        if (const std::optional<std::string> values = differingValues(first[i], second[i], kPointDumpColumns)) {
            return fmt::format("point {} of deformable {} has {}", i, id.serial, *values);
        }
    }
    return std::nullopt;
}

std::optional<std::string> findDifference(std::span<const ParticleState> first, std::span<const ParticleState> second) {
    for (std::size_t i = 0, start = 0; i < std::max(first.size(), second.size()); ++i) {
        const auto fluidIn = [&](std::span<const ParticleState> all) {
            return i < all.size() ? all[i].fluid : FluidId{~0U};
        };
        const FluidId fluid = std::min(fluidIn(first), fluidIn(second));
        if (fluidIn(first) != fluidIn(second)) {
            return fmt::format("fluid {} has {} particles and {}", fluid.serial,
                               std::ranges::count(first, fluid, &ParticleState::fluid),
                               std::ranges::count(second, fluid, &ParticleState::fluid));
        }
        start = first[start].fluid == fluid ? start : i;
        if (const std::optional<std::string> values = differingValues(first[i], second[i], kPointDumpColumns)) {
            return fmt::format("particle {} of fluid {} has {}", i - start, fluid.serial, *values);
        }
    }
    return std::nullopt;
}

std::optional<std::string> findDifference(World& first, World& second) {
    std::optional<std::string> difference = findDifference(first.readBodies(), second.readBodies());
    const std::array points{first.readPoints(), second.readPoints()};
    const std::vector<DeformableId> ids = first.deformableIds();
    std::vector<DeformableId> unshared;
    std::ranges::set_symmetric_difference(ids, second.deformableIds(), std::back_inserter(unshared));
    if (!difference && !unshared.empty()) {
        return fmt::format("deformable {} is in only one of them", unshared.front().serial);
    }
    std::size_t start = 0;
    for (auto id = ids.begin(); id != ids.end() && !difference; ++id) {
        const std::span own = std::span(points[0]).subspan(start, first.definitionOf(*id).points.size());
        difference =
            findDifference(*id, own, std::span(points[1]).subspan(start, second.definitionOf(*id).points.size()));
        start += own.size();
    }
    return difference ? difference : findDifference(first.readParticles(), second.readParticles());
}

}  // namespace scree
