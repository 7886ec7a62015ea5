#pragma once

#include <deque>
#include <map>

#include "shapes/mass/solid.h"

namespace scree {

struct RigidFrame {
    glm::dmat3 turn{1};
    glm::dvec3 shift{0};

    [[nodiscard]] RigidFrame operator*(const RigidFrame& inner) const {
        return {turn * inner.turn, shift + turn * inner.shift};
    }
    [[nodiscard]] RigidFrame inverted() const { return {glm::transpose(turn), -(glm::transpose(turn) * shift)}; }
    [[nodiscard]] Box3d around(const Box3d& inner) const {
        Box3d box;
        for (u32 i = 0; i < 8; ++i) {
            box.add(shift + turn * glm::mix(inner.low, inner.high, glm::dvec3(bitsOf(i))));
        }
        return box;
    }
};

/// A child of a compound, at any depth, that is not a compound itself.
struct PlacedSolid {
    const Solid* solid;
    RigidFrame frame;
    std::optional<float> density;
};

/// The solids that a shape is made of, without its triggers. A shape that is not a compound has one.
class CompoundSolids {
public:
    explicit CompoundSolids(const ShapeDef& shape) { add(shape, {}, std::nullopt); }
    CompoundSolids(const CompoundSolids&) = delete;
    CompoundSolids& operator=(const CompoundSolids&) = delete;

    std::vector<PlacedSolid> placed;

private:
    void add(const ShapeDef& shape, const RigidFrame& frame, std::optional<float> density);

    std::deque<Solid> solids_;
    std::map<const void*, const Solid*> shared_;  ///< By geometry, or for a plain shape by its ShapeDef.
};

/// All of them as one. Children may overlap, so its chords may too, and are in no order. Of its sums it has only the
/// volume, and that is only a bound.
Solid unionOfSolids(const ShapeDef& shape);

}  // namespace scree
