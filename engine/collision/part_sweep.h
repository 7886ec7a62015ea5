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

/// The least box around a part, along the axes of the frame that it is placed in.
SCREE_HD Extent extentOf(const Convex& part) {
    Vec3 low(kFar);
    Vec3 high(-kFar);
    const auto hold = [&](Vec3 point) {
        low = min(point, low);
        high = max(point, high);
    };
    if (part.pointCount > 0) {
        for (u32 i = 0; i < part.pointCount; ++i) {
            hold(part.toWorld(loadWide(part.points[i]).position));
        }
    } else {
        SCREE_ROLLED
        for (u32 i = 0; i < 6; ++i) {
            hold(part.support(bitsOf(1U << i / 2) * (i % 2 == 0 ? 1.0F : -1.0F)));
        }
    }
    return {(low + high) * 0.5F, (high - low) * 0.5F + part.radius};
}

/// Two bodies whose pairs are between parts. Only A may have planes or triangles.
struct PartSweep {
    BodyShape shapeA, shapeB;
    Collider a, b;

    [[nodiscard]] SCREE_HD SweptPair<ConvexPair> sweptPair(u32 indexA, u32 indexB, Vec3 guess) const {
        const Part partA = shapeA.part(indexA);
        const Part partB = shapeB.part(indexB);
        const Vec3 centreA = a.position - b.position;
        return {{shapeA.place(partA, centreA, a.rotation), shapeB.place(partB, Vec3(0), b.rotation), centreA, guess},
                a,
                b,
                min(marginOf(partA), marginOf(partB))};
    }

    /// Whether the filters and triggers of two parts let them be a pair.
    [[nodiscard]] SCREE_HD bool allows(u32 indexA, u32 indexB) const {
        const SurfaceMaterial materialA = shapeA.material(indexA);
        const SurfaceMaterial materialB = shapeB.material(indexB);
        return materialA.accepts(materialB) && materialB.accepts(materialA) &&
               !(materialA.isTrigger && materialB.isTrigger);
    }

    /// Calls `visit(indexA, indexB)`, in rising order, for the parts whose boxes could meet and whose filters allow it.
    template <class Visit>
    SCREE_HD void visitNear(const Visit& visit) const {
        visitOverlapping(
            {0, shapeA.nodeCount()}, {0, shapeB.nodeCount()}, [] { return true; },
            [&](u32 indexA, u32 indexB) {
                if (allows(indexA, indexB)) {
                    visit(indexA, indexB);
                }
            });
    }

    /// The same among these nodes of the two trees, whatever their filters. It asks `goesOn()` at each node.
    template <class GoesOn, class Visit>
    SCREE_HD void visitOverlapping(Range nodesOfA, Range nodesOfB, const GoesOn& goesOn, const Visit& visit) const {
        const Quat bFromA = compose(inverse(a.rotation), b.rotation);
        const Axes axesOfB = axesOf(bFromA);
        const Extent path = pathOfB();
        const Extent allOfB{path.centre, spanOf(axesOfB, b.core) + (path.half + b.radius)};
        shapeA.visitParts(
            nodesOfA, [&](const Extent& node) { return goesOn() && node.meets(allOfB); },
            [&](u32 indexA) {
                const Part partA = shapeA.part(indexA);
                const Axes axes = axesOf(compose(inverse(bFromA), partA.rotation));
                const Vec3 slackInB = spanOf(axesOf(inverse(bFromA)), path.half);
                const Extent ofA{axesOfB.toLocal(partA.centre - path.centre),
                                 spanOf(axes, partA.halfExtents()) + slackInB};
                const bool isPlane = partA.kind == PartKind::Plane;
                shapeB.visitParts(
                    nodesOfB, [&](const Extent& node) { return goesOn() && (isPlane || node.meets(ofA)); },
                    [&](u32 indexB) { visit(indexA, indexB); });
            });
    }

    /// For a B of one part: the least box along A's axes that holds it throughout the step.
    [[nodiscard]] SCREE_HD Extent sweptExtentOfB() const {
        const Convex placed = shapeB.place(shapeB.part(0), Vec3(0), compose(inverse(a.rotation), b.rotation));
        const Extent path = pathOfB();
        const Extent own = extentOf(placed);
        return {path.centre + own.centre, path.half + own.half};
    }

    /// By the boxes around the two bodies.
    [[nodiscard]] SCREE_HD bool couldBoundsTouch() const {
        const auto boxAround = [&](const Collider& body) {
            const ShapeType type = body.shape() == ShapeType::Plane ? ShapeType::Plane : ShapeType::Box;
            return Primitive{body.position - b.position, axesOf(body.rotation), body.core + body.radius, 0, type};
        };
        return SweptPair<PrimitivePair>({boxAround(a), boxAround(b)}, a, b, b.margin()).couldTouch();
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

private:
    /// Where B's centre can be in the step, along A's axes, with room for the margin and for both bodies' turning.
    /// Either body may be stopped by a third, so this covers each one's travel alone as well.
    [[nodiscard]] SCREE_HD Extent pathOfB() const {
        const Axes axesOfA = axesOf(a.rotation);
        const Vec3 travelA = axesOfA.toLocal(a.travel);
        const Vec3 travelB = axesOfA.toLocal(b.travel);
        return {axesOfA.toLocal(b.position - a.position) + (travelB - travelA) * 0.5F,
                (abs(travelA) + abs(travelB)) * 0.5F + (tolerance::kMaxMargin + a.boundsPadding + b.boundsPadding)};
    }
};

}  // namespace scree
