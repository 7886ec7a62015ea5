#pragma once

#include "collision/convex/convex_distance.h"
#include "collision/convex/convex_graze.h"
#include "collision/convex/convex_manifold.h"

namespace scree {

/// Two convex parts, for a SweptPair. A plane or a triangle is always A.
class ConvexPair {
public:
    static constexpr bool kIsIterative = true;  ///< Its search for the separation is worth stopping early.

    /// `centreOfBodyA` is A's centre of mass. `guess` is the axis of the last search, or zero.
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
        const bool isWarm = squared(guess_) > 0;
        const Separation apart = separateConvexes(a_, b_, isWarm ? guess_ : firstGuess(slop), slop, farEnough, isWarm);
        guess_ = apart.normal;
        return apart;
    }

    /// A lower bound on the separation, to within about the slop.
    [[nodiscard]] SCREE_HD Separation roughSeparation(float slop, float farEnough) const {
        if (isOnPlane()) {
            return separateFromPlane(a_, b_);
        }
        const float radii = a_.radius + b_.radius;
        Separation apart = climbToSeparation(a_, b_, firstGuess(slop), 0, slop, farEnough + radii).apart;
        apart.distance -= radii;
        return apart;
    }

    template <class ReachAlong>
    [[nodiscard]] SCREE_HD bool isWithinReach(const ReachAlong& reachAlong) const {
        if (isOnPlane()) {
            return separateFromPlane(a_, b_).distance <= reachAlong(a_.axes.y);
        }
        const Vec3 direction =
            a_.kind == PartKind::Hull ? directionOr(b_.centre - a_.centre, a_.axes.y) : a_.escapeDirection(b_.centre);
        return areWithinReach(a_, b_, direction, reachAlong);
    }

    /// Chooses the normal. The distance stays the true one, or becomes kFar if there is to be no contact.
    [[nodiscard]] SCREE_HD Separation settle(Separation apart, const Travels& travels, float slop,
                                             bool wasLoaded) const {
        if (isOnPlane()) {
            return apart;
        }
        const Vec3 nearestOfA = mad(apart.normal, -(apart.distance + b_.radius), apart.onCore);
        const Vec3 faceA = featureToward(a_, apart.normal).normal;
        snapToFace(apart, faceA, -featureToward(b_, -apart.normal).normal, slop);
        const bool isRound = isCurved(a_) || isCurved(b_);
        if (a_.kind == PartKind::Triangle || ((isRound || !wasLoaded) && couldGraze(apart, travels, slop))) {
            // Both are always made, or a warp's lanes would not join again between the two.
            const bool outlastsEdge = turnFromInnerEdge(apart, faceA, nearestOfA, slop);
            const bool outlastsSeam = passOverSeam(apart, faceA, nearestOfA, travels.closing(), slop);
            apart.distance = outlastsEdge && outlastsSeam ? apart.distance : kFar;
        }
        return apart;
    }

    [[nodiscard]] SCREE_HD ContactPoints points(const Separation& apart, const Travels& travels, float reach,
                                                float slop, const PreviousPoints& previous) const {
        if (apart.distance > reach) {
            return {};
        }
        FacingFeatures facing{featureToward(a_, apart.normal), featureToward(b_, -apart.normal)};
        if (isCurved(a_) && !facing.onA.isDisc() && facing.onB.count > 1) {
            restOnDome(facing, apart, travels, slop);
        }
        return collideConvexes(a_, b_, facing, apart, reach, slop, previous);
    }

private:
    SCREE_HD static bool isCurved(const Convex& part) {
        return part.kind == PartKind::Round || part.kind == PartKind::Frustum;
    }

    /// GJK leaves the normal slightly off, so a face's normal replaces it if that separates as well: it is exact, and
    /// steady from step to step.
    SCREE_HD void snapToFace(Separation& apart, Vec3 faceA, Vec3 faceB, float slop) const {
        const Vec3 face =
            select(dot(faceB, apart.normal) > dot(faceA, apart.normal) + tolerance::kFaceBiasCosine, faceB, faceA);
        if (dot(face, apart.normal) <= tolerance::kFacingCosine) {
            return;
        }
        const float distance = separationAlong(a_, b_, face);
        const float precision = distancePrecision(a_, b_, slop);
        if (distance >= apart.distance - mad(tolerance::kAxisBiasShare, slop, precision)) {
            apart = {face, distance > apart.distance - precision ? distance : apart.distance, apart.onCore};
        }
    }

    /// Gives a normal that leans over a triangle's inner edge the triangle's own. Returns whether there is still a
    /// contact.
    SCREE_HD bool turnFromInnerEdge(Separation& apart, Vec3 front, Vec3 nearestOfA, float slop) const {
        if (a_.kind != PartKind::Triangle || !leansOverInnerEdge(a_, apart.normal)) {
            return true;
        }
        if (onlyTouchesInnerEdge(apart, front, nearestOfA, slop)) {
            return false;
        }
        apart.normal = triangleNormalTowardB(front, slop);
        apart.isNearest = false;
        return true;
    }

    /// Whether B lies beside the triangle and barely reaches it, as it does one in a wall whose top it slides over. A
    /// needle that stands in a seam is not beside either triangle.
    [[nodiscard]] SCREE_HD bool onlyTouchesInnerEdge(const Separation& apart, Vec3 front, Vec3 nearestOfA,
                                                     float slop) const {
        return abs(dot(front, apart.normal)) < tolerance::kOverFaceSine &&
               apart.distance > -tolerance::kBesideSlops * slop &&
               dot(directionOr(b_.centre - nearestOfA, apart.normal), apart.normal) > tolerance::kOverFaceSine;
    }

    /// The triangle's normal on the side that has more of B. That is not the nearest way out for a wedge that has
    /// sunk under an edge.
    [[nodiscard]] SCREE_HD Vec3 triangleNormalTowardB(Vec3 front, float slop) const {
        const float level = dot(a_.toWorld(loadWide(a_.points[0]).position), front);
        const bool isClear = dot(pointWithin(b_), front) - level > tolerance::kThroughSlops * slop;
        float side = 0;
        SCREE_ROLLED
        for (u32 i = 0; i < 2 && !isClear; ++i) {
            side += dot(b_.support(select(i == 0, front, -front)), front) - level;
        }
        return front * signOf(side);
    }

    /// Spares a heap at rest the search for seams. Nor is one needed between flat faces that already bear a load.
    SCREE_HD static bool couldGraze(const Separation& apart, const Travels& travels, float slop) {
        const bool isFixed = squared(travels.a) == 0 && travels.morePaddingOfB > 0;
        return isFixed || dot(travels.closing(), apart.normal) > tolerance::kAxisBiasShare * slop;
    }

    /// Returns whether there is still a contact. A triangle of a side wall may reach a seam with only a corner, and
    /// then has no plane there. B's underside shows that graze.
    SCREE_HD bool passOverSeam(Separation& apart, Vec3 faceA, Vec3 nearestOfA, Vec3 closing, float slop) const {
        constexpr float kSameFace = 1 - tolerance::kFaceBiasCosine;
        const bool isOnEdge = abs(dot(faceA, apart.normal)) < kSameFace;
        const Interval others{-2, isOnEdge ? 2 : kSameFace};
        GrazedFace found =
            findGrazedFace(a_, b_, {apart.normal, apart.distance, closing, nearestOfA, isOnEdge, others}, slop);
        if (found.graze != Graze::Passes && a_.kind == PartKind::Triangle) {
            // Against the triangle's face only at a right angle, or a sharp tip would fall into the seam.
            const Interval cosines{isOnEdge ? -2 : -tolerance::kOverFaceSine,
                                   isOnEdge ? kSameFace : tolerance::kOverFaceSine};
            const GrazedFace ofB =
                findGrazedFace(b_, a_, {-apart.normal, apart.distance, -closing, apart.onCore, false, cosines}, slop);
            found = ofB.graze > found.graze ? GrazedFace{ofB.graze, -ofB.normal} : found;
        }
        const bool turns = found.graze == Graze::Turns && apart.isNearest;
        apart.normal = select(turns, found.normal, apart.normal);
        return found.graze != Graze::Passes;
    }

    /// If A is a dome to B, replaces its feature with a rectangle of its tangent plane. That reaches at least to B's
    /// middle, so that B cannot roll past its balance within a step.
    SCREE_HD void restOnDome(FacingFeatures& facing, const Separation& apart, const Travels& travels,
                             float slop) const {
        const Dome dome = domeOf(a_, apart.normal, apart.onCore);
        const float widest = max(b_.core.x, b_.core.z);
        const Vec3 half = select(isCurved(b_), Vec3{widest, b_.core.y, widest} + b_.radius, b_.core);
        if (!isDome(dome.radius, half, travels, slop)) {
            return;
        }
        const bool isOnSide = squared(dome.axis) > 0;
        const Vec3 x = isOnSide ? dome.axis : tangentsOf(apart.normal).u;
        const Vec3 y = directionOr(cross(apart.normal, x), x);
        const Vec3 apex = isOnSide ? facing.onA.origin : mad(apart.normal, a_.radius, a_.support(apart.normal));
        // The corners of a square lie farther out than its sides.
        const float width = dome.patchRadius(slop) * (isOnSide ? 1 : 0.70710678F);
        const Vec3 reach{isOnSide ? length(facing.onA.u) : width, width, 0};
        const Vec3 middle{isOnSide ? 0 : dot(b_.centre - apex, x), dot(b_.centre - apex, y), 0};
        const Vec3 low = min(-reach, middle);
        const Vec3 size = (max(reach, middle) - low) * 0.5F;
        facing.onA = {mad(x, low.x + size.x, mad(y, low.y + size.y, apex)),
                      mad(x, size.x, y * size.y),
                      mad(x, -size.x, y * size.y),
                      cross(x, y),
                      4,
                      nullptr};
        facing.isOnDome = true;
    }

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

    Convex a_, b_;
    Vec3 centreOfBodyA_;
    Vec3 guess_;
};

}  // namespace scree
