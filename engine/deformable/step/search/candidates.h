#pragma once

// The features of each pair of leaves that could touch before the next search.

#include "deformable/step/contacts/part_corners.h"
#include "deformable/step/contacts/proximity.h"
#include "deformable/step/search/moving_tree.h"

namespace scree::soft {

/// The cached contacts, in a list for each first point.
struct CacheIndex {
    const CachedContact* contacts;
    u32 *first, *next;

    [[nodiscard]] SCREE_HD u32 find(const ContactKey& key) const {
        u32 found = first[key.points[0]];
        while (found != kNone && !contacts[found].key.equals(key)) {
            found = next[found];
        }
        return found;
    }
};

/// For each point: sets the course that the search allows for.
struct ForecastPoints : StepStage {
    static constexpr const char* kName = "forecast points";
    CacheIndex cache;

    SCREE_HD void operator()(u32 point) const {
        const PointHistory history = all.histories[point];
        PointTrack& track = tracks[point];
        track.forecast = history.meanVelocity;
        track.slack = mad(1.5F, history.lurch, all.objects[objectOf(point)].slack());
        track.deviation = Vec3(0);
        cache.first[point] = kNone;
    }
};

/// For each cached contact.
struct IndexCache : StepStage {
    static constexpr const char* kName = "index cache";
    CacheIndex cache;
    bool beginsStep;

    SCREE_HD void operator()(u32 i) const {
        const CachedContact contact = cache.contacts[i];
        u32& first = cache.first[contact.key.points[0]];
        do {
            cache.next[i] = relaxedLoad(first);
        } while (!compareAndSwap(first, cache.next[i], i));
        if (beginsStep && squared(contact.force) > 0) {
            for (u32 end = 0; end < (contact.key.isWithBody() ? 1 : 2); ++end) {
                if (const u32 object = objectOf(end == 0 ? contact.key.points[0] : contact.key.points[3]);
                    isCalm(object)) {
                    atomicIncrement(work[object].loadedBefore);
                }
            }
        }
    }
};

struct CandidateStage : TreeStage {
    CacheIndex cache;
    List<Candidate> candidates;

    SCREE_HD void offer(Candidate candidate, u32 object) const {
        candidate.previous = cache.find(candidate.key);
        candidates.append(candidate);
        atomicIncrement(work[object].candidates);
    }
};

/// For each pair of primitives.
struct PairFeatures : CandidateStage {
    static constexpr const char* kName = "pair features";
    static constexpr u32 kMinBlocks = 4;
    const LeafPair* pairs;

    SCREE_HD void operator()(u32 i) const {
        const MovingBox* first = nodes + (firstLeaf + pairs[i].leaf);
        const MovingBox* second = nodes + (firstLeaf + pairs[i].other);
        const Object& objectA = all.objects[first->object];
        const Object& objectB = all.objects[second->object];
        if (first->object != second->object &&
            !(objectA.material.accepts(objectB.material) && objectB.material.accepts(objectA.material))) {
            return;
        }
        bool hasAny = false;
        SCREE_ROLLED
        for (u32 tests = testsOf(first->features, second->features); tests != 0; tests &= tests - 1) {
            const ContactKey key = keyOf(lowestBit(tests), first->item, second->item);
            float reach = objectA.radius + objectB.radius;
            if (mayTouch(key, first->object == second->object, reach)) {
                offer({key, kNone, {reach}}, first->object);
                hasAny = true;
            }
        }
        if (hasAny && first->object != second->object) {
            sets().join(first->object, second->object);
        }
    }

private:
    /// Three bits for A's points against B's face, three for the reverse, and nine for the pairs of edges.
    SCREE_HD static u32 testsOf(u32 a, u32 b) {
        const u32 edgesA = a >> Primitive::kEdgeShift & 7U;
        const u32 edgesB = b >> Primitive::kEdgeShift & 7U;
        const u32 rows = (edgesA & 1U) | (edgesA & 2U) << 2U | (edgesA & 4U) << 4U;
        return ((b & Primitive::kFace) != 0 ? a & 7U : 0) | ((a & Primitive::kFace) != 0 ? (b & 7U) << 3U : 0) |
               rows * edgesB << 6U;
    }

    /// It is the same whichever primitives own the features, and whichever of them is found first.
    [[nodiscard]] SCREE_HD ContactKey keyOf(u32 test, u32 indexA, u32 indexB) const {
        if (test < 6) {
            const u32 index = test < 3 ? indexB : indexA;
            const Primitive& face = all.primitives[index];
            return {{all.primitives[test < 3 ? indexA : indexB].points[test % 3], face.points[0], face.points[1],
                     face.points[2]},
                    ContactKind::PointFace,
                    0,
                    index};
        }
        const auto edgeOf = [](const Primitive& primitive, u32 edge) {
            const u32 from = primitive.points[edge];
            const u32 to = primitive.points[(edge + 1) % 3];
            return u64{min(from, to)} << 32U | max(from, to);
        };
        const Primitive& a = all.primitives[indexA];
        const Primitive& b = all.primitives[indexB];
        const u64 ofA = edgeOf(a, test / 3 - 2);
        const u64 ofB = edgeOf(b, test % 3);
        const u64 low = min(ofA, ofB);
        const u64 high = max(ofA, ofB);
        return {{static_cast<u32>(low >> 32U), static_cast<u32>(low), static_cast<u32>(high >> 32U),
                 static_cast<u32>(high)},
                a.isSegment() || b.isSegment() ? ContactKind::SegmentEdge : ContactKind::EdgeEdge,
                0,
                0};
    }

    /// Features of one object that lie close at rest get a shorter reach, so that a mesh may be finer than it is thick.
    [[nodiscard]] SCREE_HD bool mayTouch(const ContactKey& key, bool isOneObject, float& reach) const {
        const auto& [p, q, r, s] = key.points;
        const bool isOfEdges = key.kind != ContactKind::PointFace;
        if (p == r || p == s || (isOfEdges ? q == r || q == s : p == q)) {
            return false;
        }
        FeaturePair pair = FeaturePair::of(key, all.positions);
        float gap = 0;
        SCREE_ROLLED
        for (u32 pass = 0; pass < (isOneObject ? 2 : 1) && gap < reach; ++pass) {
            const Proximity nearest(pair, {0, 1, 0});
            if (pass == 0) {
                gap = leastGapOf(key, pair, nearest.normal);
                const Vec3 origin = all.rest[p].place;
                pair = {all.rest[q].place - origin, all.rest[r].place - origin, all.rest[s].place - origin, isOfEdges};
            } else {
                // Those that cross at rest, as the diagonals of a lattice do, pass through each other.
                reach = nearest.distance > 0.01F * reach ? min(reach, 0.5F * nearest.distance) : -kFar;
            }
        }
        return gap < reach;
    }

    /// Along the normal, while each point keeps within its slack of its course.
    [[nodiscard]] SCREE_HD float leastGapOf(const ContactKey& key, const FeaturePair& pair, Vec3 normal) const {
        const std::array<float, 4> heights{0, dot(pair.second, normal), dot(pair.third, normal),
                                           dot(pair.fourth, normal)};
        std::array<float, 2> lowest{kFar, kFar};  // Now and at the horizon.
        std::array<float, 2> highest{-kFar, -kFar};
        const float time = horizon();
        SCREE_UNROLL
        for (u32 i = 0; i < 4; ++i) {
            const PointTrack& track = tracks[key.points[i]];
            const float later = mad(dot(track.forecast, normal), time, heights[i]);
            if (i == 0 || (i == 1 && pair.isOfEdges)) {
                lowest = {min(lowest[0], heights[i] - track.slack), min(lowest[1], later - track.slack)};
            } else {
                highest = {max(highest[0], heights[i] + track.slack), max(highest[1], later + track.slack)};
            }
        }
        return min(lowest[0] - highest[0], lowest[1] - highest[1]);
    }
};

/// A point, from a body's centre of mass.
SCREE_HD Vec3 placeNear(const CoupledPose& body, const Position& point) {
    return (point.high - body.origin) + (point.low - body.offset);
}

struct BodyCandidateStage : CandidateStage {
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
            offer({{{point, point, point, world.bodies.id[slot].index}, ContactKind::BodyAnchor, 0, 0},
                   kNone,
                   {.slot = slot}},
                  objectOf(point));
            involve(slot, objectOf(point));
        }
    }
};

/// For each pair of a primitive and a body.
struct PairParts : BodyCandidateStage {
    static constexpr const char* kName = "pair with parts";
    const LeafPair* pairs;

    SCREE_HD void operator()(u32 i) const {
        const MovingBox* leaf = nodes + (firstLeaf + pairs[i].leaf);
        const u32 slot = pairs[i].other;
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
        const SurfaceMaterial& own = all.objects[leaf->object].material;
        bool isInvolved = mayWake(slot);
        shape.visitParts([&](const Extent& box) { return box.meets(extent); },
                         [&](u32 part) {
                             const SurfaceMaterial other = shape.material(part);
                             if (!other.isTrigger && own.accepts(other) && other.accepts(own)) {
                                 isInvolved |= pair(nearby, part, shape.place(shape.part(part), Vec3(0), {1, 0, 0, 0}));
                             }
                         });
        if (isInvolved) {
            involve(slot, leaf->object);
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
                all.objects[leaf.object].radius + slack + mostSlack + spread,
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
            offer({{{p, q, r, world.bodies.id[nearby.slot].index}, kind, static_cast<std::uint16_t>(corner), index},
                   kNone,
                   {.slot = nearby.slot}},
                  nearby.primitive->object);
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
