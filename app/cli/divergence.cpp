#include "app/cli/divergence.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>

#include "scenes/io/export/dump.h"

namespace scree {

std::optional<std::string> findDifference(std::span<const BodyState> first, std::span<const BodyState> second) {
    for (std::size_t i = 0; i < std::max(first.size(), second.size()); ++i) {
        if (i >= first.size() || i >= second.size() || first[i].id != second[i].id) {
            const auto indexIn = [&](std::span<const BodyState> bodies) {
                return i < bodies.size() ? bodies[i].id.index : kMaxBodies;
            };
            return fmt::format("body {} is in only one of them", std::min(indexIn(first), indexIn(second)));
        }
        const auto a = dumpValues(first[i]);
        const auto b = dumpValues(second[i]);
        for (std::size_t k = 0; k < a.size(); ++k) {
            if (std::bit_cast<std::uint32_t>(a[k]) != std::bit_cast<std::uint32_t>(b[k]) &&
                !(std::isnan(a[k]) && std::isnan(b[k]))) {
                return fmt::format("body {} has {} = {:.9g} and {:.9g}", first[i].id.index, kDumpColumns.at(k), a[k],
                                   b[k]);
            }
        }
    }
    return std::nullopt;
}

}  // namespace scree
