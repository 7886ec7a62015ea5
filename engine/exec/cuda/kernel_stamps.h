#pragma once

// A kernel notes only when it starts, and lasts until the next stamp in the order of launching. Where that stamp would
// be another branch's, a mark stands between the two.

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "exec/portable.h"
#include "scree/statistics.h"

namespace scree {

/// Follows the last kernel before a fork. Nothing stamps it: its time is that of the branch that starts first.
inline constexpr const char* kForkMark = "fork";
/// Follows the last kernel of a branch, and is stamped by a kernel that does nothing else.
inline constexpr const char* kBranchEndMark = "end of branch";
/// A mark comes only after a kernel.
inline constexpr u32 kMostStampsPerKernel = 2;

inline bool isMark(const KernelSpan& span) {
    return span.kernel == std::string_view(kForkMark) || span.kernel == std::string_view(kBranchEndMark);
}

/// The kernels without the marks, with the first at `begin`. Stamps are in nanoseconds. A kernel that nothing follows
/// gets a duration of zero.
inline std::vector<KernelSpan> timeKernels(std::vector<KernelSpan> spans, const u64* stamps, double begin) {
    std::optional<double> next;
    std::optional<double> earliestAhead;
    for (std::size_t i = spans.size(); i-- > 0;) {
        if (spans[i].kernel == std::string_view(kForkMark)) {
            next = earliestAhead;
            continue;
        }
        const double start = begin + static_cast<double>(static_cast<std::int64_t>(stamps[i] - stamps[0])) * 1e-6;
        spans[i].time = {start, std::max(start, next.value_or(start))};
        next = start;
        earliestAhead = std::min(start, earliestAhead.value_or(start));
    }
    std::erase_if(spans, isMark);
    return spans;
}

/// A kernel whose one argument is the address of its stamp.
void* stampingKernel();

}  // namespace scree
