#pragma once

#include "collision/convex/convex_clipping.h"
#include "collision/convex/convex_distance.h"

namespace scree {

/// Two convex parts, for a SweptPair. A plane or a triangle is always A.
class ConvexPair {
public:
    static constexpr bool kIsIterative = true;  ///< Its search for the separation is worth stopping early.

    /// `centreOfBodyA` is A's centre of mass. `guess` is the last step's normal, or zero.
    SCREE_HD ConvexPair(const Convex& a, const Convex& b, Vec3 centreOfBodyA, Vec3 guess)
        : a_(a), b_(b), centreOfBodyA_(centreOfBodyA), guess_(guess) {}

    [[nodiscard]] SCREE_HD Vec3 centreA() const { return centreOfBodyA_; }
    [[nodiscard]] SCREE_HD bool isOnPlane() const { return a_.kind == PartKind::Plane; }

    SCREE_HD void moveA(Vec3 to) {
        a_.centre += to - centreOfBodyA_;
        centreOfBodyA_ = to;
    }

    SCREE_HD Separation separation(float slop, float farEnough) {
        if (isOnPlane()) {
            return separateFromPlane(a_, b_);
        }
        const Separation apart =
            separateConvexes(a_, b_, squared(guess_) > 0 ? guess_ : firstGuess(slop), slop, farEnough);
        guess_ = apart.normal;
        return apart;
    }

    /// Finds the features that face each other. GJK leaves the normal slightly off, so a face's normal
    /// replaces it if that separates as well: it is exact, and steady from step to step.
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
            apart.normal = select(isEdgeOn, a_.escapeDirection(b_.centre), faceA);
            onA_.normal = apart.normal;
            onB_ = featureToward(b_, -apart.normal);
            isNearest_ = false;
        }
        return apart;
    }

    [[nodiscard]] SCREE_HD ContactPoints points(const Separation& apart, float reach, float slop,
                                                const PreviousPoints& previous) const {
        return apart.distance > reach ? ContactPoints{}
                                      : collideConvexes(a_, onA_, b_, onB_, apart, isNearest_, reach, slop, previous);
    }

private:
    [[nodiscard]] SCREE_HD Vec3 firstGuess(float slop) const {
        Vec3 best{0, 1, 0};
        float most = -kFar;
        SCREE_ROLLED
        for (u32 i = 0; i < 3 && most < -2 * slop; ++i) {
            Vec3 tried = i == 0 ? a_.escapeDirection(b_.centre) : -b_.escapeDirection(a_.centre);
            tried = select(i == 2, directionOr(b_.centre - a_.centre, tried), tried);
            const float distance = separationAlong(a_, b_, tried);
            best = select(distance > most, tried, best);
            most = max(distance, most);
        }
        return best;
    }

    /// A normal that leans out over an edge by more than the mesh folds there belongs to the next triangle. Used
    /// here, it would be a ghost collision with the inner edge.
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
