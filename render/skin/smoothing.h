#pragma once

// Which triangles share a normal at a point.

#include <span>
#include <vector>

#include "exec/math.h"

namespace scree {

/// A corner is a place in a list of triangles' indices. This is the one `steps` on in the same triangle.
inline u32 cornerAfter(u32 corner, u32 steps) {
    return corner - corner % 3 + (corner + steps) % 3;
}

/// Corners, sorted by a number that each has.
class CornerGroups {
public:
    /// Each of the numbers is below `count`.
    CornerGroups(std::span<const u32> numbers, std::size_t count);

    [[nodiscard]] u32 size() const { return static_cast<u32>(starts_.size()) - 1; }
    [[nodiscard]] std::span<const u32> operator[](u32 number) const {
        return std::span(corners_).subspan(starts_[number], starts_[number + 1] - starts_[number]);
    }

private:
    std::vector<u32> starts_, corners_;
};

/// Turns triangles over until neighbours agree on which side is the front, as far as the surface allows.
void windAlike(std::vector<u32>& triangles, std::size_t pointCount);

/// The triangle's normal, times twice its area.
Vec3 areaAt(std::span<const Float3> points, std::span<const u32> triangles, u32 corner);

/// The corners that share a normal: those at one point that no sharp crease parts.
CornerGroups splitAtCreases(std::span<const Float3> points, std::span<const u32> triangles);

}  // namespace scree
