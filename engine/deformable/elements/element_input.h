#pragma once

// What an element's forces are worked out from.

#include "deformable/points.h"

namespace scree::soft {

/// With kLinear an element gives the product of its Hessians with `rates`, negated: `stiffnessWeight` times the elastic
/// one plus `dampingWeight` times that of damping. Their parts that are not positive are left out, so that conjugate
/// gradients can solve with them. Without kLinear it gives its forces at those velocities.
template <bool kIsLinear>
struct ElementInput {
    static constexpr bool kLinear = kIsLinear;

    const Position* positions;
    const Vector* offsets;  ///< From the positions to the trial state of an integrator, or null.
    const PointMotion* rates;
    float stiffnessWeight = 0, dampingWeight = 1;

    /// One point, from which the edges to others are measured.
    struct Origin {
        Position position;
        Vec3 offset, rate;
    };

    [[nodiscard]] SCREE_HD Origin originAt(u32 point) const {
        return {positions[point], offsets == nullptr ? Vec3(0) : offsets[point].value, rates[point].velocity};
    }
    [[nodiscard]] SCREE_HD Vec3 edge(const Origin& from, u32 to) const {
        const Vec3 stored = between(from.position, positions[to]);
        return offsets == nullptr ? stored : stored + (offsets[to].value - from.offset);
    }
    [[nodiscard]] SCREE_HD Vec3 rate(const Origin& from, u32 to) const { return rates[to].velocity - from.rate; }
};

using ForceInput = ElementInput<false>;
using ProductInput = ElementInput<true>;

/// How an element is deformed.
struct Deformation {
    float stretch = 0;  ///< The greatest lengthening in any direction, as a share of the rest length.
    float squeeze = 0;  ///< The same for shortening.
    float energy = 0;
};

}  // namespace scree::soft
