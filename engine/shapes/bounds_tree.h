#pragma once

// A bounding volume hierarchy on the host, with the nodes of a cooked shape.

#include <span>
#include <vector>

#include "collision/cooked_shape.h"

namespace scree {

/// A box along the axes. It starts empty.
struct Box3d {
    glm::dvec3 low{kFar}, high{-kFar};

    static Box3d around(std::span<const glm::dvec3> points);
    void add(glm::dvec3 point) { *this = {glm::min(low, point), glm::max(high, point)}; }
    [[nodiscard]] Box3d widened(double by) const { return {low - by, high + by}; }
    [[nodiscard]] bool overlaps(const Box3d& other) const {
        return glm::all(glm::lessThanEqual(glm::max(low, other.low), glm::min(high, other.high)));
    }
    [[nodiscard]] bool contains(const Box3d& other) const {
        return glm::min(low, other.low) == low && glm::max(high, other.high) == high;
    }
};

inline std::size_t nodeCountFor(std::size_t leaves) {
    return leaves == 0 ? 0 : 2 * leaves - 1;
}

/// Splits at the median of the longest side. The leaves come in the last places of `nodes`, so that a large tree needs
/// no second array. Each keeps its `part`.
void buildTree(std::span<TreeNode> nodes);

class BoundsTree {
public:
    explicit BoundsTree(std::span<const Box3d> boxes);

    /// Calls `visit(index)` for the boxes for which `wanted(box)` holds, until it returns true. Says whether it did.
    template <class Wanted, class Visit>
    bool findIf(const Wanted& wanted, const Visit& visit) const {
        for (u32 i = 0; i < nodes_.size();) {
            const TreeNode& node = nodes_[i];
            const bool enters = wanted(Box3d{node.low, node.high});
            if (enters && node.part != kNone && visit(node.part)) {
                return true;
            }
            i = enters ? i + 1 : node.after;
        }
        return false;
    }

    /// In rising order.
    [[nodiscard]] std::vector<u32> overlapping(const Box3d& box) const;

private:
    std::vector<TreeNode> nodes_;
};

}  // namespace scree
