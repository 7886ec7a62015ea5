#pragma once

#include "collision/convex_distance.h"
#include "collision/convex_touch.h"

namespace scree {

/// Two convex parts, for an Encounter. A plane or a triangle is always A.
class ConvexCouple {
public:
    static constexpr bool kSearches = true;  ///< Its separation is worth cutting short.

    /// `centreOfBodyA` is A's centre of mass. `guess` is the last step's normal, or zero.
    SCREE_HD ConvexCouple(const Convex& a, const Convex& b, Vec3 centreOfBodyA, Vec3 guess)
        : a_(a), b_(b), centreOfBodyA_(centreOfBodyA), guess_(guess) {}

    [[nodiscard]] SCREE_HD Vec3 centreA() const { return centreOfBodyA_; }
    [[nodiscard]] SCREE_HD bool isOnPlane() const { return a_.kind == PartKind::Plane; }

    SCREE_HD void moveA(Vec3 to) {
        a_.centre += to - centreOfBodyA_;
        centreOfBodyA_ = to;
    }

    SCREE_HD Separation separation(float slop, float farEnough) {
        if (isOnPlane()) {
            const Vec3 lowest = b_.support(-a_.axes.y);
            return {a_.axes.y, dot(lowest - a_.centre, a_.axes.y) - b_.radius, lowest};
        }
        const Separation apart =
            separateConvexes(a_, b_, squared(guess_) > 0 ? guess_ : firstGuess(slop), slop, farEnough);
        guess_ = apart.normal;
        return apart;
    }

    /// Finds the features that face each other. The search leaves a normal slightly off. A face that does as well is
    /// exact, and steady from step to step.
    SCREE_HD Separation settle(Separation apart, float slop) {
        onA_ = featureToward(a_, apart.normal);
        onB_ = featureToward(b_, -apart.normal);
        if (isOnPlane()) {
            return apart;
        }
        const Vec3 faceA = onA_.normal;
        const Vec3 faceB = -onB_.normal;
        const Vec3 face = select(dot(faceB, apart.normal) > dot(faceA, apart.normal) + 1e-5F, faceB, faceA);
        if (dot(face, apart.normal) > tolerance::kFacingCosine) {
            const float distance = separationAlong(a_, b_, face);
            if (distance > mad(-tolerance::kAxisBiasShare, slop, apart.distance)) {
                apart = {face, distance, apart.onCore};
            }
        }
        if (a_.kind == PartKind::Triangle && leansOverInnerEdge(apart.normal)) {
            const bool isEdgeOn = dot(faceA, apart.normal) < tolerance::kOverFaceSine;
            apart.normal = select(isEdgeOn, a_.wayOut(b_.centre), faceA);
            onA_.normal = apart.normal;
            onB_ = featureToward(b_, -apart.normal);
            isNearest_ = false;
        }
        return apart;
    }

    [[nodiscard]] SCREE_HD ContactPoints points(const Separation& apart, float reach, float slop,
                                                const Footholds& footholds) const {
        return apart.distance > reach ? ContactPoints{}
                                      : touchConvexes(a_, onA_, b_, onB_, apart, isNearest_, reach, slop, footholds);
    }

private:
    [[nodiscard]] SCREE_HD Vec3 firstGuess(float slop) const {
        Vec3 best{0, 1, 0};
        float most = -kFar;
        SCREE_ROLLED
        for (u32 i = 0; i < 3 && most < -2 * slop; ++i) {
            Vec3 tried = i == 0 ? a_.wayOut(b_.centre) : -b_.wayOut(a_.centre);
            tried = select(i == 2, directionOr(b_.centre - a_.centre, tried), tried);
            const float distance = separationAlong(a_, b_, tried);
            best = select(distance > most, tried, best);
            most = max(distance, most);
        }
        return best;
    }

    /// A normal that leans out over an edge by more than the mesh folds there belongs to the next triangle. Kept
    /// here, it would be a kerb.
    [[nodiscard]] SCREE_HD bool leansOverInnerEdge(Vec3 normal) const {
        const Vec3 front = a_.triangleNormal();
        const float side = signOf(dot(front, normal));
        bool leans = false;
        SCREE_UNROLL
        for (u32 i = 0; i < 3; ++i) {
            const PartPoint from = a_.points[i];
            const Vec3 outward = cross(a_.axes.toWorld(a_.points[(i + 1) % 3].position - from.position), front);
            const float allowed = from.extra == kOpenEdge ? kOpenEdge : max(side * from.extra, 0.0F);
            leans = leans || dot(normal, outward) > (allowed + tolerance::kFoldSine) * length(outward);
        }
        return leans;
    }

    Convex a_, b_;
    Feature onA_{}, onB_{};
    Vec3 centreOfBodyA_;
    Vec3 guess_;
    bool isNearest_ = true;
};

}  // namespace scree
