#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "exec/math.h"

namespace scree::fluid {

/// Points on the host, sorted into unit cubes.
class CellMap {
public:
    explicit CellMap(std::vector<Vec3> points) : points_(std::move(points)) { std::ranges::sort(points_, {}, cellOf); }

    /// The distance must not be above one.
    [[nodiscard]] bool hasAnyWithin(float distance, Vec3 point) const {
        const Key home = cellOf(point);
        for (u32 line = 0; line < 9 && !points_.empty(); ++line) {
            const Key first{home[0] - 1 + line % 3, home[1] - 1 + line / 3, home[2] - 1};
            const Key last{first[0], first[1], first[2] + 2};
            for (auto other = std::ranges::lower_bound(points_, first, {}, cellOf);
                 other != points_.end() && cellOf(*other) <= last; ++other) {
                if (squared(*other - point) < square(distance)) {
                    return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] std::size_t mostInOneCell() const {
        std::size_t most = 0;
        for (std::size_t i = 0, run = 0; i < points_.size(); ++i) {
            run = i > 0 && cellOf(points_[i]) == cellOf(points_[i - 1]) ? run + 1 : 1;
            most = std::max(most, run);
        }
        return most;
    }

private:
    using Key = std::array<i64, 3>;

    static Key cellOf(Vec3 point) {
        return {static_cast<i64>(std::floor(point.x)), static_cast<i64>(std::floor(point.y)),
                static_cast<i64>(std::floor(point.z))};
    }

    std::vector<Vec3> points_;
};

}  // namespace scree::fluid
