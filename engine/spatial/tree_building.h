#pragma once

// The stages that build a BoxTree, in their order.

#include <bit>

#include "exec/shared_bounds.h"
#include "exec/sort_task.h"
#include "spatial/box_tree.h"
#include "spatial/hilbert_curve.h"

namespace scree {

/// What the first stages find out about the boxes as a whole.
struct TreeStatistics {
    AtomicBounds centres{};
    u64 measured = 0;  ///< The boxes that are neither empty nor unbounded.
    u64 octaves = 0;   ///< The sum of their octaveOf.
    u64 large = 0;
};

/// The logarithm of a box's size, to base 2.
SCREE_HD u32 octaveOf(const TreeBox& box) {
    return bitWidth(static_cast<u32>(clamp(largest(box.high - box.low) * 4096, 1.0F, 4e9F)));
}

/// For each box.
struct MeasureBoxes {
    static constexpr const char* kName = "measure boxes";
    const TreeBox* boxes;
    TreeStatistics* statistics;

    SCREE_HD void operator()(u32 i) const {
        if (const TreeBox box = boxes[i]; abs(box.high.x - box.low.x) < kFar) {
            const Vec3 centre = (box.low + box.high) * 0.5F;
            statistics->centres.include(centre, centre);
            tally(statistics->measured);
            fetchAdd(statistics->octaves, u64{octaveOf(box)});
        }
    }
};

/// For each box. The large ones come after all the others.
struct IndexAlongCurve {
    static constexpr const char* kName = "index along curve";
    const TreeBox* boxes;
    TreeStatistics* statistics;
    u64* curveIndices;

    SCREE_HD void operator()(u32 i) const {
        constexpr u32 kOctavesAboveUsual = 3;
        constexpr float kLast = (1U << kCurveBits) - 1;
        const TreeBox box = boxes[i];
        const AtomicBounds& bounds = statistics->centres;
        const float scale = kLast / max(largest(bounds.high() - bounds.low()), 1e-6F);
        const Vec3 cell = select(bounds.isEmpty(), Vec3(0), ((box.low + box.high) * 0.5F - bounds.low()) * scale);
        const auto whole = [](float along) { return static_cast<u32>(clamp(along, 0.0F, float{kLast})); };
        const bool isLarge =
            octaveOf(box) * statistics->measured > statistics->octaves + kOctavesAboveUsual * statistics->measured;
        if (isLarge) {
            tally(statistics->large);
        }
        curveIndices[i] =
            (isLarge ? u64{1} << 3 * kCurveBits : 0) | hilbertIndex(whole(cell.x), whole(cell.y), whole(cell.z));
    }
};

struct BoxesAlongCurve {
    static constexpr const char* kName = "sort along curve";
    using Item = u32;
    const u64* curveIndices;

    [[nodiscard]] SCREE_HD static Item input(u32 i) { return i; }
    [[nodiscard]] SCREE_HD u64 key(Item i) const { return curveIndices[i]; }
    [[nodiscard]] SCREE_HD static u32 bits() { return 3 * kCurveBits + 1; }
};

/// For each leaf.
struct FillLeaves {
    static constexpr const char* kName = "fill leaves";
    const TreeBox* boxes;
    const u32* sorted;
    u32 count;
    BoxTree tree;

    SCREE_HD void operator()(u32 i) const {
        const u32 middle = tree.firstLeaf / 2;
        const u32 small = count - static_cast<u32>(*tree.largeCount);
        const u32 rank = i < middle ? i : small + (i - middle);
        tree.nodes[tree.firstLeaf + i] = rank < (i < middle ? small : count) ? boxes[sorted[rank]] : TreeBox{};
    }
};

/// For each node of one level, from the lowest level up.
struct JoinBoxes {
    static constexpr const char* kName = "join boxes";
    TreeBox* nodes;
    u32 first;

    SCREE_HD void operator()(u32 i) const {
        const u32 child = 2 * (first + i);
        const TreeBox left = nodes[child];
        const TreeBox right = nodes[child + 1];
        nodes[first + i] = {min(left.low, right.low), kNone, max(left.high, right.high), left.flags | right.flags};
    }
};

/// The task that builds a tree over some boxes. One that is left as TreeBox{} is never found.
class BuildBoxTree {
public:
    BuildBoxTree(const TreeBox* boxes, u32 count, const BoxTree& tree, TreeStatistics* statistics,
                 ScratchArena& scratch)
        : index_{boxes, statistics, scratch.take<u64>(count)},
          sorted_(scratch.take<u32>(count)),
          sort_({index_.curveIndices}, count, scratch, sorted_),
          fill_{boxes, sorted_, count, tree} {}

    template <class Executor>
    void operator()(Executor& run) const {
        run.forEach(1U, StoreValue<TreeStatistics>{index_.statistics, {}});
        run.forEach(fill_.count, MeasureBoxes{index_.boxes, index_.statistics});
        run.forEach(fill_.count, index_);
        sort_(run);
        run.forEach(fill_.tree.firstLeaf, fill_);
        for (u32 first = fill_.tree.firstLeaf / 2; first > 1; first /= 2) {
            run.forEach(first, JoinBoxes{fill_.tree.nodes, first});
        }
    }

private:
    IndexAlongCurve index_;
    u32* sorted_;
    SortTask<BoxesAlongCurve> sort_;
    FillLeaves fill_;
};

/// The memory of a BoxTree.
class BoxTreeStore {
public:
    explicit BoxTreeStore(Memory& memory) : statistics_(memory), nodes_(memory) {}

    /// Makes room for this many boxes, and returns the task that puts them in.
    [[nodiscard]] BuildBoxTree rebuild(const TreeBox* boxes, u32 count, ScratchArena& scratch) {
        statistics_.resize(1);
        leaves_ = 2 * std::bit_ceil(std::max(count, 2U));
        nodes_.reserve(std::size_t{2} * leaves_);
        return {boxes, count, view(), statistics_.data(), scratch};
    }

    [[nodiscard]] BoxTree view() const { return {nodes_.data(), leaves_, &statistics_.data()->large, 1}; }

private:
    Buffer<TreeStatistics> statistics_;
    Buffer<TreeBox> nodes_;
    u32 leaves_ = 0;
};

}  // namespace scree
