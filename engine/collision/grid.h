#pragma once

// A hashed grid in levels, each four times as coarse as the one before. A box enters the finest level whose cells
// are as wide as it is, and there every cell that it touches: at most eight. It knows nothing of what the boxes hold.

#include "exec/list.h"
#include "exec/math.h"

namespace scree {

inline constexpr u32 kGridLevels = 16;
/// The level of a box that no cell can hold. Such boxes are listed, and meet every other.
inline constexpr u32 kUnbounded = kGridLevels;
inline constexpr float kFinestCell = 3.0F / 1024;  // Metres; level 5 is 3 m.

struct alignas(16) GridBox {
    Vec3 low;
    u32 item;
    Vec3 high;
    u32 level : 5;
    u32 active : 1;  ///< Two boxes form a pair only if one is active.
    u32 corner : 3;  ///< In a cell: the axes along which this is the box's second cell.
    u32 cellTag : 11;

    [[nodiscard]] SCREE_HD bool meets(const GridBox& o) const {
        return ((active | o.active) & static_cast<u32>(low.x <= o.high.x) & static_cast<u32>(o.low.x <= high.x) &
                static_cast<u32>(low.y <= o.high.y) & static_cast<u32>(o.low.y <= high.y) &
                static_cast<u32>(low.z <= o.high.z) & static_cast<u32>(o.low.z <= high.z)) != 0;
    }
};

SCREE_HD u32 levelFor(Vec3 low, Vec3 high) {
    const float width = largest(high - low) * 1.01F;  // Rounding must not spread a box over three cells.
    u32 level = 0;
    float cell = kFinestCell;
    while (level < kUnbounded && !(width <= cell)) {
        ++level;
        cell *= 4;
    }
    return level;
}

struct Cell {
    u32 x, y, z, level;

    [[nodiscard]] SCREE_HD u32 hash() const {
        return scramble(x * 0x9E3779B1U + y * 0x7FEB352DU + z * 0x846CA68BU + level);
    }
    /// Tells apart any two cells of boxes that overlap, whatever bucket they share.
    [[nodiscard]] SCREE_HD u32 tag() const { return level << 6U | (x & 3U) << 4U | (y & 3U) << 2U | (z & 3U); }
};

/// The cells of one level that a box touches, each named by a corner: one bit an axis.
class CellRange {
public:
    SCREE_HD CellRange(const GridBox& box, u32 level) {
        const float scale = 1 / (kFinestCell * static_cast<float>(1U << (2 * level)));
        first_ = {index(box.low.x * scale), index(box.low.y * scale), index(box.low.z * scale), level};
        spread_ = (index(box.high.x * scale) != first_.x ? 1U : 0U) |
                  (index(box.high.y * scale) != first_.y ? 2U : 0U) | (index(box.high.z * scale) != first_.z ? 4U : 0U);
    }

    [[nodiscard]] SCREE_HD u32 size() const { return 1U << countBits(spread_); }
    /// Starting from 0, visits every corner and returns to 0.
    [[nodiscard]] SCREE_HD u32 after(u32 corner) const { return (corner - spread_) & spread_; }
    [[nodiscard]] SCREE_HD Cell at(u32 corner) const {
        return {first_.x + (corner & 1U), first_.y + (corner >> 1U & 1U), first_.z + (corner >> 2U), first_.level};
    }

private:
    SCREE_HD static u32 index(float cells) {
        return static_cast<u32>(static_cast<int>(floorf(clamp(cells, -1e9F, 1e9F))));
    }

    Cell first_{};
    u32 spread_;
};

struct alignas(8) GridEntry {
    u32 bucket;
    u32 item : 29;
    u32 corner : 3;
};

struct alignas(8) Bucket {
    u32 begin, end;
};

struct Grid {
    Count items;
    GridBox* boxes;
    List<GridEntry> entries;
    GridEntry* sortScratch;
    GridEntry* sortedEntries;
    GridBox* cellBoxes;  ///< The boxes again, in the order of the sorted entries.
    Bucket* buckets;     ///< No more than there are items, so that each item can clear one.
    List<u32> unbounded;
    u32* occupiedLevels;

    [[nodiscard]] SCREE_HD u32 bucketBits() const { return bitWidth(items.get() / 2); }
    [[nodiscard]] SCREE_HD u32 bucketOf(const Cell& cell) const { return cell.hash() & ((1U << bucketBits()) - 1); }

    /// Calls `visit(cell, corner)` for the cells that a box touches in the occupied levels from `finest` up.
    template <class Visit>
    SCREE_HD void visitCells(const GridBox& box, u32 finest, const Visit& visit) const {
        for (u32 levels = entries.overflowed() ? 0 : *occupiedLevels & (~0U << finest); levels != 0;
             levels &= levels - 1) {
            const CellRange cells(box, lowestBit(levels));
            u32 corner = 0;
            do {
                visit(cells.at(corner), corner);
                corner = cells.after(corner);
            } while (corner != 0);
        }
    }

    /// Calls `visit(other)`, once or more, for each box of the same level or above that meets this one.
    template <class Visit>
    SCREE_HD void visitNear(const GridBox& box, const Visit& visit) const {
        const auto offer = [&](const GridBox& other) {
            if (box.meets(other)) {
                visit(other);
            }
        };
        visitCells(box, box.level, [&](const Cell& cell, u32 /*corner*/) {
            const Bucket bucket = buckets[bucketOf(cell)];
            for (u32 i = bucket.begin; i < bucket.end; ++i) {
                if (cellBoxes[i].cellTag == cell.tag()) {
                    offer(cellBoxes[i]);
                }
            }
        });
        for (u32 i = 0; i < unbounded.count().get(); ++i) {
            offer(boxes[unbounded[i]]);
        }
    }

    /// To be called once for every item.
    SCREE_HD void enter(u32 item, Vec3 low, Vec3 high, bool active) const {
        GridBox box{low, item, high, 0, 0, 0, 0};
        box.level = levelFor(low, high) & 31U;
        box.active = active ? 1 : 0;
        boxes[item] = box;
        buckets[item] = {0, 0};
        if (box.level == kUnbounded) {
            unbounded.append(item);
            return;
        }
        if ((sharedLoad(*occupiedLevels) >> box.level & 1U) == 0) {
            sharedOr(*occupiedLevels, 1U << box.level);
        }
        const CellRange cells(box, box.level);
        if (GridEntry* entry = entries.extend(cells.size())) {
            u32 corner = 0;
            do {
                *entry++ = {bucketOf(cells.at(corner)), item & 0x1FFFFFFFU, corner & 7U};
                corner = cells.after(corner);
            } while (corner != 0);
        }
    }
};

struct EntriesByBucket {
    static constexpr const char* kName = "sort entries";
    using Item = GridEntry;
    Grid grid;

    [[nodiscard]] SCREE_HD Item input(u32 i) const { return grid.entries[i]; }
    [[nodiscard]] SCREE_HD static u64 key(Item entry) { return entry.bucket; }
    [[nodiscard]] SCREE_HD u32 bits() const { return grid.bucketBits(); }
};

/// For each sorted entry: lays its box beside its cell mates', and marks where buckets begin and end.
struct FillCells {
    static constexpr const char* kName = "fill cells";
    Grid grid;

    SCREE_HD void operator()(u32 i) const {
        const GridEntry entry = grid.sortedEntries[i];
        const bool first = i == 0 || grid.sortedEntries[i - 1].bucket != entry.bucket;
        const bool last = i + 1 == grid.entries.count().get() || grid.sortedEntries[i + 1].bucket != entry.bucket;
        GridBox box = grid.boxes[entry.item];
        box.corner = entry.corner;
        box.cellTag = CellRange(box, box.level).at(entry.corner).tag() & 0x7FFU;
        grid.cellBoxes[i] = box;
        if (first) {
            grid.buckets[entry.bucket].begin = i;
        }
        if (last) {
            grid.buckets[entry.bucket].end = i + 1;
        }
    }
};

}  // namespace scree
