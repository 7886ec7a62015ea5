#pragma once

// A tree over the deformables' primitives and the bodies that are not dormant, whose items are as Foot::mover. It is
// built once a step from boxes that are swept through the step, and fitted to the proxies in each substep.

#include "exec/block.h"
#include "fluid/step/walls/proxies.h"
#include "spatial/tree_building.h"

namespace scree::fluid {

struct TreeStage : ProxyStage {
    /// The flag of the boxes of all but static bodies, as in the dormant bodies' tree.
    static constexpr u32 kMayMove = DormantSet::kSleeps;
    static constexpr u32 kLeavesOfTwig = 16;
    BoxTree tree;

    /// In the world, around a box of offsets and its rounding.
    [[nodiscard]] SCREE_HD TreeBox boxAround(Vec3 low, Vec3 high) const {
        const TreeBox box{space().toWorld(low), kNone, space().toWorld(high), kMayMove};
        const float rounding = largest(max(abs(box.low), abs(box.high))) * 0x1p-21F;
        return {box.low - rounding, kNone, box.high + rounding, kMayMove};
    }

    /// As far as a spacing around a particle's path.
    [[nodiscard]] SCREE_HD TreeBox boxOfPath(Vec3 start, Vec3 travel) const {
        return boxAround(start + min(travel, Vec3(0)) - 1.0F, start + max(travel, Vec3(0)) + 1.0F);
    }

    /// `travel` is in spacings and radians.
    [[nodiscard]] SCREE_HD TreeBox boxOfBody(u32 slot, const BodyFrame& frame, Twist travel, float margin) const {
        const BodyShapeData shape = proxies.world.bodies.shapeData[slot];
        const float padding = shape.radius + sweepOfTurn(travel.angular, shape.core);
        const Axes axes = axesOf(frame.rotation);
        const bool isPlane = shape.shape == ShapeType::Plane;
        const Vec3 half = select(isPlane, Vec3(0), spanOf(axes, shape.core) + padding) / space().spacing + margin;
        TreeBox box = boxAround(frame.centre + min(travel.linear, Vec3(0)) - half,
                                frame.centre + max(travel.linear, Vec3(0)) + half);
        if (isPlane) {  // Only a level one has a top.
            const bool isLevel = axes.y.y == 1 && axes.y.x == 0 && axes.y.z == 0 && squared(travel.angular) == 0;
            box = {Vec3(-kFar), kNone, {kFar, isLevel ? box.high.y : kFar, kFar}};
        }
        box.flags = shape.motion == Motion::Static ? 0 : kMayMove;
        return box;
    }

    [[nodiscard]] SCREE_HD TreeBox boxOverStep(u32 slot) const {
        const CoupledPose pose = proxies.world.poseOf(slot);
        const Twist travel = pose.velocity * settings->timestep;
        return boxOfBody(slot, frameOf(pose), {travel.linear / space().spacing, travel.angular}, 0);
    }

    /// `courseOf(point)` gives its place and its travel. A point within a solid is no wall.
    template <class CourseOf>
    [[nodiscard]] SCREE_HD TreeBox boxOfPrimitive(u32 index, const CourseOf& courseOf) const {
        const soft::Primitive& primitive = proxies.surfaces.all.primitives[index];
        const soft::Object& object = proxies.surfaces.all.objects[primitive.object];
        TreeBox box;
        SCREE_UNROLL
        for (u32 corner = 0; corner < 3; ++corner) {
            const auto [place, travel] = courseOf(primitive.points[corner]);
            box.low = min(box.low, place + min(travel, Vec3(0)));
            box.high = max(box.high, place + max(travel, Vec3(0)));
        }
        const float padding = object.radius / space().spacing;
        return object.isSolid() && primitive.isSegment() ? TreeBox{} : boxAround(box.low - padding, box.high + padding);
    }

    /// The slot of a mover's body, or kNone for a primitive.
    [[nodiscard]] SCREE_HD u32 slotOf(u32 mover) const {
        return mover < proxies.firstBodyMover() ? kNone : proxies.slots[mover - proxies.firstBodyMover()];
    }

    /// Calls `visit(twig)` for the nodes above kLeavesOfTwig leaves that have the flags and overlap the box. A walk
    /// down to the leaves would keep the whole stage waiting for the particle that lies in the densest folds.
    template <class Visit>
    SCREE_HD void visitTwigs(const TreeBox& box, u32 flags, const Visit& visit) const {
        // The tree is complete, so its upper levels are a tree too.
        const u64 largeTwigs = (*tree.largeCount + kLeavesOfTwig - 1) / kLeavesOfTwig;
        const BoxTree upper{tree.nodes, tree.firstLeaf / kLeavesOfTwig, &largeTwigs, 1};
        upper.visitWhere([&](const TreeBox& other) { return meets(other, box, flags); }, visit);
    }

    /// A bit for each leaf of the twig that has the flags and overlaps the box.
    [[nodiscard]] SCREE_HD u32 leavesMeeting(u32 twig, const TreeBox& box, u32 flags) const {
        u32 found = 0;
        SCREE_ROLLED
        for (u32 batch = 0; batch < kLeavesOfTwig; batch += 4) {
            SCREE_UNROLL
            for (u32 i = 0; i < 4; ++i) {
                found |= (meets(loadWide(tree.nodes[twig * kLeavesOfTwig + batch + i]), box, flags) ? 1U << i : 0)
                         << batch;
            }
        }
        return found;
    }
    [[nodiscard]] SCREE_HD u32 moverAt(u32 twig, u32 leaf) const {
        return tree.nodes[twig * kLeavesOfTwig + leaf].item;
    }

    /// Calls `visit(slot)` likewise for the dormant bodies. Their boxes are looser than they would be in this tree, so
    /// the caller must test them again.
    template <class Visit>
    SCREE_HD void visitDormant(const TreeBox& box, u32 flags, const Visit& visit) const {
        if (const DormantSet* dormant = proxies.world.bodies.dormant) {
            dormant->visitWhere([&](const TreeBox& other) { return meets(other, box, flags); },
                                [&](u32 /*index*/, u32 slot) { visit(slot); });
        }
    }

private:
    SCREE_HD static bool meets(const TreeBox& node, const TreeBox& box, u32 flags) {
        return (node.flags & flags) == flags && node.overlaps(box.low, box.high);
    }
};

/// For each twig: gives it its own number for an item, as a leaf of the upper tree.
struct NumberTwigs : TreeStage {
    static constexpr const char* kName = "number twigs";

    SCREE_HD void operator()(u32 i) const { number(tree.firstLeaf / kLeavesOfTwig + i); }
    SCREE_HD void number(u32 twig) const { tree.nodes[twig].item = twig; }
};

/// For each listed body.
struct ListBodies {
    static constexpr const char* kName = "list wall bodies";
    BodyArrays bodies;
    List<u32> slots;

    SCREE_HD void operator()(u32 slot) const {
        if (!bodies.isDormant(slot)) {
            slots.append(slot);
        }
    }
};

/// For each mover that there is capacity for.
struct BoxWalls : TreeStage {
    static constexpr const char* kName = "box walls";
    Count particles;
    TreeBox* boxes;
    u32* isReached;

    SCREE_HD void operator()(u32 mover) const {
        TreeBox box;
        if (mover < proxies.firstBodyMover() && particles.get() > 0) {
            box = boxOfPrimitive(mover, [&](u32 point) {
                const soft::DeformableArrays& all = proxies.surfaces.all;
                return std::array{space().toOffset(all.positions[point].high),
                                  all.histories[point].meanVelocity * (settings->timestep / space().spacing)};
            });
        } else if (mover - proxies.firstBodyMover() < proxies.slots.count().get()) {
            box = boxOverStep(proxies.slots[mover - proxies.firstBodyMover()]);
        }
        box.item = box.low.x <= box.high.x ? mover : kNone;
        boxes[mover] = box;
        isReached[mover] = 0;
    }
};

/// For each group of up to kWidth nodes of one level: fits the nodes above them, and first the leaves if they are
/// those.
struct FitWalls : NumberTwigs {
    static constexpr const char* kName = "fit walls";
    static constexpr u32 kWidth = 512;
    const u32* isWhole;
    u32 first;  ///< The level's first node, which is also its size.

    SCREE_HD void operator()(u32 group, Block block) const {
        const u32 width = min(first, u32{kWidth});
        const auto fitLeaf = [&](u32 i) { return fit(tree.nodes[first + group * width + i]); };
        if (first == tree.firstLeaf && !block.any(width, fitLeaf)) {
            return;
        }
        for (u32 size = width / 2, level = first / 2; size > 0 && level > 1; size /= 2, level /= 2) {
            block.forEach(size, JoinBoxes{tree.nodes, level + group * size});
        }
        if (first == tree.firstLeaf) {
            block.forEach(width / kLeavesOfTwig, [&](u32 i) { number((first + group * width) / kLeavesOfTwig + i); });
        }
    }

private:
    /// Returns whether the leaf is in use.
    SCREE_HD bool fit(TreeBox& leaf) const {
        const u32 mover = leaf.item;
        if (mover == kNone) {
            return false;
        }
        TreeBox box;
        if (mover >= proxies.firstBodyMover()) {
            const BodyProxy& body = proxies.bodies[mover - proxies.firstBodyMover()];
            box = boxOfBody(body.slot, body.frame, body.velocity, body.moves != 0 ? tuning::kStopGap : 0);
        } else if (isWhole[mover] != 0) {
            box = boxOfPrimitive(mover, [&](u32 point) {
                return std::array{proxies.points[point].place, proxies.points[point].velocity};
            });
        }
        box.item = mover;
        leaf = box;
        return true;
    }
};

}  // namespace scree::fluid
