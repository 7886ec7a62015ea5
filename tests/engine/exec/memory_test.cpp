#include <gtest/gtest.h>

#include "exec/columns.h"
#include "exec/cpu/cpu_executor.h"
#include "exec/cpu/host_memory.h"
#include "exec/scratch_arena.h"

namespace scree::test {
namespace {

TEST(ScratchArena, GivesAnEndedScopesBytesToTheNext) {
    HostMemory memory;
    ScratchArena arena(memory);
    std::array<u32*, 3> taken{};
    const auto work = [&] {
        const ScratchArena::Scope outer(arena);
        taken[0] = arena.take<u32>(64);
        for (const u32 i : {1, 2}) {
            const ScratchArena::Scope inner(arena);
            taken.at(i) = arena.take<u32>(std::size_t{640} * i);
        }
    };
    arena.resize(arena.measure(work));
    work();
    EXPECT_EQ(arena.capacity(), (64 + 1280) * sizeof(u32));
    EXPECT_EQ(taken[1], taken[0] + 64);
    EXPECT_EQ(taken[2], taken[1]);
    EXPECT_EQ(memory.peakBytes(), arena.capacity());
}

TEST(ScratchArena, KeepsTheBranchesOfAForkApart) {
    HostMemory memory;
    CpuExecutor executor(1);
    ScratchArena arena(memory);
    std::array<u32*, 2> taken{};
    const auto work = [&] {
        const ScratchArena::Scope outer(arena);
        arena.fork(executor, 2, [&](u32 branch) {
            const ScratchArena::Scope inner(arena);
            taken.at(branch) = arena.take<u32>(128);
        });
    };
    arena.resize(arena.measure(work));
    work();
    EXPECT_EQ(taken[1], taken[0] + 128);
    EXPECT_EQ(arena.capacity(), 256 * sizeof(u32));
}

TEST(ScratchArena, AllocatesWhatDoesNotFitUntilItsScopeEnds) {
    HostMemory memory;
    ScratchArena arena(memory);
    {
        const ScratchArena::Scope scope(arena);
        EXPECT_EQ(arena.upload<u32>(std::vector<u32>{4, 5, 6})[2], 6);
        EXPECT_EQ(memory.bytes(), 12);
    }
    EXPECT_EQ(memory.bytes(), 0);
}

struct SampleArrays : ColumnSet {
    u32* stepped = column<u32>(kStepped | kSaved, 7);
    u64* constant = column<u64>();
    float* optional = column<float>(kOptional);
};

class ColumnTables : public testing::Test {
protected:
    ColumnTables() {
        table.grow({3});
        const HostRows rows(layoutOf<SampleArrays>(), 2, ColumnChoice::Required);
        rows.view<SampleArrays>().constant[1] = 11;
        rows.view<SampleArrays>().stepped[1] = 8;
        const std::array<RowMove, 2> moves{{{0, 0}, {1, 2}}};
        executor.forEach(2U, table.insertRows(rows, rows.block().data(), moves.data()));
    }

    HostMemory memory;
    CpuExecutor executor{1};
    Columns<SampleArrays> table{memory};
};

TEST_F(ColumnTables, HaveASecondCopyOnlyOfWhatIsStepped) {
    EXPECT_NE(table.view(0).stepped, table.view(1).stepped);
    EXPECT_EQ(table.view(0).constant, table.view(1).constant);
    EXPECT_EQ(table.view(0).optional, nullptr);
    EXPECT_EQ(memory.bytes(), 3 * (2 * 4 + 8));
}

TEST_F(ColumnTables, KeepRowsInBothCopiesThroughGrowthAndMoves) {
    table.grow({100, true});
    const RowMove move{2, 1};
    executor.forEach(1U, table.moveRows(&move));
    for (const u32 copy : {0, 1}) {
        EXPECT_EQ(table.view(copy).stepped[0], 7);
        EXPECT_EQ(table.view(copy).stepped[1], 8);
        EXPECT_EQ(table.view(copy).constant[1], 11);
        EXPECT_NE(table.view(copy).optional, nullptr);
    }
}

TEST(ColumnTable, AGrowthThatFailsAtAnyColumnCanBeUndone) {
    for (std::size_t limit = 16'000; limit < 40'000; limit += 500) {
        HostMemory memory;
        memory.limitTo(limit);
        Columns<SampleArrays> table(memory);
        table.grow({1000});
        table.view(1).stepped[999] = 5;
        EXPECT_THROW(table.grow({2000, true}), OutOfMemory) << limit;
        table.shrink({1000});
        EXPECT_EQ(memory.bytes(), 16'000);
        EXPECT_EQ(table.view(1).stepped[999], 5);
    }
}

TEST_F(ColumnTables, SaveAndCarryOverOneCopy) {
    table.grow({40000});
    table.view(1).stepped[0] = 1;
    table.view(1).stepped[39999] = 2;
    const HostRows saved = table.readSaved(1, 1);
    EXPECT_EQ(saved.view<SampleArrays>().stepped[0], 1);
    EXPECT_EQ(saved.view<SampleArrays>().constant, nullptr);

    CopyColumns carryOver;
    table.addCarryOver(1, carryOver);
    executor.forEachGroup(carryOver.chunks(), carryOver);
    EXPECT_EQ(table.view(0).stepped[0], 1);
    EXPECT_EQ(table.view(0).stepped[39999], 2);
}

}  // namespace
}  // namespace scree::test
