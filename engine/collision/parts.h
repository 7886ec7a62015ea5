#pragma once

// Bodies as sets of convex parts. A plane, box, sphere or capsule is one part.

#include "collision/convex_couple.h"
#include "collision/encounter.h"

namespace scree {

/// A box along the axes of some frame.
struct Extent {
    Vec3 centre, half;
};

SCREE_HD PartKind kindOfSolid(ShapeType shape) {
    const PartKind kind = shape == ShapeType::Box ? PartKind::Box : PartKind::Round;
    return shape == ShapeType::Plane ? PartKind::Plane : kind;
}

SCREE_HD Part partOfSolid(ShapeType shape, Vec3 core, float radius) {
    return {Vec3(0), kindOfSolid(shape), core, radius, {1, 0, 0, 0}, 0, 0, 0, 0, kNone};
}

/// Reads a body's parts when they are asked for, so that it takes few registers.
class Figure {
public:
    SCREE_HD Figure(const Surface* surface, const Detail* detail)
        : surface_(surface), detail_(detail), cooked_(detail == nullptr ? nullptr : detail->cooked) {}
    SCREE_HD Figure(const BodyArrays& bodies, u32 slot)
        : Figure(bodies.surface + slot, bodies.surface[slot].hasDetail ? bodies.detail + slot : nullptr) {}

    [[nodiscard]] SCREE_HD Vec3 centreOfMass() const { return detail_ == nullptr ? Vec3(0) : detail_->centreOfMass; }

    [[nodiscard]] SCREE_HD bool hasPart(u32 index) const {
        return index < (cooked_ == nullptr ? 1 : (cooked_->nodeCount + 1) / 2);
    }

    /// Its centre is given from the body's centre of mass.
    [[nodiscard]] SCREE_HD Part part(u32 index) const {
        Part found = partOfSolid(surface_->shape, surface_->core, surface_->radius);
        if (cooked_ != nullptr) {
            found = cooked_->parts()[index];
        } else if (detail_ != nullptr) {
            found.core = detail_->ownCore;
            found.radius = detail_->ownRadius;
        }
        found.centre -= centreOfMass();
        return found;
    }

    [[nodiscard]] SCREE_HD Convex place(const Part& part, Vec3 centre, Quat rotation) const {
        const bool hasPoints = part.kind >= PartKind::Hull;
        return {centre + axesOf(rotation).toWorld(part.centre),
                axesOf(compose(rotation, part.rotation)),
                part.core,
                part.radius,
                part.kind,
                part.pointCount,
                part.faceCount,
                hasPoints ? cooked_->points() + part.firstPoint : nullptr,
                hasPoints ? cooked_->faces() + part.firstFace : nullptr};
    }

    [[nodiscard]] SCREE_HD Skin skin(u32 index) const {
        if (detail_ == nullptr) {
            return {1, ~u64{0}, 0, surface_->friction, surface_->friction, surface_->restitution};
        }
        const u32 own = cooked_ == nullptr ? kNone : cooked_->parts()[index].skin;
        Skin result = *(own == kNone ? &detail_->skin : cooked_->skins() + own);
        result.fillFrom(detail_->skin);
        return result;
    }

    /// Calls `visit(index)`, in rising order, for the parts whose box passes `wanted`. Boxes are along the body's
    /// axes, from its centre of mass.
    template <class Wanted, class Visit>
    SCREE_HD void visitParts(const Wanted& wanted, const Visit& visit) const {
        const u32 nodeCount = cooked_ == nullptr ? 1 : cooked_->nodeCount;
        const Vec3 origin = centreOfMass();
        SCREE_ROLLED
        for (u32 i = 0; i < nodeCount;) {
            // On to the next leaf first, so that the lanes of a warp visit theirs together.
            u32 index = cooked_ == nullptr ? i++ : kNone;
            SCREE_ROLLED
            while (index == kNone && i < nodeCount) {
                const TreeNode node = cooked_->nodes()[i];
                const Vec3 half = (node.high - node.low) * 0.5F;
                const bool enters = wanted(Extent{node.low + half - origin, half});
                index = enters ? node.part : kNone;
                i = enters ? i + 1 : node.after;
            }
            if (index != kNone) {
                visit(index);
            }
        }
    }

private:
    const Surface* surface_;
    const Detail* detail_;
    const CookedShape* cooked_;
};

/// The part's share of the margin of a pair. Triangles and planes have no thickness to go by.
SCREE_HD float marginOf(const Part& part) {
    const bool isSheet = part.kind == PartKind::Plane || part.kind == PartKind::Triangle;
    return marginFor(isSheet ? kFar : smallest(part.halfExtents()));
}

/// Two bodies whose pairs are between parts. Only A may have planes or triangles.
struct PartMeeting {
    Figure figureA, figureB;
    Collider a, b;

    [[nodiscard]] SCREE_HD Meeting<ConvexCouple> encounter(u32 indexA, u32 indexB, Vec3 guess) const {
        const Part partA = figureA.part(indexA);
        const Part partB = figureB.part(indexB);
        const Vec3 centreA = a.position - b.position;
        return {{figureA.place(partA, centreA, a.rotation), figureB.place(partB, Vec3(0), b.rotation), centreA, guess},
                a,
                b,
                min(marginOf(partA), marginOf(partB))};
    }

    /// Calls `visit(indexA, indexB)`, in rising order, for the parts that could touch and that the filters let.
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
        const Vec3 slack = (abs(travelA) + abs(travelB)) * 0.5F + (tolerance::kMaxMargin + a.swing + b.swing);
        const auto meets = [](const Extent& p, const Extent& q) {
            return largest(abs(p.centre - q.centre) - (p.half + q.half)) <= 0;
        };
        const Extent allOfB{centreB + drift, spanOf(axesOfB, b.core) + (slack + b.radius)};
        figureA.visitParts([&](const Extent& node) { return meets(node, allOfB); },
                           [&](u32 indexA) {
                               const Part partA = figureA.part(indexA);
                               const Axes axes = axesOf(compose(inverse(bFromA), partA.rotation));
                               const Vec3 slackInB = spanOf(axesOf(inverse(bFromA)), slack);
                               const Extent ofA{axesOfB.toLocal(partA.centre - centreB - drift),
                                                spanOf(axes, partA.halfExtents()) + slackInB};
                               const bool isPlane = partA.kind == PartKind::Plane;
                               figureB.visitParts([&](const Extent& node) { return isPlane || meets(node, ofA); },
                                                  [&](u32 indexB) {
                                                      const Skin skinA = figureA.skin(indexA);
                                                      const Skin skinB = figureB.skin(indexB);
                                                      if (skinA.accepts(skinB) && skinB.accepts(skinA) &&
                                                          !(skinA.isTrigger && skinB.isTrigger)) {
                                                          visit(indexA, indexB);
                                                      }
                                                  });
                           });
    }

    /// A quick test, by the boxes around the parts or by a triangle's plane.
    [[nodiscard]] SCREE_HD bool couldTouch(u32 indexA, u32 indexB) const {
        const Part partA = figureA.part(indexA);
        const Part partB = figureB.part(indexB);
        const Convex placedA = figureA.place(partA, a.position - b.position, a.rotation);
        const Convex placedB = figureB.place(partB, Vec3(0), b.rotation);
        const float margin = min(marginOf(partA), marginOf(partB));
        const ShapeType shapeA = partA.kind == PartKind::Plane ? ShapeType::Plane : ShapeType::Box;
        Meeting<SolidCouple> boxes({{placedA.centre, placedA.axes, partA.halfExtents(), 0, shapeA},
                                    {placedB.centre, placedB.axes, partB.halfExtents(), 0, ShapeType::Box}},
                                   a, b, margin);
        if (partA.kind == PartKind::Triangle) {
            const Vec3 normal = placedA.wayOut(placedB.centre);
            if (separationAlong(placedA, placedB, normal) > boxes.reachAlong(normal)) {
                return false;
            }
        }
        return boxes.couldTouch();
    }

    [[nodiscard]] SCREE_HD bool isTrigger(u32 indexA, u32 indexB) const {
        return figureA.skin(indexA).isTrigger || figureB.skin(indexB).isTrigger;
    }
};

}  // namespace scree
