#pragma once

// A tree over boxes that move, for finding the primitives and bodies that may meet. Only their relative motion counts,
// so a sheet that falls as a whole finds no more pairs than one at rest.
//
// The leaves are sorted once a step: the primitives along a Hilbert curve, and then the active bodies. Each node is
// above eight in a row of the level below. Each search fits the boxes anew.

#include "deformable/step/step_arrays.h"
#include "spatial/hilbert_curve.h"

namespace scree::soft {

struct alignas(16) MovingBox {
    Vec3 low{kFar};
    float horizon = 0;  ///< The seconds for which others must look ahead for it.
    Vec3 high{-kFar};
    u32 aloof = kNone;  ///< The object of all its leaves, if they have one and it does not touch itself.
    Vec3 slowest{kFar};
    u32 item = kNone;  ///< Of a leaf: a primitive, or after those a slot.
    Vec3 fastest{-kFar};
    u32 features = 0;  ///< Of a primitive: as Primitive::features, but with those that torn ones have left to it.

    [[nodiscard]] SCREE_HD bool meets(const MovingBox& other) const {
        const float time = max(horizon, other.horizon);
        const Vec3 ahead = mad(min(other.slowest - fastest, Vec3(0)), time, other.low - high);
        const Vec3 behind = mad(min(slowest - other.fastest, Vec3(0)), time, low - other.high);
        return largest(max(ahead, behind)) <= 0;
    }
};

/// Where the levels lie among the nodes. Level 0 is the leaves, and all pairs of the top level's nodes are tried.
struct TreeLevels {
    static constexpr u32 kBitsOfWidth = 3;
    static constexpr u32 kWidth = 1U << kBitsOfWidth;
    static constexpr u32 kMostAtTop = 512;

    std::array<u32, kMostTreeLevels + 1> first{};
    u32 count = 0;

    static TreeLevels above(u32 leaves) {
        TreeLevels levels;
        for (u32 nodes = leaves; levels.count == 0 || levels.sizeOf(levels.count - 1) > kMostAtTop; ++levels.count) {
            nodes = (nodes + kWidth - 1) / kWidth;
            levels.first.at(levels.count + 1) = levels.first.at(levels.count) + nodes * kWidth;
        }
        return levels;
    }
    [[nodiscard]] u32 sizeOf(u32 level) const { return first.at(level + 1) - first.at(level); }
    [[nodiscard]] u32 nodeCount() const { return first.at(count); }
};

/// What a search took an active body to do.
struct alignas(16) BodyTrack {
    Vec3 offset;
    float slack;
    Vec3 velocity;
    float spin;
};

struct TreeStage : StepStage {
    MovingBox* nodes;
    const u32* sorted;      ///< The leaves' items.
    BodyTrack* bodyTracks;  ///< By leaf, from the first body's on.
    u32 done;               ///< The world's substeps before this search.

    /// The seconds for which this search holds.
    [[nodiscard]] SCREE_HD float horizon() const {
        const u32 substeps = min(control->nextHorizon, settings().substeps - done);
        return (static_cast<float>(substeps) + tuning::kLookAhead) * settings().substep;
    }

    struct Course {
        Vec3 place, velocity;
        float slack;  ///< With the rounding of that place.
    };
    [[nodiscard]] SCREE_HD Course courseOf(u32 point) const {
        const PointTrack track = loadWide(tracks[point]);
        return {track.last.high, track.forecast, mad(largest(abs(track.last.high)), 0x1p-21F, track.slack)};
    }

    /// Only before the bodies are prepared can one be woken, so for a sleeping one that search looks through the step.
    [[nodiscard]] SCREE_HD bool mayWake(u32 slot) const {
        return done == 0 && sleeps && world.isDynamic(slot) && world.bodies.hasSlept(slot);
    }
    [[nodiscard]] SCREE_HD float wakingHorizon() const {
        return mad(tuning::kLookAhead, settings().substep, settings().timestep);
    }

    [[nodiscard]] SCREE_HD BodyTrack trackOf(u32 slot, const CoupledPose& pose) const {
        const float speed = length(pose.velocity.linear);
        const float slack = world.isDynamic(slot) ? mad(0.2F * speed, horizon(), tuning::kMostSlack) : 0;
        return {pose.offset, slack, pose.velocity.linear, length(pose.velocity.angular)};
    }
    /// How far any point of its surface may stray from a straight course.
    [[nodiscard]] SCREE_HD float slackOf(u32 slot, const BodyTrack& track) const {
        return mad(min(track.spin * horizon(), 2.0F), length(world.bodies.shapeData[slot].core), track.slack);
    }

    [[nodiscard]] SCREE_HD MovingBox boxOfBody(u32 slot, const CoupledPose& pose, float slack) const {
        const BodyShapeData shapeData = world.bodies.shapeData[slot];
        const Vec3 centre = pose.origin + pose.offset;
        const Vec3 half = select(shapeData.shape == ShapeType::Plane, Vec3(0.25F * kFar),
                                 spanOf(axesOf(pose.rotation), shapeData.core) + (shapeData.radius + slack));
        return {centre - half,        mayWake(slot) ? wakingHorizon() : horizon(),
                centre + half,        kNone,
                pose.velocity.linear, all.primitiveCount + slot,
                pose.velocity.linear};
    }
};

/// For each listed body. Dormant ones have a tree of their own.
struct ListBodies : StepStage {
    static constexpr const char* kName = "list bodies";
    List<u32> items;

    SCREE_HD void operator()(u32 slot) const {
        if (control->running.objects > 0 && !world.bodies.isDormant(slot)) {
            items.append(all.primitiveCount + slot);
        }
    }
};

/// For each leaf.
struct KeyLeaves : StepStage {
    static constexpr const char* kName = "key leaves";
    static constexpr u32 kBits = 12;  ///< Along each axis.
    u32* items;
    u64* keys;

    SCREE_HD void operator()(u32 i) const {
        constexpr float kLast = (1U << kCurveBits) - 1;
        const float size = max(largest(control->bounds.high() - control->bounds.low()), 1e-6F);
        Vec3 centre(0);
        u64 rank = 0;  // A large body would enlarge every node above it.
        if (i < all.primitiveCount) {
            items[i] = i;
            for (u32 corner = 0; corner < 3; ++corner) {
                centre = mad(all.positions[all.primitives[i].points[corner]].high, kThird, centre);
            }
        } else {
            const u32 slot = items[i] - all.primitiveCount;
            const BodyShapeData shapeData = world.bodies.shapeData[slot];
            centre = toVec3(world.bodies.transform[slot].position);
            rank = shapeData.shape == ShapeType::Plane || 4 * shapeData.size() > size ? 2 : 1;
        }
        const Vec3 cell = clamp((centre - control->bounds.low()) * (kLast / size), Vec3(0), Vec3(kLast));
        const u64 along = hilbertIndex(static_cast<u32>(cell.x), static_cast<u32>(cell.y), static_cast<u32>(cell.z));
        keys[i] = rank << 3 * kBits | along >> 3 * (kCurveBits - kBits);
    }
};

struct LeavesAlongCurve {
    static constexpr const char* kName = "sort leaves";
    using Item = u32;
    const u64* keys;

    [[nodiscard]] SCREE_HD static Item input(u32 i) { return i; }
    [[nodiscard]] SCREE_HD u64 key(Item i) const { return keys[i]; }
    [[nodiscard]] SCREE_HD static u32 bits() { return 3 * KeyLeaves::kBits + 2; }
};

/// For each leaf of the tree, used or not.
struct FitLeaves : TreeStage {
    static constexpr const char* kName = "fit leaves";
    const u32* items;

    SCREE_HD void operator()(u32 leaf) const {
        MovingBox box;
        if (leaf < min(control->running.leaves, u64{all.primitiveCount})) {
            box = boxOfPrimitive(sorted[leaf]);
        } else if (leaf < control->running.leaves) {
            const u32 slot = items[sorted[leaf]] - all.primitiveCount;
            const CoupledPose pose = world.poseOf(slot);
            const BodyTrack track = trackOf(slot, pose);
            bodyTracks[leaf - all.primitiveCount] = track;
            box = boxOfBody(slot, pose, slackOf(slot, track));
        }
        storeWide(nodes[leaf], box);
    }

private:
    [[nodiscard]] SCREE_HD MovingBox boxOfPrimitive(u32 index) const {
        const Primitive& primitive = all.primitives[index];
        const Object& object = all.objects[primitive.object];
        MovingBox box{.horizon = horizon(),
                      .aloof = object.touchesItself ? kNone : primitive.object,
                      .item = index,
                      .features = featuresOf(index)};
        SCREE_UNROLL
        for (u32 corner = 0; corner < 3; ++corner) {
            const Course course = courseOf(primitive.points[corner]);
            box.low = min(box.low, course.place - (object.radius + course.slack));
            box.high = max(box.high, course.place + (object.radius + course.slack));
            box.slowest = min(box.slowest, course.velocity);
            box.fastest = max(box.fastest, course.velocity);
        }
        return box;
    }

    [[nodiscard]] SCREE_HD u32 featuresOf(u32 index) const {
        const Primitive& primitive = all.primitives[index];
        if (all.states[primitive.object].hasTorn == 0) {
            return primitive.features;
        }
        const u32 flags = all.elements.tears[primitive.element];
        u32 features = (flags & kTorn) != 0 ? 0
                                            : (primitive.features >> Primitive::kEdgeShift | flags >> kLooseEdgeShift)
                                                  << Primitive::kEdgeShift;
        for (u32 corner = 0; corner < (primitive.isSegment() ? 2 : 3); ++corner) {
            features |= ownerOf(primitive.points[corner]) == index ? 1U << corner : 0;
        }
        return features;
    }

    /// The first primitive at the point that is whole, or else the first.
    [[nodiscard]] SCREE_HD u32 ownerOf(u32 point) const {
        const u32* own = all.primitivesOfPoints + all.rest[point].firstPrimitive;
        for (u32 i = 0; i < all.rest[point].primitiveCount; ++i) {
            if (!all.isTorn(all.primitives[own[i]])) {
                return own[i];
            }
        }
        return own[0];
    }
};

/// For each node of one level above the leaves, used or not.
struct FitBranches {
    static constexpr const char* kName = "fit branches";
    MovingBox* nodes;
    const MovingBox* below;
    u32 countBelow;

    SCREE_HD void operator()(u32 node) const {
        MovingBox box;
        if (node * TreeLevels::kWidth < countBelow) {
            SCREE_UNROLL
            for (u32 i = 0; i < TreeLevels::kWidth; ++i) {
                const MovingBox child = loadWide(below[node * TreeLevels::kWidth + i]);
                box = {min(box.low, child.low),         max(box.horizon, child.horizon),
                       max(box.high, child.high),       i == 0 || box.aloof == child.aloof ? child.aloof : kNone,
                       min(box.slowest, child.slowest), kNone,
                       max(box.fastest, child.fastest)};
            }
        }
        storeWide(nodes[node], box);
    }
};

/// For each leaf, after each of the world's substeps: asks for a search if a body near the points has left its course.
struct ReviewBodies : TreeStage {
    static constexpr const char* kName = "review bodies";

    SCREE_HD void operator()(u32 leaf) const {
        if (leaf < all.primitiveCount) {
            return;
        }
        const u32 slot = nodes[leaf].item - all.primitiveCount;
        if (!world.isDynamic(slot)) {
            return;
        }
        const BodyTrack track = bodyTracks[leaf - all.primitiveCount];
        const CoupledPose pose = world.poseOf(slot);
        const float time = static_cast<float>(done - control->searchedAt + 1) * settings().substep;
        const Vec3 ahead = mad(pose.velocity.linear, settings().substep, pose.offset);
        const float swing = max(length(pose.velocity.angular) - track.spin, 0.0F) * time;
        const float strayed = length(mad(track.velocity, -time, ahead - track.offset));
        if (mad(swing, length(world.bodies.shapeData[slot].core), strayed) > track.slack) {
            const Vec3 margin = (control->bounds.high() - control->bounds.low()) * 0.25F;
            const MovingBox points{control->bounds.low() - margin,
                                   settings().timestep,
                                   control->bounds.high() + margin,
                                   kNone,
                                   Vec3(0),
                                   kNone,
                                   Vec3(0)};
            if (boxOfBody(slot, pose, 2 * tuning::kMostSlack).meets(points)) {
                raiseFlag(control->hasStrayed);
                raiseFlag(control->wantsSearch);
            }
        }
    }
};

}  // namespace scree::soft
