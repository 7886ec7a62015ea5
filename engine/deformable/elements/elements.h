#pragma once

// The elements of all kinds, and the sums of their forces at the points.

#include <span>

#include "deformable/elements/link.h"
#include "deformable/elements/shell.h"
#include "deformable/elements/tetrahedron.h"

namespace scree::soft {

enum class ElementKind : u32 { Link, Bend, Shell, Tetrahedron };

struct ElementRef {
    u32 index : 28;  ///< Among those of its kind.
    u32 kindBits : 2;
    u32 integrator : 2;

    [[nodiscard]] SCREE_HD ElementKind kind() const { return static_cast<ElementKind>(kindBits); }
};

/// The lowest bit of an element's tear flags says that it has given way. The next three are for a triangle's edges,
/// and say that the triangle beyond has.
inline constexpr u32 kTorn = 1;
inline constexpr u32 kLooseEdgeShift = 1;

/// Each element writes the forces at its corners, and each point then sums its own in a fixed order.
struct Elements {
    const Link* links;
    const Bend* bends;
    const Shell* shells;
    const Tetrahedron* tetrahedra;
    u32 firstBendCorner, firstShellCorner, firstTetrahedronCorner;
    const u32* firstCornerOfPoint;  ///< With one more at the end.
    const u32* cornersOfPoints;

    u32* tears;     ///< Null unless an object can tear.
    Axes* plastic;  ///< By tetrahedron. Null unless an object can yield.
    Vector* forces;

    [[nodiscard]] SCREE_HD u32 tearsOf(u32 element) const { return tears == nullptr ? 0 : tears[element]; }
    [[nodiscard]] SCREE_HD Axes* plasticOf(u32 index) const { return plastic == nullptr ? nullptr : plastic + index; }

    /// `pressureAt(point)` is asked for a triangle. If it `measures`, `stiffened` gets the object and how many
    /// times stiffer a tetrahedron is than at rest.
    template <class Input, class PressureAt, class Stiffened>
    SCREE_HD void evaluate(ElementRef ref, const Input& input, const PressureAt& pressureAt, bool measures,
                           const Stiffened& stiffened) const {
        const u32 i = ref.index;
        const CornerForces corners = forcesOf(ref);
        if (ref.kind() == ElementKind::Tetrahedron) {
            const Tetrahedron element = loadWide(tetrahedra[i]);
            const Axes f = element.evaluate(input, plasticOf(i), corners);
            if (measures) {
                stiffened(input.positions[element.points[0]].object, Tetrahedron::stiffeningAt(f));
            }
        } else if (ref.kind() == ElementKind::Shell) {
            const Shell element = loadWide(shells[i]);
            const u32 flags = tearsOf(element.element);
            if ((flags & kTorn) != 0) {
                return clear<Shell>(corners);
            }
            element.evaluate(input, flags >> kLooseEdgeShift, pressureAt(element.points[0]), corners);
        } else if (ref.kind() == ElementKind::Link) {
            const Link element = loadWide(links[i]);
            tearsOf(element.element) != 0 ? clear<Link>(corners) : element.evaluate(input, corners);
        } else {
            const Bend element = loadWide(bends[i]);
            isTorn(element) ? clear<Bend>(corners) : element.evaluate(input, corners);
        }
    }

    SCREE_HD void multiply(ElementRef ref, const ProductInput& input) const {
        evaluate(
            ref, input, [](u32 /*point*/) { return 0.0F; }, false, [](u32 /*object*/, float /*times*/) {});
    }

    [[nodiscard]] SCREE_HD Vec3 forceOn(u32 point) const {
        constexpr u32 kBatch = 12;  // Their loads are in flight together.
        Vec3 sum(0);
        SCREE_ROLLED
        for (u32 first = firstCornerOfPoint[point], end = firstCornerOfPoint[point + 1]; first < end; first += kBatch) {
            std::array<u32, kBatch> corners{};
            std::array<Vec3, kBatch> parts{};
            SCREE_UNROLL
            for (u32 i = 0; i < kBatch; ++i) {
                corners[i] = cornersOfPoints[min(first + i, end - 1)];
            }
            SCREE_UNROLL
            for (u32 i = 0; i < kBatch; ++i) {
                parts[i] = loadWide(forces[corners[i]]).value;
            }
            SCREE_UNROLL
            for (u32 i = 0; i < kBatch; ++i) {
                sum = mad(parts[i], first + i < end ? 1.0F : 0.0F, sum);
            }
        }
        return sum;
    }

    [[nodiscard]] SCREE_HD Deformation deformation(ElementRef ref, const Position* positions) const {
        const u32 i = ref.index;
        if (ref.kind() == ElementKind::Tetrahedron) {
            return tetrahedra[i].deformation(positions, plasticOf(i));
        }
        if (ref.kind() == ElementKind::Shell) {
            const u32 flags = tearsOf(shells[i].element);
            return (flags & kTorn) != 0 ? Deformation{} : shells[i].deformation(positions, flags >> kLooseEdgeShift);
        }
        if (ref.kind() == ElementKind::Link) {
            return tearsOf(links[i].element) != 0 ? Deformation{} : links[i].deformation(positions);
        }
        return isTorn(bends[i]) ? Deformation{} : bends[i].deformation(positions);
    }

    [[nodiscard]] SCREE_HD std::span<const u32> pointsOf(ElementRef ref) const {
        switch (ref.kind()) {
            case ElementKind::Link:
                return links[ref.index].points;
            case ElementKind::Bend:
                return bends[ref.index].points;
            case ElementKind::Shell:
                return shells[ref.index].points;
            default:
                return tetrahedra[ref.index].points;
        }
    }

    [[nodiscard]] SCREE_HD u32 firstCornerOf(ElementRef ref) const {
        switch (ref.kind()) {
            case ElementKind::Link:
                return CornerForces::placeOf(ref.index, Link::kCorners);
            case ElementKind::Bend:
                return firstBendCorner + CornerForces::placeOf(ref.index, Bend::kCorners);
            case ElementKind::Shell:
                return firstShellCorner + CornerForces::placeOf(ref.index, Shell::kCorners);
            default:
                return firstTetrahedronCorner + CornerForces::placeOf(ref.index, Tetrahedron::kCorners);
        }
    }
    [[nodiscard]] SCREE_HD CornerForces forcesOf(ElementRef ref) const { return {forces + firstCornerOf(ref)}; }

private:
    [[nodiscard]] SCREE_HD bool isTorn(const Bend& bend) const {
        return (tearsOf(bend.element) | tearsOf(bend.element + 1)) != 0;
    }

    template <class Element>
    SCREE_HD static void clear(CornerForces corners) {
        SCREE_UNROLL
        for (u32 i = 0; i < Element::kCorners; ++i) {
            corners.set(i, Vec3(0));
        }
    }
};

}  // namespace scree::soft
