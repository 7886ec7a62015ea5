#pragma once

#include "collision/solid_couple.h"

namespace scree {

/// Where two bodies touch, or will within the step.
struct Touch {
    Vec3 normal;           ///< From A to B.
    ContactPoints points;  ///< Relative to B's centre, with the separations at the step's start.
    Vec3 centreA;          ///< Relative to B's centre, at the moment of touching.
    float slop;
};

SCREE_HD float slopFor(float margin) {
    return tolerance::kSlopShare * margin;
}

/// Two shapes over one step, seen from the centre of B's body. `Couple` holds them, and knows their geometry.
template <class Couple>
class Meeting {
public:
    SCREE_HD Meeting(const Couple& couple, const Collider& a, const Collider& b, float margin)
        : couple_(couple),
          travelA_(a.travel),
          travelB_(b.travel),
          slop_(slopFor(margin)),
          leeway_(margin + a.swing + b.swing),
          orderA_(a.order),
          orderB_(b.order) {}

    [[nodiscard]] SCREE_HD Separation separation(float farEnough = kFar) {
        return couple_.separation(slop_, farEnough);
    }

    [[nodiscard]] SCREE_HD bool couldTouch() {
        const Separation apart = separation(outOfReach());
        return apart.distance <= reachAlong(apart.normal);
    }

    /// A gap that cannot close in this step, whatever its direction.
    [[nodiscard]] SCREE_HD float outOfReach() const {
        const Vec3 travels = abs(travelA_) + abs(travelB_);
        return leeway_ + travels.x + travels.y + travels.z;
    }

    /// The gap that can close in this step. Either body may be stopped by a third, so neither's retreat counts.
    [[nodiscard]] SCREE_HD float reachAlong(Vec3 normal) const {
        return leeway_ + max(dot(travelA_, normal), 0.0F) + max(-dot(travelB_, normal), 0.0F);
    }

    /// Moves A to where the two would meet and makes the manifold there. A plane taken from the start instead would
    /// stop bodies that only pass close by, or that slide over the seam between flush neighbours.
    /// `nudge` is what the rounding of the two positions has left out of A's.
    SCREE_HD Touch touch(Vec3 nudge = Vec3(0), const Footholds& footholds = {}) {
        couple_.moveA(couple_.centreA() + nudge);
        if (squared(couple_.centreA()) < 0.01F * slop_ * slop_ && !couple_.isOnPlane()) {
            // Bodies born on one spot would otherwise all part along the same line.
            couple_.moveA(mad(scatterOf(orderA_) - scatterOf(orderB_), slop_, couple_.centreA()));
        }
        const auto [found, time] = closeIn();
        const Separation apart = couple_.settle(found, slop_);
        const Vec3 closing = travelA_ - travelB_;
        const float reach = reachAlong(apart.normal);
        const float advance = max(time * dot(closing, apart.normal), 0.0F);
        Touch result{apart.normal, couple_.points(apart, reach, slop_, footholds), couple_.centreA(), slop_};
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            const float gap = result.points.separation[i];
            result.points.separation[i] = gap <= reach ? gap + advance : kFar;
        }
        return result;
    }

    /// The share of the step after which two that were apart touch; 1 if they do not.
    SCREE_HD float timeOfImpact() {
        const auto [apart, time] = closeIn();
        return time > 0 && startedApart_ && apart.distance < 0 ? time : 1;
    }

private:
    struct Arrival {
        Separation apart;
        float time;
    };

    /// Moves A along its way by Newton's method, until the two overlap by the slop or are seen to miss.
    SCREE_HD Arrival closeIn() {
        const Vec3 closing = travelA_ - travelB_;
        const Vec3 start = couple_.centreA();
        float time = 0;
        for (u32 pass = 0;; ++pass) {
            const Separation apart = separation(Couple::kSearches ? outOfReach() : kFar);
            startedApart_ = pass == 0 ? apart.distance > 4 * slop_ : startedApart_;
            const float approach = dot(closing, apart.normal);
            const float toGo = apart.distance + slop_;
            const bool hits = approach * (1 - time) > max(apart.distance, tolerance::kAxisBiasShare * slop_);
            if (pass == tolerance::kImpactIterations || toGo <= 0.5F * slop_ || !hits) {
                return {apart, time};
            }
            time = min(time + toGo / approach, 1.0F);
            couple_.moveA(mad(closing, time, start));
        }
    }

    Couple couple_;
    Vec3 travelA_, travelB_;
    float slop_;
    float leeway_;
    u32 orderA_, orderB_;
    bool startedApart_ = false;  ///< By more than the margin.
};

/// Two plain solids. A must be the one with the lower `order`.
struct Encounter : Meeting<SolidCouple> {
    SCREE_HD Encounter(const Collider& a, const Collider& b)
        : Meeting({placeSolid(a, b.position), placeSolid(b, b.position)}, a, b, min(a.margin(), b.margin())) {}
};

}  // namespace scree
