#pragma once

// A cell can hold thousands of boxes that do not overlap, if they are long and thin, or that are all inactive. To test
// each against each would take the square of that. So the entries of such a crowd are sorted along a Hilbert curve, and
// a search skips runs of them by the boxes around those runs. Where thin things slant, their boxes all overlap, so
// items and runs have oriented boxes too. Boxes that have a layer are sorted by that first. The stages are in their
// order.

#include <array>

#include "exec/sort_job.h"
#include "spatial/grid_pairs.h"
#include "spatial/hilbert_curve.h"
#include "spatial/obb.h"

namespace scree {

struct CrowdRun {
    GridBox box;
    Obb obb;
    u32 firstLayer, lastLayer;

    SCREE_HD static CrowdRun of(GridBox box, const Obb& obb) {
        const u32 layer = box.layer;
        box.layer = 0;
        return {box, obb, layer, layer == 0 ? GridBox::kLastLayer : layer};
    }
    [[nodiscard]] SCREE_HD bool hasLayer(u32 layer) const {
        return layer == 0 || (firstLayer <= layer && layer <= lastLayer);
    }
};

struct CrowdStage : PairSearch {
    /// A run of the first height has two to kRunBits entries, and each later one that many runs of the height before.
    static constexpr u32 kRunBits = 4, kHeights = 4;
    static constexpr u32 kAxisBits = 10;

    Count entries;      ///< All of the grid's if it has a crowd, and otherwise none.
    u32* ranks;         ///< By place, along the curve.
    Obb* obbs;          ///< By place.
    GridEntry* sorted;  ///< By bucket, and then along the curve.
    std::array<CrowdRun*, kHeights> runs;

    [[nodiscard]] SCREE_HD const Obb& obbOfEntry(u32 i) const { return obbs[sorted[i].place]; }

    /// As PairSearch::pairWith.
    SCREE_HD void pairWithCrowd(const GridBox& box, const Obb& obb, u32 cellTag, u32 corner, Bucket range) const {
        const auto sift = [&](u32 from, u64 hits) {
            SCREE_ROLLED
            for (u64 left = obb.isBounded() ? hits : 0; left != 0; left &= left - 1) {
                hits &= obb.meets(obbOfEntry(from + lowestBit(left))) ? ~u64{0} : ~(u64{1} << lowestBit(left));
            }
            return hits;
        };
        SCREE_ROLLED
        for (u32 first = range.begin; first < range.end;) {
            u32 missed = 0;  // The height of the highest run from here that the box misses.
            SCREE_UNROLL
            for (u32 height = kHeights; height > 0; --height) {
                const CrowdRun& run = runs[height - 1][first >> height * kRunBits];
                if (missed == 0 && !(run.hasLayer(box.layer) && box.meets(run.box) && obb.meets(run.obb))) {
                    missed = height;
                }
            }
            const u32 skippedBits = max(missed, 1U) * kRunBits;
            const u32 next = ((first >> skippedBits) + 1) << skippedBits;
            if (missed == 0) {
                if (relaxedLoad(*candidates.size) > kMaxCandidates) {
                    return;
                }
                pairWith(box, cellTag, corner, {first, min(next, range.end)}, sift);
            }
            first = next;
        }
    }
};

/// For each box. The curve repeats every two cells, which is as far as the centres in one cell can be apart.
template <class ObbOfItem>
struct RankBoxes : CrowdStage {
    static constexpr const char* kName = "rank boxes";
    ObbOfItem obbOf;

    SCREE_HD void operator()(u32 place) const {
        constexpr u32 kSide = 1U << kAxisBits;
        if (const GridBox box = grid.boxes[place]; entries.get() > 0 && box.level != kUnbounded) {
            const Cell fine = Cell::around((box.low + box.high) * (kSide / 4.0F), box.level);
            const auto onCurve =
                static_cast<u32>(hilbertIndex(fine.x % kSide, fine.y % kSide, fine.z % kSide) % (1U << 3 * kAxisBits));
            // Layer 0 comes last, so that the many boxes of other layers search for its few, each in its own thread.
            ranks[place] = box.layer == 0 ? 1U << 31U | onCurve : u32{box.layer} << 19U | onCurve >> 11U;
            obbs[place] = obbOf(box.item).loosened();
        }
    }
};

struct EntriesAlongCurve {
    static constexpr const char* kName = "sort crowds";
    using Item = GridEntry;
    Grid grid;
    const u32* ranks;

    [[nodiscard]] SCREE_HD Item input(u32 i) const { return grid.entries[i]; }
    [[nodiscard]] SCREE_HD u64 key(Item entry) const { return u64{entry.bucket} << 32U | ranks[entry.place]; }
    [[nodiscard]] SCREE_HD u32 bits() const { return grid.bucketBits() + 32; }
};

/// For each sorted entry: fills the cells again, in that order.
struct RefillCells : CrowdStage {
    static constexpr const char* kName = "refill cells";

    SCREE_HD void operator()(u32 i) const {
        const GridEntry entry = sorted[i];
        storeWide(grid.cellBoxes[i], grid.cellBoxOf(entry));
        if (i == 0 || sorted[i - 1].bucket != entry.bucket) {
            grid.buckets[entry.bucket].begin = i;
        }
        if (i + 1 == entries.get() || sorted[i + 1].bucket != entry.bucket) {
            grid.buckets[entry.bucket].end = i + 1;
        }
    }
};

/// For each run of one height that there is capacity for.
struct BoxRuns : CrowdStage {
    static constexpr const char* kName = "box runs";
    u32 bitsOfPart;         ///< Each of its parts has two to this many entries.
    const CrowdRun* parts;  ///< Null where they are the entries themselves.
    CrowdRun* boxed;

    SCREE_HD void operator()(u32 run) const {
        const u32 partCount = (entries.get() + (1U << bitsOfPart) - 1) >> bitsOfPart;
        const u32 first = run << kRunBits;
        if (first >= partCount) {
            return;
        }
        const auto partAt = [&](u32 i) {
            return parts == nullptr ? CrowdRun::of(grid.cellBoxes[i], obbOfEntry(i)) : parts[i];
        };
        CrowdRun all = partAt(first);
        SCREE_ROLLED
        for (u32 i = first + 1; i < min(first + (1U << kRunBits), partCount); ++i) {
            const CrowdRun part = partAt(i);
            all.box.low = min(all.box.low, part.box.low);
            all.box.high = max(all.box.high, part.box.high);
            all.box.active |= part.box.active;
            all.obb = all.obb.around(part.obb);
            all.firstLayer = min(all.firstLayer, part.firstLayer);
            all.lastLayer = max(all.lastLayer, part.lastLayer);
        }
        boxed[run] = {all.box, all.obb.loosened(), all.firstLayer, all.lastLayer};
    }
};

/// For each sorted entry: as PairWithinCells.
struct PairWithinCrowds : CrowdStage {
    static constexpr const char* kName = "pair within crowds";

    SCREE_HD void operator()(u32 i) const {
        if (const Bucket bucket = grid.buckets[sorted[i].bucket]; isCrowd(bucket)) {
            const GridBox box = grid.cellBoxes[i];
            pairWithCrowd(box, obbOfEntry(i), box.cellTag, box.corner, {i + 1, bucket.end});
        }
    }
};

/// For each box: as PairAcrossLevels.
struct PairWithCoarserCrowds : CrowdStage {
    static constexpr const char* kName = "pair with coarser crowds";

    SCREE_HD void operator()(u32 place) const {
        if (entries.get() == 0) {
            return;
        }
        const GridBox box = grid.boxes[place];
        grid.visitCells(box, box.level + 1, [&](const Cell& cell, u32 corner) {
            if (const Bucket bucket = grid.buckets[grid.bucketOf(cell)]; isCrowd(bucket)) {
                pairWithCrowd(box, obbs[place], cell.tag(), corner, bucket);
            }
        });
    }
};

/// Lists the pairs that `findCandidates` has left. `capacity` is the most entries that it is to be ready for. With none
/// it has no stages, so that a world without crowds pays nothing. It leaves out two items whose `obbOf(item)` are
/// apart.
template <class Executor, class ObbOfItem>
void findCandidatesInCrowds(Executor& run, ScratchArena& scratch, const PairSearch& search, u32 capacity,
                            const ObbOfItem& obbOf) {
    if (capacity == 0) {
        return;
    }
    const ScratchArena::Scope scope(scratch);
    const Grid& grid = search.grid;
    CrowdStage stage{search,
                     {search.crowdedEntries, capacity},
                     scratch.take<u32>(grid.items.capacity),
                     scratch.take<Obb>(grid.items.capacity),
                     scratch.take<GridEntry>(capacity)};
    run.forEach(grid.items, RankBoxes<ObbOfItem>{stage, obbOf});
    run.sort(SortJob<EntriesAlongCurve>{
        {grid, stage.ranks}, stage.entries, scratch.take<GridEntry>(capacity), stage.sorted});
    run.forEach(stage.entries, RefillCells{stage});
    const CrowdRun* parts = nullptr;
    u32 bitsOfPart = 0;
    for (CrowdRun*& runs : stage.runs) {
        const u32 count = (capacity >> (bitsOfPart + CrowdStage::kRunBits)) + 1;
        runs = scratch.take<CrowdRun>(count);
        run.forEach(count, BoxRuns{stage, bitsOfPart, std::exchange(parts, runs), runs});
        bitsOfPart += CrowdStage::kRunBits;
    }
    run.forEach(stage.entries, PairWithinCrowds{stage});
    run.forEach(grid.items, PairWithCoarserCrowds{stage});
}

}  // namespace scree
