#pragma once

#include "collision/primitives/primitive_pair.h"

namespace scree {

/// Where two bodies touch, or will within the step.
struct Manifold {
    Vec3 normal;           ///< From A to B.
    ContactPoints points;  ///< Relative to B's centre, with the separations at the step's start.
    Vec3 centreA;          ///< Relative to B's centre, at the moment of touching.
    float slop;
};

/// Two shapes where they meet, or where they are seen to miss.
struct alignas(16) Arrival {
    Separation apart;
    float time;  ///< As a share of the step.
};

SCREE_HD float slopFor(float margin) {
    return tolerance::kSlopShare * margin;
}

/// Two shapes over one step, seen from the centre of B's body. `ShapePair` holds them, and knows their geometry.
template <class ShapePair>
class SweptPair {
public:
    SCREE_HD SweptPair(const ShapePair& shapes, const Collider& a, const Collider& b, float margin)
        : shapes_(shapes),
          travels_{a.travel, b.travel, b.boundsPadding - a.boundsPadding},
          slop_(slopFor(margin)),
          leeway_(margin + a.boundsPadding + b.boundsPadding),
          orderA_(a.order),
          orderB_(b.order) {}

    [[nodiscard]] SCREE_HD Separation separation(float farEnough = kFar) {
        return shapes_.separation(slop_, farEnough);
    }

    [[nodiscard]] SCREE_HD bool couldTouch() {
        if constexpr (ShapePair::kIsIterative) {
            return shapes_.isWithinReach([&](Vec3 normal) { return reachAlong(normal); });
        } else {
            const Separation apart = separation(outOfReach());
            return apart.distance <= reachAlong(apart.normal);
        }
    }

    /// A distance that cannot close in this step, whatever its direction.
    [[nodiscard]] SCREE_HD float outOfReach() const {
        const Vec3 travels = abs(travels_.a) + abs(travels_.b);
        return leeway_ + travels.x + travels.y + travels.z;
    }

    /// The gap that can close in this step. Either body may be stopped by a third, so neither's retreat counts.
    [[nodiscard]] SCREE_HD float reachAlong(Vec3 normal) const {
        return leeway_ + max(dot(travels_.a, normal), 0.0F) + max(-dot(travels_.b, normal), 0.0F);
    }

    /// Moves A to where the two would meet and makes the manifold there. A contact plane from the step's start would
    /// stop bodies that only pass close by, or that slide over the seam between flush neighbours.
    /// `nudge` is added to A's position, to make up for the rounding of the two positions.
    SCREE_HD Manifold collide(Vec3 nudge = Vec3(0), const PreviousPoints& previous = {}) {
        return manifoldAt(settle(approach(nudge), previous.any()), previous);
    }

    // The three parts of `collide`. If they are called on different copies of a pair, the later ones first `resume`.

    SCREE_HD Arrival approach(Vec3 nudge) {
        nudgeA(nudge);
        return advanceToImpact();
    }

    /// Chooses the normal. `wasLoaded` says that there are previous points.
    SCREE_HD Arrival settle(const Arrival& arrival, bool wasLoaded) {
        return {shapes_.settle(arrival.apart, travels_, slop_, wasLoaded), arrival.time};
    }

    [[nodiscard]] SCREE_HD Manifold manifoldAt(const Arrival& arrival, const PreviousPoints& previous) const {
        const Separation& apart = arrival.apart;
        const float reach = reachAlong(apart.normal);
        const float advance = max(arrival.time * dot(travels_.closing(), apart.normal), 0.0F);
        Manifold result{apart.normal, shapes_.points(apart, travels_, reach, slop_, previous), shapes_.centreA(),
                        slop_};
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            const float gap = result.points.separation[i];
            result.points.separation[i] = gap <= reach ? gap + advance : kFar;
        }
        return result;
    }

    /// Puts A where `approach` left it.
    SCREE_HD void resume(Vec3 nudge, const Arrival& arrival) {
        nudgeA(nudge);
        shapes_.moveA(mad(travels_.closing(), arrival.time, shapes_.centreA()));
    }

    /// The share of the step after which two that were apart touch; 1 if they do not.
    SCREE_HD float timeOfImpact() {
        const auto [apart, time] = advanceToImpact<ShapePair::kIsIterative>();
        return time > 0 && startedApart_ && apart.distance < 0 ? time : 1;
    }

private:
    SCREE_HD void nudgeA(Vec3 nudge) {
        shapes_.moveA(shapes_.centreA() + nudge);
        if (squared(shapes_.centreA()) < 0.01F * slop_ * slop_ && !shapes_.isOnPlane()) {
            // Bodies that were made on one spot would otherwise all part along the same line.
            shapes_.moveA(mad(scatterOf(orderA_) - scatterOf(orderB_), slop_, shapes_.centreA()));
        }
    }

    /// Conservative advancement: moves A along its path by Newton's method, until the two overlap by the slop or are
    /// seen to miss.
    template <bool kIsRough = false>
    SCREE_HD Arrival advanceToImpact() {
        const Vec3 closing = travels_.closing();
        const Vec3 start = shapes_.centreA();
        float time = 0;
        for (u32 pass = 0;; ++pass) {
            Separation apart{};
            if constexpr (kIsRough) {
                apart = shapes_.roughSeparation(slop_, outOfReach());
            } else {
                apart = separation(ShapePair::kIsIterative ? outOfReach() : kFar);
            }
            startedApart_ = pass == 0 ? apart.distance > 4 * slop_ : startedApart_;
            const float approach = dot(closing, apart.normal);
            const float toGo = apart.distance + slop_;
            const bool hits = approach * (1 - time) > max(apart.distance, tolerance::kAxisBiasShare * slop_);
            if (pass == tolerance::kImpactIterations || toGo <= 0.5F * slop_ || !hits) {
                return {apart, time};
            }
            time = min(time + toGo / approach, 1.0F);
            shapes_.moveA(mad(closing, time, start));
        }
    }

    ShapePair shapes_;
    Travels travels_;
    float slop_;
    float leeway_;
    u32 orderA_, orderB_;
    bool startedApart_ = false;  ///< By more than the margin.
};

/// Two primitives. A must be the one with the lower `order`.
struct PrimitiveSweep : SweptPair<PrimitivePair> {
    SCREE_HD PrimitiveSweep(const Collider& a, const Collider& b)
        : SweptPair({placePrimitive(a, b.position), placePrimitive(b, b.position)}, a, b, min(a.margin(), b.margin())) {
    }
};

}  // namespace scree
