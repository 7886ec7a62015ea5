#pragma once

// Lists every two boxes of the grid that overlap, each pair once.

#include "spatial/grid.h"

namespace scree {

/// Past this the search gives up, since a million bodies on one spot would keep it going for hours.
inline constexpr u64 kMaxCandidates = u64{1} << 27U;

struct alignas(8) Candidate {
    u32 first, second;
};

/// Pairs `box`, as seen from one cell, with the cell boxes in [begin, end). Of the cells that two boxes share, only
/// the lowest has no axis along which it is the second cell of both; that one reports the pair.
SCREE_HD void pairWithCell(const Grid& grid, const GridBox& box, u32 cellTag, u32 corner, Bucket range,
                           const List<Candidate>& candidates) {
    constexpr u32 kBatch = 64;
    for (u32 first = range.begin; first < range.end; first += kBatch) {
        if (range.end - first > 8 * kBatch && relaxedLoad(*candidates.size) > kMaxCandidates) {
            return;
        }
        const u32 size = min(range.end - first, kBatch);
        u64 hits = 0;
        for (u32 j = 0; j < size; ++j) {
            const GridBox other = grid.cellBoxes[first + j];
            const bool reportsHere = ((other.cellTag ^ cellTag) | (other.corner & corner)) == 0;
            hits |= (static_cast<u64>(reportsHere) & static_cast<u64>(box.meets(other))) << j;
        }
        if (hits == 0) {
            continue;
        }
        if (Candidate* next = candidates.extend(countBits(hits))) {
            for (; hits != 0; hits &= hits - 1) {
                *next++ = {box.item, grid.cellBoxes[first + lowestBit(hits)].item};
            }
        }
    }
}

/// For each sorted entry: the pairs with the later entries of its cell.
struct PairWithinCells {
    static constexpr const char* kName = "pair within cells";
    Grid grid;
    List<Candidate> candidates;

    SCREE_HD void operator()(u32 i) const {
        const GridBox box = grid.cellBoxes[i];
        const u32 end = grid.buckets[grid.sortedEntries[i].bucket].end;
        pairWithCell(grid, box, box.cellTag, box.corner, {i + 1, end}, candidates);
    }
};

/// For each box: the pairs with larger boxes. The smaller box does the search, so that one thread never has
/// to list all that lies on a large slab.
struct PairAcrossLevels {
    static constexpr const char* kName = "pair across levels";
    Grid grid;
    List<Candidate> candidates;

    SCREE_HD void operator()(u32 place) const {
        const GridBox box = grid.boxes[place];
        grid.visitCells(box, box.level + 1, [&](const Cell& cell, u32 corner) {
            pairWithCell(grid, box, cell.tag(), corner, grid.buckets[grid.bucketOf(cell)], candidates);
        });
        const u32 unboundedCount = grid.unbounded.count().get();
        for (u32 i = 0; i < unboundedCount; ++i) {
            const u32 other = grid.unbounded[i];
            if ((box.level != kUnbounded || place < other) && box.meets(grid.boxes[other])) {
                candidates.append({box.item, grid.boxes[other].item});
            }
        }
    }
};

template <class Executor>
void findCandidates(Executor& run, const Grid& grid, const List<Candidate>& candidates) {
    run.forEach(grid.entries.count(), PairWithinCells{grid, candidates});
    run.forEach(grid.items, PairAcrossLevels{grid, candidates});
}

}  // namespace scree
