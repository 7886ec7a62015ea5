#pragma once

// The elements of ropes and of networks of springs.

#include <array>

#include "deformable/elements/element_input.h"

namespace scree::soft {

/// A spring with the energy k (L - L0)^2 / 2.
struct alignas(16) Link {
    static constexpr u32 kCorners = 2;

    std::array<u32, kCorners> points;
    u32 element;  ///< Its place among the tear flags.
    float restLength;
    float stiffness, damping;

    template <class Input>
    SCREE_HD void evaluate(const Input& input, CornerForces forces) const {
        const auto origin = input.originAt(points[0]);
        const Vec3 edge = input.edge(origin, points[1]);
        const Vec3 rate = input.rate(origin, points[1]);
        const float size = length(edge);
        const Vec3 along = directionOr(edge, {0, 1, 0});
        Vec3 pull = along * (damping * input.dampingWeight * dot(along, rate));
        if constexpr (Input::kLinear) {
            const float tautness = size > restLength ? 1 - restLength / size : 0;
            pull += mad(perpendicular(rate, along), tautness, along * dot(along, rate)) * input.stiffnessWeight;
        } else {
            pull = mad(along, size - restLength, pull);
        }
        forces.set(0, pull * stiffness);
        forces.set(1, pull * -stiffness);
    }

    [[nodiscard]] SCREE_HD Deformation deformation(const Position* positions) const {
        const float extension = length(between(positions[points[0]], positions[points[1]])) - restLength;
        return {extension / restLength, -extension / restLength, 0.5F * stiffness * square(extension)};
    }
};

/// The bending of a rope at the point between two links. With t0 and t1 for their directions and l for their mean rest
/// length, its energy is EI (|t1 - t0| - c)^2 / (2 l), where c is that chord at rest. A rope does not resist twisting.
struct alignas(16) Bend {
    static constexpr u32 kCorners = 3;

    std::array<u32, kCorners> points;
    u32 element;  ///< That of the first link.
    float restChord;
    float stiffness, damping;
    float leastLength;  ///< Shorter links count as this long, or their turning would have no bound.

    template <class Input>
    SCREE_HD void evaluate(const Input& input, CornerForces forces) const {
        const auto origin = input.originAt(points[1]);
        const Vec3 back = input.edge(origin, points[0]);
        const Vec3 ahead = input.edge(origin, points[2]);
        const Vec3 toBack = directionOr(back, Vec3(0));
        const Vec3 toAhead = directionOr(ahead, Vec3(0));
        const float perBack = 1 / max(length(back), leastLength);
        const float perAhead = 1 / max(length(ahead), leastLength);
        const Vec3 chord = toBack + toAhead;
        const Vec3 inward = directionOr(chord, Vec3(0));
        const Vec3 opening = mad(perpendicular(input.rate(origin, points[0]), toBack), perBack,
                                 perpendicular(input.rate(origin, points[2]), toAhead) * perAhead);
        Vec3 moment = inward * (damping * input.dampingWeight * dot(inward, opening));
        if constexpr (Input::kLinear) {
            const float slack = restChord > 0 ? min(restChord / length(chord), 1.0F) : 0;
            moment += mad(perpendicular(opening, inward), -slack, opening) * input.stiffnessWeight;
        } else {
            moment += mad(inward, -restChord, chord);
        }
        const Vec3 onBack = perpendicular(moment, toBack) * (-stiffness * perBack);
        const Vec3 onAhead = perpendicular(moment, toAhead) * (-stiffness * perAhead);
        forces.set(0, onBack);
        forces.set(1, -(onBack + onAhead));
        forces.set(2, onAhead);
    }

    [[nodiscard]] SCREE_HD float chord(const Position* positions) const {
        const Position middle = positions[points[1]];
        return length(directionOr(between(middle, positions[points[0]]), Vec3(0)) +
                      directionOr(between(middle, positions[points[2]]), Vec3(0)));
    }

    [[nodiscard]] SCREE_HD Deformation deformation(const Position* positions) const {
        return {0, 0, 0.5F * stiffness * square(chord(positions) - restChord)};
    }
};

}  // namespace scree::soft
