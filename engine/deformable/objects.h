#pragma once

// What the step knows of each deformable as a whole, and of its surface.

#include "collision/cooked_shape.h"
#include "deformable/elements/elements.h"
#include "deformable/tolerances.h"
#include "exec/atomics.h"

namespace scree::soft {

/// The substeps a second that an explicit integrator needs to be stable.
struct Stability {
    float frequencySquared;  ///< Of the fastest mode at rest.
    float damping, linearDamping;

    /// For velocity-first Euler the bound is h^2 w^2 + 2 h c < 4, where c is the rate at which the mode is damped.
    [[nodiscard]] SCREE_HD float rate(Integrator integrator, float stiffening) const {
        const float elastic = frequencySquared * stiffening;
        const float viscous = damping * frequencySquared;
        // Linear damping takes no more than the whole velocity in a substep, so it cannot ask for much.
        const float c = viscous + min(linearDamping, 2 * (viscous + sqrt(elastic)));
        constexpr float kReachOfRk4 = 2.6F;
        return tuning::kRateMargin * (integrator == Integrator::Rk4 ? max(sqrt(elastic), c) / kReachOfRk4
                                                                    : 0.25F * (c + sqrt(mad(c, c, 4 * elastic))));
    }
};

struct Object {
    Range points;
    /// Among those of all objects. Its bends come last.
    Range elements;
    ElementKind kind;
    u32 firstOfKind, firstBend, bendCount;
    u32 firstTearFlag, firstPrimitive;

    Integrator integrator;
    bool touchesItself, isPinned;
    Stability stability;
    SurfaceMaterial material;
    float radius;        ///< Around its points, edges and faces.
    float cell;          ///< A typical edge.
    float size;          ///< The diagonal of the box around its rest shape.
    float mass, volume;  ///< Of a solid at rest. They are zero for the others.

    float gravityFactor;
    float airDrag;
    Vec3 wind;
    float pressure;  ///< Along its triangles' normals.
    float mostVolume;
    float tearStrain, yieldStrain;  ///< kFar if it has none.

    [[nodiscard]] SCREE_HD bool isSolid() const { return kind == ElementKind::Tetrahedron; }
    [[nodiscard]] SCREE_HD float slack() const { return min(tuning::kSlackShare * cell, tuning::kMostSlack); }

    [[nodiscard]] SCREE_HD ElementRef elementAt(u32 element) const {
        constexpr u32 kIndexMask = (1U << 28U) - 1;
        const u32 own = element - elements.begin;
        const u32 main = elements.size() - bendCount;
        return {(own < main ? firstOfKind + own : firstBend + (own - main)) & kIndexMask,
                static_cast<u32>(own < main ? kind : ElementKind::Bend) & 3U, static_cast<u32>(integrator) & 3U};
    }
};

/// What one step hands to the next.
struct ObjectState {
    float stiffening = 1;  ///< For Stability::rate.
    float pressure = 0;
    u32 hasTorn = 0;
    u32 calmSteps = 0;
    u32 stepsAsleep = 0;
    u32 substeps = 0;  ///< In the last step.
};

/// A face of a cloth or of a solid's surface, a segment, or a point within a solid. Each point and edge is owned by
/// one, which tests it.
struct alignas(16) Primitive {
    static constexpr u32 kEdgeShift = 3;
    static constexpr u32 kFace = 1U << 6U;

    std::array<u32, 3> points;  ///< A segment repeats its second.
    u32 object;
    /// Of a cloth: for each edge, four times the next triangle's primitive plus its edge. Or kNone.
    std::array<u32, 3> twins;
    u32 element;  ///< Its place among the tear flags. Not for a solid.
    /// A bit for each of its points that it owns, then one for the edge from each to the next, and one for its face.
    u32 features;
    float depth;  ///< See tuning::kDepthShare.

    [[nodiscard]] SCREE_HD bool isSegment() const { return points[1] == points[2]; }
};

/// Takes a link or a triangle of a cloth away, and the hinges that its neighbours have with it.
SCREE_HD void tear(const Primitive* primitives, u32 index, u32* tears) {
    fetchOr(tears[primitives[index].element], kTorn);
    SCREE_UNROLL
    for (u32 edge = 0; edge < 3; ++edge) {
        if (const u32 twin = primitives[index].twins[edge]; twin != kNone) {
            fetchOr(tears[primitives[twin / 4].element], 1U << (kLooseEdgeShift + twin % 4));
        }
    }
}

/// A point that rides on a body.
struct Anchor {
    Vec3 place;  ///< In the body's frame.
    u32 point;
    u32 attachment;  ///< An index into the slots of the bodies.
};

struct alignas(16) RestPoint {
    Vec3 place;       ///< For a rope, as if it lay straight.
    u32 anchor;       ///< Or kNone.
    float stiffness;  ///< Of its elements together, for an implicit object. It preconditions the solve.
    u32 firstPrimitive, primitiveCount;  ///< In DeformableArrays::primitivesOfPoints.
    float inverseMass = 0;               ///< Zero for a pin.
    u32 nearestHeld = kNone;  ///< The pinned or attached point that is fewest edges away, among its object's own.
    float exposure = 1;       ///< Its share of a cloth's mass over its share of the area, so that air moves both alike.
};

/// The views of all deformables, with one copy of their state.
struct DeformableArrays {
    u32 objectCount, pointCount, elementCount, primitiveCount, anchorCount;
    u32 tearFlagCount, plasticCount, cornerCount;
    const Object* objects;
    const RestPoint* rest;
    const Primitive* primitives;
    const u32* primitivesOfPoints;
    const Anchor* anchors;
    const u32* slotOfAttachment;  ///< kNone once its body has gone.
    Elements elements;

    ObjectState* states;
    Position* positions;
    PointMotion* motions;
    PointHistory* histories;
    PastAcceleration* accelerations;  ///< Null unless an object is implicit.

    [[nodiscard]] SCREE_HD u32 objectOfElement(u32 element) const {
        return binarySearch(objectCount, [&](u32 i) { return objects[i].elements.begin <= element; });
    }
    [[nodiscard]] SCREE_HD bool isTorn(const Primitive& primitive) const {
        return primitive.element != kNone && (elements.tearsOf(primitive.element) & kTorn) != 0;
    }
    /// From its first point to the other two.
    [[nodiscard]] SCREE_HD std::array<Vec3, 2> edgesOf(const Primitive& primitive) const {
        const Position origin = loadWide(positions[primitive.points[0]]);
        return {between(origin, loadWide(positions[primitive.points[1]])),
                between(origin, loadWide(positions[primitive.points[2]]))};
    }
    /// The slot of the body that a point rides on, or kNone.
    [[nodiscard]] SCREE_HD u32 carrierOf(u32 point) const {
        const u32 anchor = anchorCount == 0 ? kNone : rest[point].anchor;
        return anchor == kNone ? kNone : slotOfAttachment[anchors[anchor].attachment];
    }
};

}  // namespace scree::soft
