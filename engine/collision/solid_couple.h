#pragma once

#include "collision/box_box.h"
#include "collision/box_round.h"
#include "collision/plane.h"
#include "collision/round_round.h"

namespace scree {

/// Two planes, boxes, spheres or capsules, for an Encounter. A's shape type is not above B's.
struct SolidCouple {
    static constexpr bool kSearches = false;

    Solid a, b;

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
                                                const Footholds& footholds) const {
        if (isOnPlane()) {
            return touchPlane(a, b);
        }
        if (a.isRound()) {
            return touchRounds(a, b, apart, slop);
        }
        return b.isRound() ? touchBoxRound(a, b, apart, slop) : touchBoxes(a, b, apart.normal, reach, slop, footholds);
    }
};

}  // namespace scree
