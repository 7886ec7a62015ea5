#pragma once

#include "exec/block.h"
#include "exec/control_flow.h"
#include "exec/sort_job.h"
#include "exec/versioned.h"

namespace scree::test {

/// Sorts by the low bits only, so that the high ones show whether it was stable.
struct LowBits {
    static constexpr const char* kName = "sort test";
    using Item = u64;
    const u64* items;
    u32 width;

    [[nodiscard]] SCREE_HD Item input(u32 i) const { return items[i]; }
    [[nodiscard]] SCREE_HD u64 key(Item item) const { return item & ((u64{1} << width) - 1); }
    [[nodiscard]] SCREE_HD u32 bits() const { return width; }
};

/// Runs its sorts as the branches of one fork.
struct SortsTask {
    std::vector<SortJob<LowBits>> jobs;

    template <class Executor>
    void operator()(Executor& run) const {
        run.fork(static_cast<u32>(jobs.size()), [&](u32 branch) { run.sort(jobs[branch]); });
    }
};

/// One step of Collatz's sequence, which ends the loop when it reaches 1.
struct CollatzStep {
    static constexpr const char* kName = "collatz";
    u64* number;
    const u32* index;
    u32* count;

    SCREE_HD void operator()() const {
        *number = *number % 2 == 0 ? *number / 2 : 3 * *number + 1;
        *count = *number == 1 ? *index + 1 : *count;
    }
};

struct CollatzTask {
    u64* number;
    u32 *index, *count;

    template <class Executor>
    void operator()(Executor& run) const {
        run.loop({index, count}, [&] { run.once(CollatzStep{number, index, count}); });
    }
};

/// Turns each group's numbers into running sums, in rounds that each need the last one's barrier.
struct ScanGroups {
    static constexpr const char* kName = "scan groups";
    static constexpr u32 kGroupSize = 300;
    u32 *numbers, *spare;
    Count groups;

    SCREE_HD void operator()(u32 group, Block block) const {
        u32* own = numbers + std::size_t{group} * kGroupSize;
        u32* sums = spare + std::size_t{group} * kGroupSize;
        for (u32 reach = 1; reach < kGroupSize; reach *= 2) {
            block.forEach(kGroupSize, [&](u32 i) { sums[i] = own[i] + (i >= reach ? own[i - reach] : 0); });
            block.forEach(kGroupSize, [&](u32 i) { own[i] = sums[i]; });
        }
    }

    template <class Executor>
    void operator()(Executor& run) const {
        run.forEachGroup(groups, *this);
    }
};

/// Sorts each group's numbers by odd-even transposition, until a whole round swaps none. The large groups come first.
struct SortInTeams {
    static constexpr const char* kName = "sort in teams";
    static constexpr u32 kLargeSize = 3000;
    static constexpr u32 kSmallSize = 150;
    u32* numbers;
    Count large, small;

    template <class Team>
    SCREE_HD void operator()(u32 group, Team& team) const {
        const u32 size = team.isWhole() ? kLargeSize : kSmallSize;
        u32* own = numbers + std::size_t{group} * size + (team.isWhole() ? 0 : large.get() * kLargeSize);
        const auto swapsFrom = [&](u32 first) {
            return team.any({0, (size - first) / 2}, [&](u32 pair) {
                const u32 low = own[first + 2 * pair];
                const u32 high = own[first + 2 * pair + 1];
                own[first + 2 * pair] = min(low, high);
                own[first + 2 * pair + 1] = max(low, high);
                return low > high;
            });
        };
        for (bool swaps = true; swaps;) {
            swaps = swapsFrom(0);
            swaps = swapsFrom(1) || swaps;
        }
    }

    template <class Executor>
    void operator()(Executor& run) const {
        run.forEachTeam(large, small, *this);
    }
};

/// A sweep in which each element has a colour of its own, and adds one to a word when its turn comes.
struct TakeTurns {
    static constexpr const char* kName = "take turns";
    Count count;
    const u32* turns;
    VersionedVec3* word;
    u64* stalls;

    [[nodiscard]] SCREE_HD static u32 phase(u32 i) { return i; }
    [[nodiscard]] SCREE_HD u32 begin(u32 i) const { return turns[i]; }
    SCREE_HD void finish(u32 turn, bool isDue) const {
        VersionedVec3 seen{};
        awaitTurn(*stalls, [&] {
            seen = loadVersioned(*word);
            return seen.version == turn || !isDue;
        });
        if (isDue) {
            storeVersioned(*word, seen.value + 1.0F, turn + 1);
        }
    }

    template <class Executor>
    void operator()(Executor& run) const {
        run.sweep(count, *this);
    }
};

}  // namespace scree::test
