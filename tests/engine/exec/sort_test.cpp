#include "exec/cpu/cpu_executor.h"
#include "exec/cpu/host_memory.h"
#include "tests/engine/exec/sort_check.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

TEST(Sort, MatchesStableSortOnTheCpu) {
    HostMemory memory;
    CpuExecutor executor(0);
    EXPECT_EQ(findSortFaults(executor, memory), "");
    EXPECT_EQ(memory.bytes(), 0);
}

TEST(Sort, MatchesStableSortOnTheGpu) {
    SCREE_SKIP_WITHOUT_GPU();
#if SCREE_HAS_CUDA
    EXPECT_EQ(findSortFaultsOnGpu(), "");
#endif
}

TEST(Sort, MakesOnlyThePassesThatTheKeysNeed) {
    EXPECT_EQ(SortPlan(7).passes, 1);
    EXPECT_EQ(SortPlan(16).passes, 2);
    EXPECT_EQ(SortPlan(17).passes, 3);
    EXPECT_EQ(SortPlan(17).digitBits, 6);
}

}  // namespace
}  // namespace scree::test
