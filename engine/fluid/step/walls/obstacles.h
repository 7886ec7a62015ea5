#pragma once

// The convex pieces that a particle may meet, and its distance from each.

#include "collision/point_distance.h"
#include "fluid/step/walls/wall_tree.h"

namespace scree::fluid {

/// The plane at `gap` behind a point has the whole piece behind it.
struct Probe {
    Vec3 normal;
    float gap;
    Foot foot;
};

/// Beside an edge, the planes of a hull's faces would stand out from the seam between two hulls like a wall.
SCREE_HD PointDistance distanceFromHullsEdges(const Convex& hull, Vec3 point, PointDistance byPlanes) {
    Vec3 nearest(1e15F);
    SCREE_ROLLED
    for (u32 i = 0; i < hull.faceCount; ++i) {
        const HullFace face = hull.faces[i];
        const PartPoint* corners = hull.points + face.firstPoint;
        bool isOverFace = dot(point, face.normal) > face.level;
        const u32 edges = isOverFace ? face.pointCount : 0;
        SCREE_ROLLED
        for (u32 k = 0; k < edges; ++k) {
            const Vec3 offset = point - corners[k].position;
            const Vec3 edge = corners[k + 1 < edges ? k + 1 : 0].position - corners[k].position;
            const Vec3 away = mad(edge, -nearestShare(offset, edge), offset);
            nearest = select(squared(away) < squared(nearest), away, nearest);
            isOverFace = isOverFace && dot(cross(edge, offset), face.normal) >= 0;
        }
        if (isOverFace) {
            return byPlanes;
        }
    }
    return squared(nearest) < 1e29F
               ? PointDistance{length(nearest) - hull.radius, directionOr(nearest, byPlanes.normal)}
               : byPlanes;
}

/// The share of a wall's effect that a piece has along a side of this length, since less than a spacing of it cannot
/// stand for a plane.
SCREE_HD float solidityOf(float side) {
    return min(0.7F * side, 1.0F);
}

struct BodyPiece {
    Convex part;  ///< In metres from the body's centre of mass, along the world's axes.
    Vec3 centre;
    float spacing;
    u32 mover;
    u64 name;  ///< It settles ties, and depends on no order of storage.
    float solidity;

    SCREE_HD static float skin() { return 0; }
    [[nodiscard]] SCREE_HD bool isThin() const {
        const float thickness = part.kind == PartKind::Triangle ? 0 : 2 * smallest(part.halfExtents());
        // A hull may lie aslant in its box.
        return part.kind == PartKind::Hull || (part.kind != PartKind::Plane && thickness < spacing);
    }

    [[nodiscard]] SCREE_HD Probe probe(Vec3 place) const {
        const Vec3 local = part.axes.toLocal(mad(place - centre, spacing, -part.centre));
        PointDistance found = distanceFromPart(part, local);
        if (part.kind == PartKind::Hull && found.distance + part.radius > 0) {
            found = distanceFromHullsEdges(part, local, found);
        }
        const Vec3 normal = part.axes.toWorld(found.normal);
        const float gap = found.distance / spacing;
        return {normal, gap, {mad(normal, -gap, place - centre), mover}};
    }
};

/// A face or a segment of a deformable.
struct Facet {
    Vec3 corner, toSecond, toThird;
    float radius;
    bool hasInside;
    u32 mover;
    u64 name;
    float solidity;

    SCREE_HD static bool isThin() { return true; }
    /// How far a particle can get into it and still be on its own side.
    [[nodiscard]] SCREE_HD float skin() const { return radius; }

    [[nodiscard]] SCREE_HD Probe probe(Vec3 place) const {
        const Vec3 offset = place - corner;
        const TriangleFoot foot(offset, toSecond, toThird);
        const Vec3 front = directionOr(cross(toSecond, toThird), {0, 1, 0});
        const Vec3 away = offset - mad(toSecond, foot.first, toThird * foot.second);
        const Vec3 normal =
            select(foot.isOverFace, front * (hasInside ? 1 : signOf(dot(offset, front))), directionOr(away, front));
        return {normal, dot(away, normal) - radius, {{1 - foot.first - foot.second, foot.first, foot.second}, mover}};
    }
};

/// A particle, and a primitive or a body that it may meet.
struct WallPair {
    u32 particle;
    u32 mover;  ///< kNone for a dormant body.
    u32 slot;   ///< kNone for a primitive.
};

struct ObstacleStage : TreeStage {
    /// Calls `visit(piece)` with the pair's Facet, or with each BodyPiece that may come within `margin` of the path.
    template <class Visit>
    SCREE_HD void visitPieces(const WallPair& pair, const Place& place, Vec3 travel, float margin,
                              const Visit& visit) const {
        const SurfaceMaterial& filter = liquidOf(place).filter;
        const auto isWall = [&](const SurfaceMaterial& other) {
            return !other.isTrigger && filter.accepts(other) && other.accepts(filter);
        };
        const u32 slot = pair.slot;
        if (slot == kNone) {
            const soft::Primitive& primitive = proxies.surfaces.all.primitives[pair.mover];
            const soft::Object& object = proxies.surfaces.all.objects[primitive.object];
            return isWall(object.material) ? visit(facetOf(pair.mover, primitive, object)) : void();
        }
        const BodyProxy* proxy =
            pair.mover == kNone ? nullptr : proxies.bodies + (pair.mover - proxies.firstBodyMover());
        const BodyFrame frame = proxy == nullptr ? frameOf(proxies.world.poseOf(slot)) : proxy->frame;
        const Foot here{place.offset - frame.centre, proxy != nullptr && proxy->moves != 0 ? pair.mover : kNone};
        const Axes axes = axesOf(frame.rotation);
        const Vec3 half = axes.toLocal(travel - proxies.foreseenVelocity(here)) * 0.5F;
        const Extent extent{(axes.toLocal(here.lever) + half) * space().spacing,
                            (abs(half) + margin) * space().spacing};
        const BodyShape shape = proxies.world.bodies.shapeOf(slot);
        shape.visitParts(
            [&](const Extent& box) { return box.meets(extent); },
            [&](u32 part) {
                if (isWall(shape.material(part))) {
                    visit(BodyPiece{shape.place(shape.part(part), Vec3(0), frame.rotation), frame.centre,
                                    space().spacing, here.mover, u64{proxies.world.bodies.id[slot].index} << 32U | part,
                                    solidityOfBody(slot)});
                }
            });
    }

private:
    [[nodiscard]] SCREE_HD Facet facetOf(u32 index, const soft::Primitive& primitive,
                                         const soft::Object& object) const {
        const Vec3 corner = proxies.points[primitive.points[0]].place;
        const float radius = object.radius / space().spacing;
        return {corner,
                proxies.points[primitive.points[1]].place - corner,
                proxies.points[primitive.points[2]].place - corner,
                radius,
                object.isSolid(),
                index,
                u64{kNone} << 32U | index,
                primitive.isSegment() ? solidityOf(2 * radius) : 1};
    }

    [[nodiscard]] SCREE_HD float solidityOfBody(u32 slot) const {
        const BodyShapeData& shape = proxies.world.bodies.shapeData[slot];
        const Vec3 sides = (shape.core + shape.radius) * (2 / space().spacing);
        const float middle = max(min(sides.x, sides.y), min(max(sides.x, sides.y), sides.z));
        return shape.shape == ShapeType::Plane ? 1 : solidityOf(largest(sides)) * solidityOf(middle);
    }
};

}  // namespace scree::fluid
