#pragma once

// A hashed grid in levels, each four times as coarse as the one before. A box goes into the finest level whose
// cells are as wide as it is, and there into each of the up to eight cells that it touches. It knows nothing of what
// the boxes hold.

#include "exec/list.h"
#include "exec/math.h"
#include "exec/scratch_arena.h"
#include "exec/wide_access.h"

namespace scree {

inline constexpr u32 kGridLevels = 16;
/// The level of a box that no cell can hold. Such boxes go in a list, and are tested against every other.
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
    u32 layer : 12 = 0;  ///< Boxes in different layers make no pair. Layer 0 meets every layer.

    static constexpr u32 kLastLayer = 0xFFF;

    /// The word that holds the bit fields.
    [[nodiscard]] SCREE_HD u32 flagBits() const {
        std::array<u32, 8> words{};
        std::memcpy(&words, this, sizeof words);
        return words[7];
    }

    /// It has no branch, so that a loop can test several boxes at once.
    [[nodiscard]] SCREE_HD bool overlaps(const GridBox& o, bool isWanted) const {
        isWanted &= low.x <= o.high.x;
        isWanted &= low.y <= o.high.y;
        isWanted &= low.z <= o.high.z;
        isWanted &= o.low.x <= high.x;
        isWanted &= o.low.y <= high.y;
        isWanted &= o.low.z <= high.z;
        return isWanted;
    }
    [[nodiscard]] SCREE_HD bool sharesLayer(u32 other) const { return layer == 0 || other == 0 || layer == other; }
    [[nodiscard]] SCREE_HD bool meets(const GridBox& o, bool isWanted = true) const {
        return overlaps(o, isWanted && (active | o.active) != 0 && sharesLayer(o.layer));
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

    SCREE_HD static Cell around(Vec3 point, u32 level) {
        const float scale = 1 / (kFinestCell * static_cast<float>(1U << (2 * level)));
        const auto index = [&](float metres) {
            return static_cast<u32>(static_cast<int>(floorf(clamp(metres * scale, -1e9F, 1e9F))));
        };
        return {index(point.x), index(point.y), index(point.z), level};
    }

    [[nodiscard]] SCREE_HD u32 hash() const {
        return scramble(x * 0x9E3779B1U + y * 0x7FEB352DU + z * 0x846CA68BU + level);
    }
    /// A few bits that differ between any two cells that share a bucket and could hold overlapping boxes.
    [[nodiscard]] SCREE_HD u32 tag() const { return level << 6U | (x & 3U) << 4U | (y & 3U) << 2U | (z & 3U); }
};

/// The cells of one level that a box touches, each named by a corner, which has one bit for each axis.
class CellRange {
public:
    SCREE_HD CellRange(const GridBox& box, u32 level) {
        first_ = Cell::around(box.low, level);
        const Cell last = Cell::around(box.high, level);
        spread_ = (last.x != first_.x ? 1U : 0U) | (last.y != first_.y ? 2U : 0U) | (last.z != first_.z ? 4U : 0U);
    }

    [[nodiscard]] SCREE_HD u32 size() const { return 1U << countBits(spread_); }
    [[nodiscard]] SCREE_HD bool has(u32 corner) const { return (corner & ~spread_) == 0; }
    /// The next corner. Starting from 0, it goes through them all and comes back to 0.
    [[nodiscard]] SCREE_HD u32 after(u32 corner) const { return (corner - spread_) & spread_; }
    [[nodiscard]] SCREE_HD Cell at(u32 corner) const {
        return {first_.x + (corner & 1U), first_.y + (corner >> 1U & 1U), first_.z + (corner >> 2U), first_.level};
    }

private:
    Cell first_{};
    u32 spread_;
};

struct alignas(8) GridEntry {
    u32 bucket;
    u32 place : 29;
    u32 corner : 3;
};

struct alignas(8) Bucket {
    u32 begin, end;
};

struct Grid {
    Count items;
    GridBox* boxes;  ///< By place.
    List<GridEntry> entries;
    GridBox* cellBoxes;  ///< The boxes again, one for each entry, with those of a bucket together.
    Bucket* buckets;     ///< No more than there are items, so that each item can clear one.
    List<u32> unbounded;
    u64* occupiedLevels;  ///< A bit for each level that holds a box.

    /// Takes the arrays that `visitNear` needs. The three counters must be zero when the grid is filled.
    static Grid take(ScratchArena& scratch, Count items, List<GridEntry> entryCount, u64* unboundedCount, u64* levels) {
        return {.items = items,
                .boxes = scratch.take<GridBox>(items.capacity),
                .entries = entryCount,
                .cellBoxes = scratch.take<GridBox>(entryCount.capacity),
                .buckets = scratch.take<Bucket>(items.capacity),
                .unbounded = {scratch.take<u32>(items.capacity), unboundedCount, items.capacity},
                .occupiedLevels = levels};
    }

    /// Takes the one that is needed only to fill it and to find its pairs.
    void takeEntries(ScratchArena& scratch) { entries.items = scratch.take<GridEntry>(entries.capacity); }

    [[nodiscard]] SCREE_HD GridBox cellBoxOf(GridEntry entry) const {
        GridBox box = loadWide(boxes[entry.place]);
        box.corner = entry.corner;
        box.cellTag = CellRange(box, box.level).at(entry.corner).tag() & 0x7FFU;
        return box;
    }

    [[nodiscard]] SCREE_HD u32 bucketBits() const { return bitWidth(items.get() / 2); }
    [[nodiscard]] SCREE_HD u32 bucketOf(const Cell& cell) const { return cell.hash() & ((1U << bucketBits()) - 1); }

    /// Calls `visit(cell, corner)` for the cells that a box touches in the occupied levels from `finest` up: for all,
    /// or for those at `onlyCorner`.
    template <class Visit>
    SCREE_HD void visitCells(const GridBox& box, u32 finest, const Visit& visit, u32 onlyCorner = kNone) const {
        for (u32 levels = entries.overflowed() ? 0 : static_cast<u32>(*occupiedLevels) & (~0U << finest); levels != 0;
             levels &= levels - 1) {
            const CellRange cells(box, lowestBit(levels));
            for (u32 corner = onlyCorner == kNone ? 0 : onlyCorner; cells.has(corner);) {
                visit(cells.at(corner), corner);
                corner = onlyCorner == kNone && cells.after(corner) != 0 ? cells.after(corner) : kNone;
            }
        }
    }

    /// Calls `visit(other)`, once or more, for each box that meets this one, from the level `finest` up. The box may
    /// span up to five cells of that level along each axis.
    template <class Visit>
    SCREE_HD void visitNear(const GridBox& box, u32 finest, const Visit& visit) const {
        u32 levels =
            (entries.overflowed() ? 0 : static_cast<u32>(*occupiedLevels) & (~0U << finest)) | 1U << kUnbounded;
        SCREE_ROLLED
        for (; levels != 0; levels &= levels - 1) {
            const u32 level = lowestBit(levels);
            const bool isUnbounded = level == kUnbounded;
            const Cell first = isUnbounded ? Cell{} : Cell::around(box.low, level);
            const Cell last = isUnbounded ? Cell{} : Cell::around(box.high, level);
            const u32 across = min(last.x - first.x, 4U) + 1;
            const u32 up = min(last.y - first.y, 4U) + 1;
            SCREE_ROLLED
            for (u32 i = 0; i < across * up * (min(last.z - first.z, 4U) + 1); ++i) {
                visitInCell(box, {first.x + i % across, first.y + i / across % up, first.z + i / (across * up), level},
                            visit);
            }
        }
    }

    /// The same for one cell. The unbounded boxes count as one.
    template <class Visit>
    SCREE_HD void visitInCell(const GridBox& box, const Cell& cell, const Visit& visit) const {
        constexpr u32 kBoxesInFlight = 4;
        const bool isUnbounded = cell.level == kUnbounded;
        const Bucket bucket = isUnbounded ? Bucket{0, unbounded.count().get()} : buckets[bucketOf(cell)];
        const auto boxAt = [&](u32 j) { return loadWide(isUnbounded ? boxes[unbounded[j]] : cellBoxes[j]); };
        SCREE_ROLLED
        for (u32 j = bucket.begin; j < bucket.end; j += kBoxesInFlight) {
            u32 hits = 0;
            SCREE_UNROLL
            for (u32 k = 0; k < kBoxesInFlight; ++k) {
                const GridBox other = boxAt(min(j + k, bucket.end - 1));
                const bool isInCell = j + k < bucket.end && (isUnbounded || other.cellTag == cell.tag());
                hits |= box.meets(other, isInCell) ? 1U << k : 0;
            }
            SCREE_ROLLED
            for (; hits != 0; hits &= hits - 1) {
                visit(boxAt(j + lowestBit(hits)));
            }
        }
    }

    /// This or `leaveEmpty` must be called once for each place below `items`, before `sortIntoCells`. Pairs name the
    /// box by `item`.
    SCREE_HD void insert(u32 place, u32 item, Vec3 low, Vec3 high, bool active, u32 layer = 0) const {
        SCREE_ASSERT(place < items.get());
        GridBox box{low, item, high, 0, 0, 0, 0};
        box.level = levelFor(low, high) & 31U;
        box.active = active ? 1 : 0;
        box.layer = layer & GridBox::kLastLayer;
        storeWide(boxes[place], box);
        buckets[place] = {0, 0};
        if (box.level == kUnbounded) {
            unbounded.append(place);
            return;
        }
        if ((relaxedLoad(*occupiedLevels) >> box.level & 1U) == 0) {
            fetchOr(*occupiedLevels, u64{1} << box.level);
        }
        const CellRange cells(box, box.level);
        if (GridEntry* entry = entries.extend(cells.size())) {
            u32 corner = 0;
            do {
                *entry++ = {bucketOf(cells.at(corner)), place & 0x1FFFFFFFU, corner & 7U};
                corner = cells.after(corner);
            } while (corner != 0);
        }
    }

    SCREE_HD void leaveEmpty(u32 place, u32 item) const {
        boxes[place] = {Vec3(4 * kFar), item, Vec3(-4 * kFar), kUnbounded, 0, 0, 0};
        buckets[place] = {0, 0};
    }
};

// The entries of a cell need no order, so they take their places by atomics, which is quicker than a sort.

/// For each entry. Until ReserveBuckets, a bucket's `end` is its size.
struct CountEntries {
    static constexpr const char* kName = "count entries";
    Grid grid;
    u64* reserved;

    SCREE_HD void operator()(u32 i) const {
        fetchAdd(grid.buckets[grid.entries[i].bucket].end, 1U);
        if (i == 0) {
            *reserved = 0;
        }
    }
};

/// For each bucket. Until FillCells, its `end` is its beginning.
struct ReserveBuckets : CountEntries {
    static constexpr const char* kName = "reserve buckets";

    SCREE_HD void operator()(u32 i) const {
        if (const u32 size = grid.buckets[i].end; size > 0) {
            const auto begin = static_cast<u32>(reserveItems(*reserved, size));
            grid.buckets[i] = {begin, begin};
        }
    }
};

/// For each entry: copies its box next to the others of its cell.
struct FillCells {
    static constexpr const char* kName = "fill cells";
    Grid grid;

    SCREE_HD void operator()(u32 i) const {
        const GridEntry entry = grid.entries[i];
        const GridBox box = grid.cellBoxOf(entry);
        storeWide(grid.cellBoxes[fetchAdd(grid.buckets[entry.bucket].end, 1U)], box);
    }
};

template <class Executor>
void sortIntoCells(Executor& run, ScratchArena& scratch, const Grid& grid) {
    const ScratchArena::Scope scope(scratch);
    const CountEntries stage{grid, scratch.take<u64>(1)};
    run.forEach(grid.entries.count(), stage);
    run.forEach(grid.items, ReserveBuckets{stage});
    run.forEach(grid.entries.count(), FillCells{grid});
}

}  // namespace scree
