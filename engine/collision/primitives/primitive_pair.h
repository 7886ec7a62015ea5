#pragma once

#include "collision/primitives/box_box.h"
#include "collision/primitives/box_round.h"
#include "collision/primitives/dome_patch.h"
#include "collision/primitives/plane.h"
#include "collision/primitives/round_round.h"

namespace scree {

/// Two planes, boxes, spheres or capsules, for a SweptPair. A's shape type is not above B's.
struct PrimitivePair {
    static constexpr bool kIsIterative = false;

    Primitive a, b;
    bool isOnDome = false;  ///< Set by `settle`. The dome is the one with the larger radius.

    [[nodiscard]] SCREE_HD Vec3 centreA() const { return a.centre; }
    [[nodiscard]] SCREE_HD bool isOnPlane() const { return a.shape == ShapeType::Plane; }
    SCREE_HD void moveA(Vec3 to) { a.centre = to; }

    [[nodiscard]] SCREE_HD Separation separation(float slop, float farEnough) const {
        if (isOnPlane()) {
            return separateFromPlane(a, b);
        }
        if (a.isRound()) {
            return separateRounds(a, b, slop);
        }
        return b.isRound() ? separateBoxRound(a, b, slop) : separateBoxes(a, b, slop, farEnough);
    }

    SCREE_HD Separation settle(const Separation& apart, const Travels& travels, float slop, bool /*wasLoaded*/) {
        if (isOnPlane() || !b.isRound()) {
            return apart;
        }
        isOnDome = a.radius > b.radius ? b.core.y > 0 && isDome(a.radius, b.core + b.radius, travels, slop)
                                       : a.core.y > 0 && isDome(b.radius, a.core + a.radius, travels.swapped(), slop);
        return a.isRound() || isOnDome ? apart : passOverSeam(a, b, apart, travels.closing(), slop);
    }

    [[nodiscard]] SCREE_HD ContactPoints points(const Separation& apart, const Travels& /*travels*/, float reach,
                                                float slop, const PreviousPoints& previous) const {
        if (isOnPlane()) {
            return collidePlane(a, b);
        }
        if (!b.isRound()) {
            return collideBoxes(a, b, apart.normal, reach, slop, previous);
        }
        if (isOnDome) {
            const bool isOnA = a.radius > b.radius;
            return collideWithDome(select(isOnA, a, b), select(isOnA, b, a), apart, isOnA, slop);
        }
        return a.isRound() ? collideRounds(a, b, apart, slop) : collideBoxRound(a, b, apart, slop);
    }
};

}  // namespace scree
