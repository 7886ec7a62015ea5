#pragma once

// Two bodies over one step, as pairs of their convex parts.

#include "collision/body_shape.h"
#include "collision/convex/convex_pair.h"
#include "collision/swept_pair.h"

namespace scree {

/// The part's share of the margin of a pair. Triangles and planes have no thickness to go by.
SCREE_HD float marginOf(const Part& part) {
    const bool isSheet = part.kind == PartKind::Plane || part.kind == PartKind::Triangle;
    return marginFor(isSheet ? kFar : smallest(part.halfExtents()));
}

/// Two bodies whose pairs are between parts. Only A may have planes or triangles.
struct PartSweep {
    BodyShape shapeA, shapeB;
    Collider a, b;

    [[nodiscard]] SCREE_HD SweptPair<ConvexPair> sweptPair(u32 indexA, u32 indexB, Vec3 guess) const {
        const Part partA = shapeA.part(indexA);
        const Part partB = shapeB.part(indexB);
        const Vec3 centreA = a.position - b.position;
        return {{shapeA.place(partA, centreA, a.rotation), shapeB.place(partB, Vec3(0), b.rotation), centreA, guess,
                 partA.kind == PartKind::Triangle},
                a,
                b,
                min(marginOf(partA), marginOf(partB))};
    }

    /// Calls `visit(indexA, indexB)`, in rising order, for the parts that could touch and whose filters allow it.
    template <class Visit>
    SCREE_HD void visitNear(const Visit& visit) const {
        const Quat bFromA = compose(inverse(a.rotation), b.rotation);
        const Axes axesOfB = axesOf(bFromA);
        const Axes axesOfA = axesOf(a.rotation);
        const Vec3 centreB = axesOfA.toLocal(b.position - a.position);
        // Either body may be stopped by a third, so the sweep covers each one's travel alone as well.
        const Vec3 travelA = axesOfA.toLocal(a.travel);
        const Vec3 travelB = axesOfA.toLocal(b.travel);
        const Vec3 drift = (travelB - travelA) * 0.5F;
        const Vec3 slack =
            (abs(travelA) + abs(travelB)) * 0.5F + (tolerance::kMaxMargin + a.boundsPadding + b.boundsPadding);
        const auto meets = [](const Extent& p, const Extent& q) {
            return largest(abs(p.centre - q.centre) - (p.half + q.half)) <= 0;
        };
        const Extent allOfB{centreB + drift, spanOf(axesOfB, b.core) + (slack + b.radius)};
        shapeA.visitParts([&](const Extent& node) { return meets(node, allOfB); },
                          [&](u32 indexA) {
                              const Part partA = shapeA.part(indexA);
                              const Axes axes = axesOf(compose(inverse(bFromA), partA.rotation));
                              const Vec3 slackInB = spanOf(axesOf(inverse(bFromA)), slack);
                              const Extent ofA{axesOfB.toLocal(partA.centre - centreB - drift),
                                               spanOf(axes, partA.halfExtents()) + slackInB};
                              const bool isPlane = partA.kind == PartKind::Plane;
                              shapeB.visitParts([&](const Extent& node) { return isPlane || meets(node, ofA); },
                                                [&](u32 indexB) {
                                                    const SurfaceMaterial materialA = shapeA.material(indexA);
                                                    const SurfaceMaterial materialB = shapeB.material(indexB);
                                                    if (materialA.accepts(materialB) && materialB.accepts(materialA) &&
                                                        !(materialA.isTrigger && materialB.isTrigger)) {
                                                        visit(indexA, indexB);
                                                    }
                                                });
                          });
    }

    /// A quick, conservative test, by the boxes around the parts or by a triangle's plane.
    [[nodiscard]] SCREE_HD bool couldTouch(u32 indexA, u32 indexB) const {
        const Part partA = shapeA.part(indexA);
        const Part partB = shapeB.part(indexB);
        const Convex placedA = shapeA.place(partA, a.position - b.position, a.rotation);
        const Convex placedB = shapeB.place(partB, Vec3(0), b.rotation);
        const float margin = min(marginOf(partA), marginOf(partB));
        const ShapeType typeA = partA.kind == PartKind::Plane ? ShapeType::Plane : ShapeType::Box;
        SweptPair<PrimitivePair> boxes({{placedA.centre, placedA.axes, partA.halfExtents(), 0, typeA},
                                        {placedB.centre, placedB.axes, partB.halfExtents(), 0, ShapeType::Box}},
                                       a, b, margin);
        if (partA.kind == PartKind::Triangle) {
            const Vec3 normal = placedA.escapeDirection(placedB.centre);
            if (separationAlong(placedA, placedB, normal) > boxes.reachAlong(normal)) {
                return false;
            }
        }
        return boxes.couldTouch();
    }

    [[nodiscard]] SCREE_HD bool isTrigger(u32 indexA, u32 indexB) const {
        return shapeA.material(indexA).isTrigger || shapeB.material(indexB).isTrigger;
    }
};

}  // namespace scree
