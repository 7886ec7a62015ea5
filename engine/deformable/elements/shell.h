#pragma once

// The element of cloth: a triangle that stretches, and bends against its three neighbours.

#include <array>

#include "deformable/elements/element_input.h"

namespace scree::soft {

/// The fold at one edge of a triangle, toward the far corner of the next, which is its wing.
struct Hinge {
    float angle = 0;
    Vec3 wingGradient{0};
    float ownGradient = 0;              ///< At the triangle's own far corner, along its normal.
    float wingShare = 0, ownShare = 0;  ///< Where those two corners lie along the edge.

    /// All three vectors start at the edge's first end. `normal` is of unit length, and `area` twice the triangle's.
    SCREE_HD static Hinge of(Vec3 edge, Vec3 own, Vec3 wing, Vec3 normal, float area, float leastArea) {
        const Vec3 wingNormal = cross(wing, edge);
        const float edgeSquared = max(squared(edge), 1e-30F);
        const float size = sqrt(edgeSquared);
        const float perEdge = 1 / edgeSquared;
        const float wingSquared = max(squared(wingNormal), 1e-30F);
        // The gradients have no bound as a triangle collapses, so the hinge fades first.
        const float lever = -size * min(min(wingSquared, square(area)) / square(leastArea), 1.0F);
        return {angleOf(-dot(wing, normal) * size, dot(normal, wingNormal)), wingNormal * (lever / wingSquared),
                lever / max(area, 1e-15F), dot(wing, edge) * perEdge, dot(own, edge) * perEdge};
    }

    /// The velocities are relative to that of the edge's first end.
    [[nodiscard]] SCREE_HD float rate(Vec3 ofEnd, Vec3 ofOwn, Vec3 ofWing, Vec3 normal) const {
        return mad(ownGradient, dot(normal, mad(ofEnd, -ownShare, ofOwn)),
                   dot(wingGradient, mad(ofEnd, -wingShare, ofWing)));
    }
};

/// The membrane is linear in the stretch U of the polar decomposition F = R U, so that a stiffness means the same at
/// any strain: its energy is mu |U - I|^2 + lambda tr(U - I)^2 / 2 for each unit of rest area. Bending is that of the
/// triangle-averaged shape operator (Grinspun et al., "Computing Discrete Shape Operators on General Meshes", 2006),
/// which is a quadratic form in the three hinges' angles.
struct alignas(16) Shell {
    static constexpr u32 kCorners = 6;

    /// Three corners, and then the wing of the edge from each to the next. A missing wing is the first corner.
    std::array<u32, kCorners> points;
    u32 element;  ///< Its place among the tear flags.
    float damping;
    Vec3 inverseRest;  ///< The upper triangle of the inverse of its two rest edges, in their plane.
    float shear;       ///< Mu and lambda, times the rest area.
    Vec3 restAngles;
    float lame;
    Symmetric bending;
    float leastArea;  ///< See Hinge::of. Zero if it does not bend.

    /// A bit for each edge in `looseEdges` takes its hinge away.
    template <class Input>
    SCREE_HD void evaluate(const Input& input, u32 looseEdges, float pressure, CornerForces forces) const {
        const auto origin = input.originAt(points[0]);
        const Corners corners = cornersOf(input, origin);
        const Plane plane(*this, corners[1], corners[2]);
        const Pair stress = stressOf(input, plane, origin);
        std::array<Vec3, 3> own{Vec3(0), -mad(stress.u, inverseRest.x, stress.v * inverseRest.y),
                                stress.v * -inverseRest.z};
        own[0] = -(own[1] + own[2]);
        const float area = plane.dilation / (inverseRest.x * inverseRest.z);
        if (leastArea > 0) {
            const std::array<Hinge, 3> hinges = hingesOf(corners, plane.normal, area, looseEdges);
            bend(input, origin, hinges, plane.normal, own, forces);
        }
        SCREE_UNROLL
        for (u32 i = 0; i < 3; ++i) {
            forces.set(i, Input::kLinear ? own[i] : mad(plane.normal, pressure * area * (1.0F / 6), own[i]));
        }
    }

    /// The hinges' angles, with those that are missing at rest.
    [[nodiscard]] SCREE_HD Vec3 angles(const Position* positions, u32 looseEdges) const {
        const Corners corners = cornersOf(Unmoving{positions}, positions[points[0]]);
        const Plane plane(*this, corners[1], corners[2]);
        const std::array<Hinge, 3> hinges = hingesOf(corners, plane.normal, 1, looseEdges);
        return {hinges[0].angle, hinges[1].angle, hinges[2].angle};
    }

    [[nodiscard]] SCREE_HD Deformation deformation(const Position* positions, u32 looseEdges) const {
        const Position origin = positions[points[0]];
        const Plane plane(*this, between(origin, positions[points[1]]), between(origin, positions[points[2]]));
        const float most = sqrt(plane.meanSquare() + plane.spread()) - 1;
        const float least = sqrt(max(plane.meanSquare() - plane.spread(), 0.0F)) - 1;
        const Vec3 folded = leastArea > 0 ? angles(positions, looseEdges) - restAngles : Vec3(0);
        return {most, -least,
                mad(shear, square(most) + square(least),
                    0.5F * mad(lame, square(most + least), dot(folded, bending * folded)))};
    }

private:
    using Corners = std::array<Vec3, kCorners>;  ///< From the first.

    /// The two columns of a 3x2 matrix.
    struct Pair {
        Vec3 u, v;
    };

    /// The upper triangle of a symmetric 2x2 matrix.
    struct Tensor {
        float uu, uv, vv;

        [[nodiscard]] SCREE_HD Pair after(const Pair& f) const {
            return {mad(f.u, uu, f.v * uv), mad(f.u, uv, f.v * vv)};
        }
        [[nodiscard]] SCREE_HD float spread() const { return sqrt(mad(uv, uv, square(0.5F * (uu - vv)))); }
    };

    struct Unmoving {
        const Position* positions;

        [[nodiscard]] SCREE_HD Vec3 edge(const Position& from, u32 to) const { return between(from, positions[to]); }
    };

    struct Plane {
        Pair gradient;
        Tensor metric;
        Vec3 normal;
        float dilation;

        SCREE_HD Plane(const Shell& shell, Vec3 first, Vec3 second)
            : gradient(shell.gradientOf(first, second)),
              metric{squared(gradient.u), dot(gradient.u, gradient.v), squared(gradient.v)},
              normal(cross(gradient.u, gradient.v)),
              dilation(length(normal)) {
            normal *= 1 / max(dilation, 1e-15F);
        }

        /// The squares of the two stretches are the first of these, plus and minus the second.
        [[nodiscard]] SCREE_HD float meanSquare() const { return 0.5F * (metric.uu + metric.vv); }
        [[nodiscard]] SCREE_HD float spread() const { return metric.spread(); }
    };

    [[nodiscard]] SCREE_HD Pair gradientOf(Vec3 first, Vec3 second) const {
        return {first * inverseRest.x, mad(first, inverseRest.y, second * inverseRest.z)};
    }

    /// Hooke's law on the symmetric part of `frame` transposed times `change`, carried back by `frame`.
    [[nodiscard]] SCREE_HD Pair hooke(const Pair& frame, const Pair& change, float scale) const {
        const float alongU = dot(frame.u, change.u) * scale;
        const float alongV = dot(frame.v, change.v) * scale;
        const float swelling = lame * (alongU + alongV);
        return Tensor{mad(2 * shear, alongU, swelling),
                      shear * scale * (dot(frame.u, change.v) + dot(frame.v, change.u)),
                      mad(2 * shear, alongV, swelling)}
            .after(frame);
    }

    template <class Input>
    [[nodiscard]] SCREE_HD Pair stressOf(const Input& input, const Plane& plane,
                                         const typename Input::Origin& origin) const {
        const auto rateOfGradient = [&] {
            return gradientOf(input.rate(origin, points[1]), input.rate(origin, points[2]));
        };
        const Pair& f = plane.gradient;
        const float trace = sqrt(max(2 * (plane.meanSquare() + plane.dilation), 1e-30F));
        const float perTrace = 1 / trace;
        const Pair turn{(f.u + cross(f.v, plane.normal)) * perTrace, (f.v + cross(plane.normal, f.u)) * perTrace};
        const float swelling = lame * (trace - 2);
        Pair stress{mad(f.u - turn.u, 2 * shear, turn.u * swelling), mad(f.v - turn.v, 2 * shear, turn.v * swelling)};
        if constexpr (Input::kLinear) {
            const Pair rate = rateOfGradient();
            // The second Piola-Kirchhoff stress gives the stiffness against turning. It is raised until it only pulls.
            const float scale = (swelling - 2 * shear) * perTrace / max(plane.dilation, 0.1F);
            Tensor tension{mad(scale, plane.metric.vv + plane.dilation, 2 * shear), -scale * plane.metric.uv,
                           mad(scale, plane.metric.uu + plane.dilation, 2 * shear)};
            const float raise = max(tension.spread() - 0.5F * (tension.uu + tension.vv), 0.0F);
            const Pair taut = Tensor{tension.uu + raise, tension.uv, tension.vv + raise}.after(rate);
            const Pair elastic = hooke(turn, rate, 1);
            stress = {(elastic.u + taut.u) * input.stiffnessWeight, (elastic.v + taut.v) * input.stiffnessWeight};
        }
        if (damping > 0) {  // As in Tetrahedron.
            const Pair viscous = hooke(f, rateOfGradient(),
                                       damping * input.dampingWeight / max(plane.meanSquare() + plane.spread(), 1.0F));
            stress = {stress.u + viscous.u, stress.v + viscous.v};
        }
        return stress;
    }

    template <class Input, class Origin>
    [[nodiscard]] SCREE_HD Corners cornersOf(const Input& input, const Origin& origin) const {
        Corners corners{Vec3(0)};
        SCREE_UNROLL
        for (u32 i = 1; i < kCorners; ++i) {
            corners[i] = input.edge(origin, points[i]);
        }
        return corners;
    }

    [[nodiscard]] SCREE_HD std::array<Hinge, 3> hingesOf(const Corners& corners, Vec3 normal, float area,
                                                         u32 looseEdges) const {
        std::array<Hinge, 3> hinges{Hinge{restAngles.x}, Hinge{restAngles.y}, Hinge{restAngles.z}};
        SCREE_UNROLL
        for (u32 i = 0; i < 3; ++i) {
            if (points[3 + i] != points[0] && (looseEdges >> i & 1U) == 0) {
                hinges[i] = Hinge::of(corners[(i + 1) % 3] - corners[i], corners[(i + 2) % 3] - corners[i],
                                      corners[3 + i] - corners[i], normal, area, leastArea);
            }
        }
        return hinges;
    }

    template <class Input>
    SCREE_HD void bend(const Input& input, const typename Input::Origin& origin, const std::array<Hinge, 3>& hinges,
                       Vec3 normal, std::array<Vec3, 3>& own, CornerForces forces) const {
        Vec3 folded = Input::kLinear ? Vec3(0) : Vec3{hinges[0].angle, hinges[1].angle, hinges[2].angle} - restAngles;
        if (const float weight = mad(damping, input.dampingWeight, input.stiffnessWeight); weight > 0) {
            const std::array<Vec3, 3> rates{Vec3(0), input.rate(origin, points[1]), input.rate(origin, points[2])};
            SCREE_UNROLL
            for (u32 i = 0; i < 3; ++i) {
                const float rate = hinges[i].rate(rates[(i + 1) % 3] - rates[i], rates[(i + 2) % 3] - rates[i],
                                                  input.rate(origin, points[3 + i]) - rates[i], normal);
                folded = mad(bitsOf(1U << i), weight * rate, folded);
            }
        }
        const Vec3 all = bending * -folded;
        const std::array<float, 3> moments{all.x, all.y, all.z};
        SCREE_UNROLL
        for (u32 i = 0; i < 3; ++i) {
            const Vec3 onWing = hinges[i].wingGradient * moments[i];
            const Vec3 onOwn = normal * (hinges[i].ownGradient * moments[i]);
            const Vec3 onEnd = mad(onWing, hinges[i].wingShare, onOwn * hinges[i].ownShare);
            forces.set(3 + i, onWing);
            own[(i + 2) % 3] += onOwn;
            own[(i + 1) % 3] -= onEnd;
            own[i] += onEnd - (onWing + onOwn);
        }
    }
};

}  // namespace scree::soft
