#include <numeric>
#include <random>
#include <thread>

#include "exec/large_batches.h"
#include "tests/engine/exec/test_tasks.h"
#include "tests/support/open_world.h"

namespace scree::test {
namespace {

class Executors : public OnEachBackend {
protected:
    void SetUp() override {
        OnEachBackend::SetUp();
        backend = IsSkipped() ? nullptr : backendFor(GetParam());
    }

    /// A copy in the backend's memory, which lasts until the test ends.
    template <class T>
    T* upload(const std::vector<T>& items) {
        return reinterpret_cast<T*>(buffers.emplace_back(backend->memory(), std::as_bytes(std::span(items))).data());
    }
    template <class T>
    T read(const T* item) {
        return backend->memory().read(item, 1).front();
    }
    Count countOf(u32 size) { return {upload<u64>({size}), 2 * size}; }

    /// Launches the task as a step: on the GPU, as a graph or kernel by kernel.
    template <class Task>
    void runAsStep(const Task& task, bool asGraph) {
        backend->plan({[&](const Launcher& launch, u32, StepReport*) { launch(task); }, 0, kMaxBranches});
        backend->submit({0, {.graph = asGraph}});
        backend->await(0);
    }

    /// Sorts random items by each width of key, in parallel branches.
    void expectStableSorts(u32 size, const std::vector<u32>& widths, bool asGraph) {
        std::vector<u64> items(size);
        std::generate(items.begin(), items.end(), std::ref(random));
        SortsTask task;
        for (const u32 width : widths) {
            task.jobs.push_back({{upload(items), width}, countOf(size), upload(items), upload(items)});
        }
        runAsStep(task, asGraph);
        for (const SortJob<LowBits>& job : task.jobs) {
            std::vector<u64> expected = items;
            std::ranges::stable_sort(expected, {}, [&](u64 item) { return job.keys.key(item); });
            EXPECT_TRUE(backend->memory().read(job.output, size) == expected)
                << size << " items of " << job.keys.width << " bits";
        }
        buffers.clear();
    }

    std::unique_ptr<Backend> backend;
    std::deque<Buffer<std::byte>> buffers;
    std::mt19937_64 random{7};
};

SCREE_INSTANTIATE_FOR_BACKENDS(Executors);

TEST_P(Executors, SortAsStableSortDoes) {
    expectStableSorts(1, {1}, false);
    const std::size_t bytes = backend->memory().bytes();
    for (const u32 size : {0U, 1U, 33U, 512U, 513U, 768U, 769U, 1536U, 1537U, 7000U, 20000U, 250001U, 900001U}) {
        for (const u32 width : {0U, 1U, 8U, 9U, 17U, 44U}) {
            expectStableSorts(size, {width}, false);
        }
    }
    EXPECT_EQ(backend->memory().bytes(), bytes);
}

/// About one such list in seven gives a block of the GPU's sample sort more than it can hold.
TEST_P(Executors, SortShortListsWhateverSampleTheyDraw) {
    for (int list = 0; list < 40; ++list) {
        expectStableSorts(20000, {44}, false);
    }
}

TEST_P(Executors, KeepTheBranchesOfAForkApartAndJoinThem) {
    for (const bool asGraph : {true, false}) {
        expectStableSorts(20000, {44, 9, 17, 30}, asGraph);
    }
}

TEST_P(Executors, LoopAsOftenAsTheDeviceSays) {
    for (const bool asGraph : {true, false}) {
        for (const auto& [most, steps, end] : {std::tuple(1000U, 111U, 1U), {5U, 5U, 31U}, {0U, 0U, 27U}}) {
            const CollatzTask task{upload<u64>({27}), upload<u32>({99}), upload<u32>({most})};
            runAsStep(task, asGraph);
            EXPECT_EQ(read(task.index), steps);
            EXPECT_EQ(read(task.number), end);
        }
    }
}

TEST_P(Executors, GiveEachGroupABlockWithBarriers) {
    constexpr u32 kGroups = 3000;
    std::vector<u32> numbers(std::size_t{kGroups} * ScanGroups::kGroupSize);
    std::ranges::generate(numbers, [&] { return random() % 100; });
    const ScanGroups task{upload(numbers), upload(numbers), countOf(kGroups)};
    backend->runTask(task);
    for (auto first = numbers.begin(); first != numbers.end(); first += ScanGroups::kGroupSize) {
        std::partial_sum(first, first + ScanGroups::kGroupSize, first);
    }
    EXPECT_TRUE(backend->memory().read(task.numbers, numbers.size()) == numbers);
}

TEST_P(Executors, GiveALargeGroupAllThreadsAndASmallOneABlock) {
    constexpr u32 kLarge = 2;
    constexpr u32 kSmall = 700;
    std::vector<u32> numbers(kLarge * SortInTeams::kLargeSize + kSmall * SortInTeams::kSmallSize);
    std::ranges::generate(numbers, [&] { return static_cast<u32>(random()); });
    const SortInTeams task{upload(numbers), countOf(kLarge), countOf(kSmall)};
    backend->runTask(task);
    auto first = numbers.begin();
    for (u32 group = 0; group < kLarge + kSmall; ++group) {
        const auto last = first + (group < kLarge ? SortInTeams::kLargeSize : SortInTeams::kSmallSize);
        std::sort(std::exchange(first, last), last);
    }
    EXPECT_TRUE(backend->memory().read(task.numbers, numbers.size()) == numbers);
}

TEST_P(Executors, ReportATurnThatNeverComesAndDoNotHang) {
    std::vector<u32> turns(100);
    std::iota(turns.begin(), turns.end(), 0);
    for (const bool isWrong : {false, true}) {
        turns[40] += isWrong ? 1000 : 0;
        const TakeTurns task{countOf(100), upload(turns), upload<VersionedVec3>({{Vec3(0), 0}}), upload<u64>({0})};
        backend->runTask(task);
        EXPECT_EQ(read(task.stalls) > 0, isWrong);
        EXPECT_TRUE(isWrong || read(task.word).value.x == 100);
    }
}

TEST(Sort, MakesOnlyThePassesThatTheKeysNeed) {
    EXPECT_EQ(SortPlan(7).passes, 1);
    EXPECT_EQ(SortPlan(16).passes, 2);
    EXPECT_EQ(SortPlan(17).passes, 3);
    EXPECT_EQ(SortPlan(17).digitBits, 6);
}

TEST(LargeBatches, KeepToTheThreadsThatTheyAreAllowed) {
    constexpr u32 kCount = 1U << 20U;
    std::vector<std::thread::id> workers(kCount);
    splitBatch(kCount, 1, [&](u32 begin, u32 end) {
        std::fill(workers.begin() + begin, workers.begin() + end, std::this_thread::get_id());
    });
    EXPECT_EQ(std::ranges::count(workers, std::this_thread::get_id()), kCount);
}

TEST(AssertionDeathTest, StopsATestBuildAndNamesTheCondition) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_DEATH(lowestBit(0), "portable.h.*bits != 0");
}

}  // namespace
}  // namespace scree::test
