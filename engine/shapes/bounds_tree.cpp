#include "shapes/bounds_tree.h"

#include <algorithm>

namespace scree {
namespace {

/// A tree has fewer inner nodes than there are places before the leaves, so no node lands on a leaf that still waits.
void addSubtree(std::span<TreeNode> leaves, u32 place, std::span<TreeNode> nodes) {
    TreeNode node{Vec3(kFar), leaves.size() == 1 ? leaves[0].part : kNone, Vec3(-kFar),
                  static_cast<u32>(place + nodeCountFor(leaves.size()))};
    for (const TreeNode& leaf : leaves) {
        node.low = min(node.low, leaf.low);
        node.high = max(node.high, leaf.high);
    }
    nodes[place] = node;
    if (leaves.size() > 1) {
        const Vec3 size = node.high - node.low;
        const int axis = size.x == largest(size) ? 0 : (size.y == largest(size) ? 1 : 2);
        const auto half = static_cast<u32>(leaves.size() / 2);
        std::ranges::nth_element(leaves, leaves.begin() + half, {}, [&](const TreeNode& leaf) {
            return std::pair(leaf.low[axis] + leaf.high[axis], leaf.part);
        });
        addSubtree(leaves.first(half), place + 1, nodes);
        addSubtree(leaves.subspan(half), place + 2 * half, nodes);
    }
}

}  // namespace

Box3d Box3d::around(std::span<const glm::dvec3> points) {
    Box3d box;
    for (const glm::dvec3 point : points) {
        box.add(point);
    }
    return box;
}

void buildTree(std::span<TreeNode> nodes) {
    if (!nodes.empty()) {
        addSubtree(nodes.subspan(nodes.size() / 2), 0, nodes);
    }
}

BoundsTree::BoundsTree(std::span<const Box3d> boxes) : nodes_(nodeCountFor(boxes.size())) {
    constexpr double kRounding = 2e-7;  // The nodes hold floats, and must still hold the boxes.
    const std::span<TreeNode> leaves = std::span(nodes_).last(boxes.size());
    for (u32 i = 0; i < boxes.size(); ++i) {
        const auto& [low, high] = boxes[i];
        leaves[i] = {low - kRounding * glm::abs(low), i, high + kRounding * glm::abs(high), 0};
    }
    buildTree(nodes_);
}

std::vector<u32> BoundsTree::overlapping(const Box3d& box) const {
    std::vector<u32> found;
    findIf([&](const Box3d& other) { return other.overlaps(box); },
           [&](u32 index) {
               found.push_back(index);
               return false;
           });
    std::ranges::sort(found);
    return found;
}

}  // namespace scree
