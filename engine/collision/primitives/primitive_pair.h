#pragma once

#include "collision/primitives/box_box.h"
#include "collision/primitives/box_round.h"
#include "collision/primitives/plane.h"
#include "collision/primitives/round_round.h"

namespace scree {

/// Two planes, boxes, spheres or capsules, for a SweptPair. A's shape type is not above B's.
struct PrimitivePair {
    static constexpr bool kIsIterative = false;

    Primitive a, b;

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

    SCREE_HD static Separation settle(const Separation& apart, float /*slop*/) { return apart; }

    [[nodiscard]] SCREE_HD ContactPoints points(const Separation& apart, float reach, float slop,
                                                const PreviousPoints& previous) const {
        if (isOnPlane()) {
            return collidePlane(a, b);
        }
        if (a.isRound()) {
            return collideRounds(a, b, apart, slop);
        }
        return b.isRound() ? collideBoxRound(a, b, apart, slop)
                           : collideBoxes(a, b, apart.normal, reach, slop, previous);
    }
};

}  // namespace scree
