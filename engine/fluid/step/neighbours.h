#pragma once

// The stages that sort the particles into a hashed grid and list their neighbours, in their order. Cells come to lie in
// the order in which threads reach them, but within a cell the particles follow their tags, and a list goes through the
// cells by their coordinates. So every sum over neighbours has one order.

#include "fluid/step/step_arrays.h"

namespace scree::fluid {

/// A run of cells along X, whose particles lie together.
struct alignas(16) Chunk {
    static constexpr u32 kCells = 15;
    std::array<u32, kCells + 1> words;  ///< Each cell's count; or else its first row, and then the end of the last.
};

struct Cell {
    u32 x, y, z;

    SCREE_HD static Cell of(Vec3 offset) {
        const auto along = [](float coordinate) {
            constexpr float kMost = 0x1p29F;
            return static_cast<u32>(static_cast<i32>(floorf(clamp(coordinate * (1 / tuning::kReach), -kMost, kMost))) +
                                    (1 << 30));
        };
        return {along(offset.x), along(offset.y), along(offset.z)};
    }
};

struct ParticleGrid {
    /// Fewer could not keep the nine rows around a cell apart.
    static constexpr u32 kLeastBits = 8;

    Chunk *counts, *starts;
    u32 bits;  ///< There are two to this many chunks.

    /// The factors are those of the R2 sequence, which spreads neighbouring rows evenly.
    [[nodiscard]] SCREE_HD u32 chunkOf(Cell cell) const {
        return (((cell.y * 0xC13FA9A9U + cell.z * 0x91E10DA5U) >> (32 - bits)) + cell.x / Chunk::kCells) &
               ((1U << bits) - 1);
    }
    /// The rows of this cell and of those after it, which must be in its chunk.
    [[nodiscard]] SCREE_HD Range rowsOf(Cell cell, u32 cells = 1) const {
        const u32* first = starts[chunkOf(cell)].words.data() + cell.x % Chunk::kCells;
        return {first[0], first[cells]};
    }
};

struct SortStage : StepStage {
    ParticleGrid grid;
    ParticleArrays source;
    u32* arrivals;  ///< By source row: how many had been counted in its cell before it.
    u32* tags;      ///< By sorted row, in the order of those arrivals.
};

/// For each particle.
struct CountCells : SortStage {
    static constexpr const char* kName = "count particles";

    SCREE_HD void operator()(u32 row) const {
        const Cell cell = Cell::of(loadWide(source.places[row]).offset);
        arrivals[row] = fetchAdd(grid.counts[grid.chunkOf(cell)].words[cell.x % Chunk::kCells], 1U);
        if (row == 0) {
            control->running.sorted = 0;
        }
    }
};

/// For each chunk. It leaves the counts at zero for the next sort.
struct PlaceCells : SortStage {
    static constexpr const char* kName = "place cells";

    SCREE_HD void operator()(u32 index) const {
        Chunk chunk = loadWide(grid.counts[index]);
        u32 total = 0;
        SCREE_UNROLL
        for (u32& word : chunk.words) {
            const u32 count = word;
            word = total;
            total += count;
        }
        if (total > 0) {
            const auto first = static_cast<u32>(reserveItems(control->running.sorted, total));
            SCREE_UNROLL
            for (u32& word : chunk.words) {
                word += first;
            }
            storeWide(grid.counts[index], {});
        }
        storeWide(grid.starts[index], chunk);
    }
};

/// For each particle.
struct ScatterTags : SortStage {
    static constexpr const char* kName = "scatter tags";

    SCREE_HD void operator()(u32 row) const {
        const Place place = loadWide(source.places[row]);
        tags[grid.rowsOf(Cell::of(place.offset)).begin + arrivals[row]] = place.tag;
    }
};

/// For each particle.
struct SortParticles : SortStage {
    static constexpr const char* kName = "sort particles";
    bool beginsStep;

    SCREE_HD void operator()(u32 row) const {
        const Place place = loadWide(source.places[row]);
        const Range cell = grid.rowsOf(Cell::of(place.offset));
        u32 target = cell.begin;
        for (u32 other = cell.begin; other < cell.end; ++other) {
            target += tags[other] < place.tag ? 1 : 0;
        }
        source.copyRow(row, sorted, target);
        if (beginsStep) {
            storeWide(sorted.trails[target], {place.offset, 1});
        }
    }
};

/// For each particle.
struct ListNeighbours : SortStage {
    static constexpr const char* kName = "list neighbours";
    static constexpr u32 kMinBlocks = 8;

    SCREE_HD void operator()(u32 row) const {
        const Vec3 own = loadWide(sorted.places[row]).offset;
        const Cell home = Cell::of(own);
        const u32 inFirstChunk = min(Chunk::kCells - (home.x - 1) % Chunk::kCells, 3U);
        Writer list{neighbours.firstOf(row)};
        SCREE_ROLLED
        for (u32 line = 0; line < 9; ++line) {
            const Cell first{home.x - 1, home.y - 1 + line % 3, home.z - 1 + line / 3};
            const Range near = grid.rowsOf(first, inFirstChunk);
            const Range far =
                inFirstChunk < 3 ? grid.rowsOf({first.x + inFirstChunk, first.y, first.z}, 3 - inFirstChunk) : Range{};
            listAmong(near, far, row, own, list);
        }
        while (list.count % 4 != 0) {
            list.append(row);
        }
        neighbours.packCounts[row] = list.count / 4;
    }

private:
    /// It stores whole packs, since a store of each row would take as long as all the rest.
    struct Writer {
        NeighbourPack* next;
        NeighbourPack pack{};
        u32 count = 0;

        SCREE_HD void append(u32 row) {
            pack = {{pack.rows[1], pack.rows[2], pack.rows[3], row}};
            if (++count % 4 == 0) {
                storeWide(*next, pack);
                next += NeighbourLists::kLanes;
            }
        }
    };

    /// Few candidates are neighbours, so the lanes of a warp first test theirs together, and then store together.
    SCREE_HD void listAmong(Range near, Range far, u32 row, Vec3 own, Writer& list) const {
        const auto rowAt = [&](u32 i) { return i < near.end ? i : i - near.end + far.begin; };
        const u32 end = near.end + far.size();
        SCREE_ROLLED
        for (u32 begin = near.begin; begin < end; begin += 32) {
            const u32 size = min(end - begin, 32U);
            u32 found = 0;
            SCREE_ROLLED
            for (u32 batch = 0; batch < size; batch += 4) {
                SCREE_UNROLL
                for (u32 i = 0; i < 4; ++i) {
                    const Vec3 apart = loadWide(sorted.places[rowAt(min(begin + batch + i, end - 1))]).offset - own;
                    found |= (squared(apart) < square(tuning::kReach) ? 1U << i : 0) << batch;
                }
            }
            SCREE_ROLLED
            for (found &= ~0U >> (32 - size); found != 0; found &= found - 1) {
                if (const u32 other = rowAt(begin + lowestBit(found));
                    other != row && list.count < tuning::kMostNeighbours) {
                    list.append(other);
                }
            }
        }
    }
};

}  // namespace scree::fluid
