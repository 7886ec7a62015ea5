#pragma once

// What an element's forces are worked out from.

#include "deformable/points.h"
#include "exec/tiled.h"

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
        Vec3 offset;
        u32 point;
    };

    [[nodiscard]] SCREE_HD Origin originAt(u32 point) const {
        return {loadWide(positions[point]), offsets == nullptr ? Vec3(0) : loadWide(offsets[point]).value, point};
    }
    [[nodiscard]] SCREE_HD Vec3 edge(const Origin& from, u32 to) const {
        const Vec3 stored = between(from.position, loadWide(positions[to]));
        return offsets == nullptr ? stored : stored + (loadWide(offsets[to]).value - from.offset);
    }
    [[nodiscard]] SCREE_HD Vec3 rate(const Origin& from, u32 to) const {
        return loadWide(rates[to]).velocity - loadWide(rates[from.point]).velocity;
    }
};

using ForceInput = ElementInput<false>;
using ProductInput = ElementInput<true>;

/// The forces at an element's corners. Those of a tile of elements are interleaved, so that a warp writes them
/// together.
struct CornerForces {
    Vector* first;

    /// The place of an element's first corner, among those of its kind.
    SCREE_HD static u32 placeOf(u32 element, u32 corners) {
        return element / kTileSize * kTileSize * corners + element % kTileSize;
    }
    [[nodiscard]] SCREE_HD Vector& operator[](u32 corner) const { return first[std::size_t{kTileSize} * corner]; }
    SCREE_HD void set(u32 corner, Vec3 force) const { storeWide((*this)[corner], {force, 0}); }
};

/// How an element is deformed.
struct Deformation {
    float stretch = 0;  ///< The greatest lengthening in any direction, as a share of the rest length.
    float squeeze = 0;  ///< The same for shortening.
    float energy = 0;
};

}  // namespace scree::soft
