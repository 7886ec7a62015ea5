#pragma once

// Where copies go along a line, in a grid and along a path.

#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "scenes/edit/transformation.h"

namespace scree {

inline constexpr std::size_t kMostCopies = 1'000'000;

/// A block of so many places along each axis, without the first, which is the original's. With `pitch` along one line
/// and one count above 1 it is a row. Throws InputError past kMostCopies.
std::vector<Transformation> placesInGrid(glm::ivec3 counts, Vec3 pitch);
/// So many copies, each a step and a turn about the vertical further than the last, as in a row, an arc or a spiral
/// stair.
std::vector<Transformation> placesInLine(int copies, Vec3 start, Vec3 step, float turn);

/// A place on a surface.
struct SurfacePoint {
    Vec3 point{0};
    Vec3 normal{0, 1, 0};
};

/// Poses a spacing apart along a path, from its start. Each has its Y along the surface's normal and its Z along the
/// path, which is smoothed over a few spacings, since a hand that draws it shakes.
std::vector<Pose> posesAlong(std::span<const SurfacePoint> path, float spacing);

}  // namespace scree
