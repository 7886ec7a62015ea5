#pragma once

// Lists every two boxes of the grid that overlap, each pair once.

#include "spatial/grid.h"

namespace scree {

/// Past this the search gives up, since a million bodies on one spot would keep it going for hours.
inline constexpr u64 kMaxCandidates = u64{1} << 27U;

struct alignas(8) Candidate {
    u32 first, second;
};

struct PairSearch {
    Grid grid;
    List<Candidate> candidates;
    /// It must start at zero. If a bucket is a crowd, it becomes the number of the grid's entries, and the pairs in
    /// that bucket are left to crowds.h.
    u64* crowdedEntries;

    /// A heap of equal boxes has up to 125 in a cell, and a bucket may hold a few cells.
    SCREE_HD static bool isCrowd(Bucket bucket) { return bucket.end - bucket.begin > 512; }

    /// Pairs `box`, as seen from one cell, with the cell boxes in the range. Of the cells that two boxes share, only
    /// the lowest has no axis along which it is the second cell of both; that one reports the pair.
    SCREE_HD void pairWith(const GridBox& box, u32 cellTag, u32 corner, Bucket range) const {
        pairWith(box, cellTag, corner, range, [](u32, u64 hits) { return hits; });
    }

    /// `sift(first, hits)` may clear bits of `hits`, which stand for the cell boxes from `first` on.
    template <class Sift>
    SCREE_HD void pairWith(const GridBox& box, u32 cellTag, u32 corner, Bucket range, const Sift& sift) const {
        constexpr u32 kBatch = 64;
        // One comparison tests the tag, the corner, and that one of the two is active.
        const u32 wanted = GridBox{.active = 1, .cellTag = cellTag & 0x7FFU}.flagBits();
        const u32 tested =
            GridBox{.active = box.active != 0 ? 0U : 1U, .corner = corner & 7U, .cellTag = 0x7FFU}.flagBits();
        // The lanes of one bucket begin at different boxes. Going backward from its end, they share each load.
        for (u32 end = range.end; end > range.begin; end -= min(end - range.begin, kBatch)) {
            const u32 size = min(end - range.begin, kBatch);
            u64 hits = 0;
            for (u32 j = 0; j < size; ++j) {
                const GridBox other = loadWide(grid.cellBoxes[end - 1 - j]);
                hits = 2 * hits + (box.overlaps(other, ((other.flagBits() ^ wanted) & tested) == 0) ? 1 : 0);
            }
            SCREE_ROLLED
            for (u64 left = box.layer != 0 ? hits : 0; left != 0; left &= left - 1) {
                const u32 bit = lowestBit(left);
                hits &= box.sharesLayer(grid.cellBoxes[end - size + bit].layer) ? ~u64{0} : ~(u64{1} << bit);
            }
            hits = sift(end - size, hits);
            if (hits == 0) {
                continue;
            }
            if (Candidate* next = candidates.extend(countBits(hits))) {
                for (; hits != 0; hits &= hits - 1) {
                    *next++ = {box.item, grid.cellBoxes[end - size + lowestBit(hits)].item};
                }
            }
        }
    }
};

/// For each cell box: the pairs with the later boxes of its cell.
struct PairWithinCells : PairSearch {
    static constexpr const char* kName = "pair within cells";
    static constexpr bool kRunsBesideOthers = true;

    SCREE_HD void operator()(u32 i) const {
        const GridBox box = grid.cellBoxes[i];
        const Bucket bucket = grid.buckets[grid.bucketOf(CellRange(box, box.level).at(box.corner))];
        if (!isCrowd(bucket)) {
            pairWith(box, box.cellTag, box.corner, {i + 1, bucket.end});
        } else if (i == bucket.begin) {
            fetchMax(*crowdedEntries, *grid.entries.size);
        }
    }
};

/// For each box: the pairs with larger boxes. The smaller box does the search, so that one thread never has
/// to list all that lies on a large slab.
struct PairAcrossLevels : PairSearch {
    static constexpr const char* kName = "pair across levels";

    static constexpr u32 kCorners = 8;
    bool isByCorner;  ///< Each box has an element for each corner of its cells.

    SCREE_HD void operator()(u32 element) const {
        const u32 place = isByCorner ? element / kCorners : element;
        if (place >= grid.items.get()) {
            return;
        }
        const GridBox box = grid.boxes[place];
        const auto pairInCell = [&](const Cell& cell, u32 corner) {
            const Bucket bucket = grid.buckets[grid.bucketOf(cell)];
            pairWith(box, cell.tag(), corner, isCrowd(bucket) ? Bucket{} : bucket);
        };
        grid.visitCells(box, box.level + 1, pairInCell, isByCorner ? element % kCorners : kNone);
        const u32 unboundedCount = isByCorner && element % kCorners != 0 ? 0 : grid.unbounded.count().get();
        for (u32 i = 0; i < unboundedCount; ++i) {
            const u32 other = grid.unbounded[i];
            if ((box.level != kUnbounded || place < other) && box.meets(grid.boxes[other])) {
                candidates.append({box.item, grid.boxes[other].item});
            }
        }
    }
};

/// `launchBoth(first, second)` calls two jobs that need nothing of each other.
template <class Executor, class LaunchBoth>
void findCandidates(Executor& run, const PairSearch& search, const LaunchBoth& launchBoth) {
    const auto pairWithin = [&] { run.forEach(search.grid.entries.count(), PairWithinCells{search}); };
    if (const u32 most = search.grid.items.capacity; run.hasThreadsToSpare(most)) {
        pairWithin();  // Both are then too short to repay a fork.
        run.forEach(most * PairAcrossLevels::kCorners, PairAcrossLevels{search, true});
    } else {
        launchBoth(pairWithin, [&] { run.forEach(search.grid.items, PairAcrossLevels{search, false}); });
    }
}

}  // namespace scree
