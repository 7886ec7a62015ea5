#pragma once

// The features of deformables that could touch a body before the next search.

#include "deformable/step/contacts/part_corners.h"
#include "deformable/step/search/candidates.h"

namespace scree::soft {

/// A point, from a body's centre of mass.
SCREE_HD Vec3 placeNear(const CoupledPose& body, const Position& point) {
    return (point.high - body.origin) + (point.low - body.offset);
}

struct BodyCandidateStage : CandidateStage<BodyCandidate> {
    ProxyLink* links;

    /// Puts a dynamic body into the object's set.
    SCREE_HD void involve(u32 slot, u32 object) const {
        if (!world.isDynamic(slot) || relaxedLoad(links[slot].object) == object) {
            return;
        }
        if (!compareAndSwap(links[slot].object, kNone, object)) {
            return sets().join(object, relaxedLoad(links[slot].object));
        }
        if (const u64 index = fetchAdd(control->running.proxies, u64{1}); index < proxyCapacity) {
            links[slot].proxy = static_cast<u32>(index);
            proxies[index] = {.slot = slot, .object = object};
        }
    }
};

/// For each anchor.
struct ListAnchors : BodyCandidateStage {
    static constexpr const char* kName = "list anchors";

    SCREE_HD void operator()(u32 i) const {
        const u32 point = all.anchors[i].point;
        if (const u32 slot = all.carrierOf(point); slot != kNone) {
            const ContactKey key{{point, point, point, world.bodies.id[slot].index}, ContactKind::BodyAnchor, 0, 0};
            offer({key, kNone, slot}, key, objectOf(point));
            involve(slot, objectOf(point));
        }
    }
};

/// For each pair of a primitive and a body.
struct PairParts : BodyCandidateStage {
    static constexpr const char* kName = "pair with parts";
    const NodePair* pairs;

    SCREE_HD void operator()(u32 i) const {
        const MovingBox* leaf = nodes + pairs[i].first;
        const u32 slot = pairs[i].second;
        const CoupledPose pose = world.poseOf(slot);
        const float slack = slackOf(slot, trackOf(slot, pose));
        // Dormant bodies are found by looser boxes than this, and must give the same result.
        if (!leaf->meets(boxOfBody(slot, pose, slack))) {
            return;
        }
        const Nearby nearby = nearbyOf(*leaf, slot, pose, slack);
        const BodyShape shape = world.bodies.shapeOf(slot);
        const Vec3 middle = nearby.middle() + 0.5F * nearby.travel;
        const Extent extent{middle, max(abs(nearby.a - middle), max(abs(nearby.b - middle), abs(nearby.c - middle))) +
                                        abs(nearby.travel) + nearby.reach};
        const SurfaceMaterial& own = all.objects[nearby.primitive->object].material;
        bool isInvolved = mayWake(slot);
        shape.visitParts([&](const Extent& box) { return box.meets(extent); },
                         [&](u32 part) {
                             const SurfaceMaterial other = shape.material(part);
                             if (!other.isTrigger && own.accepts(other) && other.accepts(own)) {
                                 isInvolved |= pair(nearby, part, shape.place(shape.part(part), Vec3(0), {1, 0, 0, 0}));
                             }
                         });
        if (isInvolved) {
            involve(slot, nearby.primitive->object);
        }
    }

private:
    /// A primitive in a body's frame.
    struct Nearby {
        Vec3 a, b, c;
        Vec3 travel;  ///< Of its middle, up to the horizon.
        float reach;  ///< With all that may bring the two closer besides.
        const Primitive* primitive;
        u32 features, slot;

        [[nodiscard]] SCREE_HD Vec3 middle() const { return (a + b + c) * kThird; }
        [[nodiscard]] SCREE_HD Vec3 corner(u32 i) const { return select(i == 0, a, select(i == 1, b, c)); }
    };

    [[nodiscard]] SCREE_HD Nearby nearbyOf(const MovingBox& leaf, u32 slot, const CoupledPose& pose,
                                           float slack) const {
        const Primitive& primitive = all.primitives[leaf.item];
        const Axes axes = axesOf(pose.rotation);
        u32 features = leaf.features;
        float mostSlack = 0;
        std::array<Vec3, 3> corners{};
        SCREE_UNROLL
        for (u32 i = 0; i < 3; ++i) {
            const u32 point = primitive.points[i];
            corners[i] = axes.toLocal(placeNear(pose, all.positions[point]));
            mostSlack = max(mostSlack, tracks[point].slack);
            if (all.carrierOf(point) == slot) {
                features &= ~(1U << i | (1U << i | 1U << (i + 2) % 3) << Primitive::kEdgeShift | Primitive::kFace);
            }
        }
        const Vec3 velocity = (leaf.slowest + leaf.fastest) * 0.5F;
        const float spread = length(leaf.fastest - velocity) * horizon();
        return {corners[0],
                corners[1],
                corners[2],
                axes.toLocal(velocity - pose.velocity.linear) * horizon(),
                all.objects[primitive.object].radius + slack + mostSlack + spread,
                &primitive,
                features,
                slot};
    }

    /// Returns whether any feature may touch the part.
    [[nodiscard]] SCREE_HD bool pair(Nearby nearby, u32 index, const Convex& part) const {
        const auto toPart = [&](Vec3 point) { return part.axes.toLocal(point - part.centre); };
        nearby = {toPart(nearby.a), toPart(nearby.b), toPart(nearby.c), part.axes.toLocal(nearby.travel),
                  nearby.reach,     nearby.primitive, nearby.features,  nearby.slot};
        const PointDistance plane = distanceFromPart(part, nearby.middle());
        const float level = dot(nearby.middle(), plane.normal) - plane.distance + nearby.reach +
                            max(-dot(nearby.travel, plane.normal), 0.0F);
        u32 near = 0;
        SCREE_UNROLL
        for (u32 i = 0; i < 3; ++i) {
            near |= dot(nearby.corner(i), plane.normal) < level ? 1U << i : 0;
        }
        const u32 nearEdges = near | near >> 1U | (near & 1U) << 2U;
        const u32 beyondPoints =
            isSmoothUnder(nearby, part) ? 0 : nearEdges << Primitive::kEdgeShift | Primitive::kFace;
        const u32 features = near == 0 ? 0 : nearby.features & (near | beyondPoints);
        const auto& points = nearby.primitive->points;
        const auto add = [&](u32 p, u32 q, u32 r, ContactKind kind, u32 corner) {
            const ContactKey key{
                {p, q, r, world.bodies.id[nearby.slot].index}, kind, static_cast<std::uint16_t>(corner), index};
            offer({key, kNone, nearby.slot}, key, nearby.primitive->object);
        };
        SCREE_ROLLED
        for (u32 left = features & ~Primitive::kFace; left != 0; left &= left - 1) {
            const u32 feature = lowestBit(left);
            const u32 from = points[feature % 3];
            const u32 to = feature < 3 ? from : points[(feature + 1) % 3];
            add(min(from, to), max(from, to), max(from, to),
                feature < 3 ? ContactKind::BodyPoint : ContactKind::BodyEdge, 0);
        }
        SCREE_ROLLED
        for (u32 i = 0; i < ((features & Primitive::kFace) != 0 ? cornerCountOf(part) : 0); ++i) {
            if (isNearFace(nearby, part, i)) {
                add(points[0], points[1], points[2], ContactKind::BodyFace, i);
            }
        }
        return features != 0;
    }

    /// Whether the part is so gently curved that no edge or face can lie much deeper than its points.
    [[nodiscard]] SCREE_HD bool isSmoothUnder(const Nearby& nearby, const Convex& part) const {
        const float longest =
            max(squared(nearby.b - nearby.a), max(squared(nearby.c - nearby.b), squared(nearby.a - nearby.c)));
        const float dip = tuning::kDipShare * all.objects[nearby.primitive->object].radius;
        return part.kind == PartKind::Plane ||
               (part.kind == PartKind::Round && longest < 6 * dip * (part.radius + min(part.core.x, part.core.z)));
    }

    SCREE_HD static bool isNearFace(const Nearby& nearby, const Convex& part, u32 index) {
        const Vec3 first = nearby.b - nearby.a;
        const Vec3 second = nearby.c - nearby.a;
        const Vec3 across = cross(first, second);
        const PartCorner corner = cornerOf(part, index, across * signOf(dot(across, nearby.a - middleOf(part))));
        const Vec3 offset = corner.centre - nearby.a;
        const TriangleFoot foot(offset, first, second);
        const Vec3 away = offset - mad(first, foot.first, second * foot.second);
        // The corners that follow the face's direction move as it turns.
        const bool isFixed =
            part.kind == PartKind::Frustum ? index < 8 : part.kind != PartKind::Hull || part.pointCount > 0;
        const float closing = max(dot(nearby.travel, directionOr(away, Vec3(0))), 0.0F);
        return length(away) < corner.radius + nearby.reach + closing + (isFixed ? 0 : length(first));
    }
};

}  // namespace scree::soft
