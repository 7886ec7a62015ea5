#include "shapes/bounds_tree.h"

#include <algorithm>

namespace scree {
namespace {

void addSubtree(std::span<TreeNode> leaves, u32 firstPlace, std::vector<TreeNode>& nodes) {
    TreeNode node{Vec3(kFar), leaves.size() == 1 ? firstPlace : kNone, Vec3(-kFar),
                  static_cast<u32>(nodes.size() + 2 * leaves.size() - 1)};
    for (const TreeNode& leaf : leaves) {
        node.low = min(node.low, leaf.low);
        node.high = max(node.high, leaf.high);
    }
    nodes.push_back(node);
    if (leaves.size() > 1) {
        const Vec3 size = node.high - node.low;
        const int axis = size.x == largest(size) ? 0 : (size.y == largest(size) ? 1 : 2);
        const auto half = static_cast<u32>(leaves.size() / 2);
        std::ranges::nth_element(leaves, leaves.begin() + half, {}, [&](const TreeNode& leaf) {
            return std::pair(leaf.low[axis] + leaf.high[axis], leaf.part);
        });
        addSubtree(leaves.first(half), firstPlace, nodes);
        addSubtree(leaves.subspan(half), firstPlace + half, nodes);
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

std::vector<TreeNode> buildTree(std::span<TreeNode> leaves) {
    std::vector<TreeNode> nodes;
    if (!leaves.empty()) {
        addSubtree(leaves, 0, nodes);
    }
    return nodes;
}

BoundsTree::BoundsTree(std::span<const Box3d> boxes) {
    constexpr double kRounding = 2e-7;  // The nodes hold floats, and must still hold the boxes.
    std::vector<TreeNode> leaves;
    for (const Box3d& box : boxes) {
        leaves.push_back({box.low - kRounding * glm::abs(box.low), static_cast<u32>(leaves.size()),
                          box.high + kRounding * glm::abs(box.high), 0});
    }
    nodes_ = buildTree(leaves);
    for (TreeNode& node : nodes_) {
        node.part = node.part == kNone ? kNone : leaves[node.part].part;
    }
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
