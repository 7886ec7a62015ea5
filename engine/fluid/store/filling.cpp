// Fills a fluid's shape with a lattice.

#include <algorithm>

#include "fluid/store/fluid_checks.h"
#include "shapes/geometry.h"

namespace scree {
namespace fluid {
namespace {

/// Every check of a fluid asks for this, so a shape that is costly to make it from keeps it.
Solid volumeOf(const ShapeDef& shape) {
    return shape.geometry ? shape.geometry->interior() : solidOf(shape);
}

/// The places in a solid's box: as many along each axis as fit best, centred.
struct Lattice {
    Lattice(const Solid& solid, double step)
        : spacing(step),
          counts(solid.sums.volume > 0 ? glm::round((solid.box.high - solid.box.low) / step) : glm::dvec3(0)),
          first((solid.box.low + solid.box.high - (counts - 1.0) * step) * 0.5),
          along(counts.x >= std::max(counts.y, counts.z) ? 0 : (counts.y >= counts.z ? 1 : 2)) {}

    [[nodiscard]] double size() const { return counts.x * counts.y * counts.z; }

    double spacing;
    glm::dvec3 counts, first;
    int along;  ///< The axis of its rows, which is the longest.
};

/// Appends the places of the row that begins at `start` which lie in the solid.
void fillRow(const Solid& solid, const Lattice& lattice, glm::dvec3 start, std::vector<glm::dvec3>& places) {
    // A row that ran exactly through an edge of a mesh would cross both of its triangles.
    const glm::dvec3 nudge = glm::dvec3(0.754877e-6, 0.569840e-6, 0.430159e-6) * lattice.spacing;
    const double count = lattice.counts[lattice.along];
    glm::dvec3 step(0);
    step[lattice.along] = lattice.spacing;
    std::vector<Chord> chords;
    solid.addChords({start - step + nudge, step * (count + 1)}, chords);
    std::ranges::sort(chords, {}, &Chord::from);
    i64 next = 0;
    for (const Chord chord : chords) {
        next = std::max(next, static_cast<i64>(std::ceil(chord.from * (count + 1) - 1)));
        for (; static_cast<double>(next) <= std::min(chord.to * (count + 1) - 1, count - 1); ++next) {
            places.push_back(start + step * static_cast<double>(next));
        }
    }
}

}  // namespace

double estimateAt(const FluidDef& fluid, double spacing) {
    if (!fluid.shape) {
        return static_cast<double>(fluid.points.size());
    }
    const Solid solid = volumeOf(*fluid.shape);
    const Lattice lattice(solid, spacing);
    // A shape that fills little of its box costs a row of the lattice as much as a particle.
    const double rows = lattice.size() / std::max(lattice.counts[lattice.along], 1.0);
    return fluid.shape->type == ShapeType::Box
               ? lattice.size()
               : std::min(lattice.size(), std::max(solid.sums.volume / (spacing * spacing * spacing), rows / 4));
}

}  // namespace fluid

double estimateParticles(const FluidDef& fluid) {
    return fluid::estimateAt(fluid, fluid.spacing);
}

std::vector<Float3> particlesOf(const FluidDef& fluid) {
    validate(std::span(&fluid, 1));
    if (!fluid.shape) {
        return fluid.points;
    }
    const Solid solid = fluid::volumeOf(*fluid.shape);
    const fluid::Lattice lattice(solid, fluid.spacing);
    const int u = (lattice.along + 1) % 3;
    const int v = (lattice.along + 2) % 3;
    const glm::dquat turn = glm::normalize(glm::dquat(toQuat(fluid.rotation)));
    std::vector<Float3> particles;
    std::vector<glm::dvec3> places;
    for (u32 i = 0; i < lattice.counts[u]; ++i) {
        for (u32 k = 0; k < lattice.counts[v]; ++k) {
            glm::dvec3 start = lattice.first;
            start[u] += i * lattice.spacing;
            start[v] += k * lattice.spacing;
            places.clear();
            fluid::fillRow(solid, lattice, start, places);
            for (const glm::dvec3 place : places) {
                particles.push_back(toFloat3(glm::dvec3(toVec3(fluid.position)) + turn * place));
            }
        }
    }
    return particles;
}

}  // namespace scree
