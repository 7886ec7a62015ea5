#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "exec/memory.h"
#include "exec/sort_job.h"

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

/// The cases in which an executor's sort differs from std::stable_sort.
template <class Executor>
std::string findSortFaults(Executor& executor, Memory& memory) {
    std::mt19937_64 random(7);
    std::string faults;
    for (const u32 size : {0U, 1U, 33U, 1536U, 1537U, 20000U, 250001U}) {
        for (const u32 width : {0U, 1U, 8U, 9U, 17U, 44U}) {
            std::vector<u64> items(size);
            std::generate(items.begin(), items.end(), std::ref(random));
            const Buffer<u64> input(memory, items);
            const Buffer<u64> scratch(memory, items);
            const Buffer<u64> output(memory, items);
            const Buffer<u64> count(memory, std::vector<u64>{size});
            const LowBits keys{input.data(), width};
            executor.sort(SortJob<LowBits>{keys, {count.data(), 2 * size}, scratch.data(), output.data()});

            std::vector<u64> sorted(size);
            output.download(sorted);
            std::stable_sort(items.begin(), items.end(), [&](u64 a, u64 b) { return keys.key(a) < keys.key(b); });
            faults += sorted == items ? "" : std::to_string(size) + " items of " + std::to_string(width) + " bits; ";
        }
    }
    return faults;
}

std::string findSortFaultsOnGpu();

}  // namespace scree::test
