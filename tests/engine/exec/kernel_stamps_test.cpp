#include "exec/cuda/kernel_stamps.h"

#include <gtest/gtest.h>

#include <array>

namespace scree::test {
namespace {

TEST(KernelStamps, EndAKernelByItsOwnBranch) {
    const auto span = [](const char* name, u32 branch) { return KernelSpan{"", name, {}, branch}; };
    const std::vector<KernelSpan> launched{
        span("before", 0), span(kForkMark, 0),      span("a", 0),     span("b", 0),      span(kBranchEndMark, 0),
        span("c", 1),      span(kBranchEndMark, 1), span("after", 0), span(kForkMark, 0)};
    // The second branch starts first and ends last. The forks' stamps are never written.
    std::array<u64, 9> stamps{50, 0, 53, 54, 56, 52, 59, 60, 0};
    for (u64& stamp : stamps) {
        stamp *= 1'000'000;
    }
    const std::vector<KernelSpan> kernels = timeKernels(launched, stamps.data(), 100);
    const std::array<TimeSpan, 5> expected{{{100, 102}, {103, 104}, {104, 106}, {102, 109}, {110, 110}}};
    ASSERT_EQ(kernels.size(), expected.size());
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        EXPECT_DOUBLE_EQ(kernels[i].time.begin, expected.at(i).begin) << kernels[i].kernel;
        EXPECT_DOUBLE_EQ(kernels[i].time.end, expected.at(i).end) << kernels[i].kernel;
    }
}

}  // namespace
}  // namespace scree::test
