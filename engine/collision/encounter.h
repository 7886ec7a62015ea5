#pragma once

#include "collision/box_box.h"
#include "collision/box_round.h"
#include "collision/plane.h"
#include "collision/round_round.h"

namespace scree {

/// Where two bodies touch, or will within the step.
struct Touch {
    Vec3 normal;           ///< From A to B.
    ContactPoints points;  ///< Relative to B's centre, with the separations at the step's start.
    Vec3 centreA;          ///< Relative to B's centre, at the moment of touching.
    float slop;
};

/// Two colliders over one step, seen from B's centre. A must be the one with the lower `order`.
class Encounter {
public:
    SCREE_HD Encounter(const Collider& a, const Collider& b)
        : a_(placeSolid(a, b.position)),
          b_(placeSolid(b, b.position)),
          travelA_(a.travel),
          travelB_(b.travel),
          slop_(tolerance::kSlopShare * lesser(a.margin(), b.margin())),
          leeway_(lesser(a.margin(), b.margin()) + a.swing + b.swing),
          orderA_(a.order),
          orderB_(b.order) {}

    [[nodiscard]] SCREE_HD Separation separation(float farEnough = kFar) const {
        if (a_.shape == ShapeType::Plane) {
            return separateFromPlane(a_, b_);
        }
        if (a_.isRound()) {
            return separateRounds(a_, b_, slop_);
        }
        return b_.isRound() ? separateBoxRound(a_, b_, slop_) : separateBoxes(a_, b_, slop_, farEnough);
    }

    [[nodiscard]] SCREE_HD bool couldTouch() const {
        const Vec3 travels = magnitude(travelA_) + magnitude(travelB_);
        const Separation apart = separation(leeway_ + travels.x + travels.y + travels.z);
        return apart.distance <= reachAlong(apart.normal);
    }

    /// Moves A to where the two would meet and makes the manifold there. A plane taken from the start instead would
    /// stop bodies that only pass close by, or that slide over the seam between flush neighbours.
    /// `nudge` is what the rounding of the two positions has left out of A's.
    SCREE_HD Touch touch(Vec3 nudge = Vec3(0), const Footholds& footholds = {}) {
        a_.centre += nudge;
        if (squared(a_.centre) < 0.01F * slop_ * slop_ && a_.shape != ShapeType::Plane) {
            a_.centre = mad(scatterOf(orderA_) - scatterOf(orderB_), slop_, a_.centre);
        }
        const auto [apart, time] = closeIn();
        const Vec3 closing = travelA_ - travelB_;
        const float reach = reachAlong(apart.normal);
        const float advance = greater(time * dot(closing, apart.normal), 0.0F);
        Touch found{apart.normal, pointsOf(apart, reach, footholds), a_.centre, slop_};
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            const float gap = found.points.separation[i];
            found.points.separation[i] = gap <= reach ? gap + advance : kFar;
        }
        return found;
    }

    /// The share of the step after which two that were apart touch; 1 if they do not.
    SCREE_HD float timeOfImpact() {
        const auto [apart, time] = closeIn();
        return time > 0 && startedApart_ && apart.distance < 0 ? time : 1;
    }

private:
    struct Meeting {
        Separation apart;
        float time;
    };

    /// Moves A along its way by Newton's method, until the two overlap by the slop or are seen to miss.
    SCREE_HD Meeting closeIn() {
        const Vec3 closing = travelA_ - travelB_;
        const Vec3 start = a_.centre;
        float time = 0;
        for (u32 pass = 0;; ++pass) {
            const Separation apart = separation();
            startedApart_ = pass == 0 ? apart.distance > 4 * slop_ : startedApart_;
            const float approach = dot(closing, apart.normal);
            const float toGo = apart.distance + slop_;
            const bool hits = approach * (1 - time) > greater(apart.distance, tolerance::kAxisBiasShare * slop_);
            if (pass == tolerance::kImpactIterations || toGo <= 0.5F * slop_ || !hits) {
                return {apart, time};
            }
            time = lesser(time + toGo / approach, 1.0F);
            a_.centre = mad(closing, time, start);
        }
    }

    /// A place of its own for each body. Bodies born on one spot would otherwise all part along the same line.
    SCREE_HD static Vec3 scatterOf(u32 order) {
        const u32 bits = scramble(order);
        return Vec3{bits & 1023U, bits >> 10U & 1023U, bits >> 20U & 1023U} * (1.0F / 1024);
    }

    /// The gap that can close in this step. Either body may be stopped by a third, so neither's retreat counts.
    [[nodiscard]] SCREE_HD float reachAlong(Vec3 normal) const {
        return leeway_ + greater(dot(travelA_, normal), 0.0F) + greater(-dot(travelB_, normal), 0.0F);
    }

    [[nodiscard]] SCREE_HD ContactPoints pointsOf(const Separation& apart, float reach,
                                                  const Footholds& footholds) const {
        if (a_.shape == ShapeType::Plane) {
            return touchPlane(a_, b_);
        }
        if (a_.isRound()) {
            return touchRounds(a_, b_, apart, slop_);
        }
        return b_.isRound() ? touchBoxRound(a_, b_, apart, slop_)
                            : touchBoxes(a_, b_, apart.normal, reach, slop_, footholds);
    }

    Solid a_, b_;
    Vec3 travelA_, travelB_;
    float slop_;
    float leeway_;
    u32 orderA_, orderB_;
    bool startedApart_ = false;  ///< By more than the margin.
};

}  // namespace scree
