#pragma once

#include <functional>

#include "shapes/bounds_tree.h"
#include "shapes/mass/mass_sums.h"

namespace scree {

/// The points `origin + t * step`, for t from 0 to 1.
struct Segment {
    glm::dvec3 origin, step;

    [[nodiscard]] glm::dvec3 at(double t) const { return origin + step * t; }
};

/// A stretch of a segment.
struct Chord {
    double from, to;
};

/// The matter of a shape that is not a compound, in its own frame and at unit density.
struct Solid {
    MassSums sums;
    MassSums shell;  ///< Of a mesh's open surfaces, which have no part in the other members.
    Box3d box;
    /// Appends the stretches of a segment that lie within it, in order.
    std::function<void(const Segment&, std::vector<Chord>&)> addChords;
};

Solid solidOf(const ShapeDef& shape);

/// Integrates over a box along parallel segments, whose feet are a Fibonacci lattice. Unlike a grid, that also resolves
/// faces that lie along the axes. It calls `visit(segment, volume)` with the volume that each stands for. Different
/// seeds give independent errors.
void sweepBox(const Box3d& box, u32 count, u32 seed, const std::function<void(const Segment&, double)>& visit);

/// Adds a stretch of a segment that stands for `volume` as a whole.
inline void addChord(MassSums& sums, const Segment& segment, Chord chord, double volume) {
    sums.addRod(segment.at(chord.from), segment.at(chord.to), volume * (chord.to - chord.from));
}

}  // namespace scree
