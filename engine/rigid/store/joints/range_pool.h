#pragma once

#include <map>
#include <set>

#include "exec/portable.h"

namespace scree {

/// Hands out ranges of an array, each from the smallest gap that holds it.
class RangePool {
public:
    /// Puts a range into the pool. It joins the gaps beside it.
    void release(Range range) {
        if (range.size() == 0) {
            return;
        }
        if (const auto before = beginOfEnd_.find(range.begin); before != beginOfEnd_.end()) {
            range.begin = erase({before->second, before->first}).begin;
        }
        if (const auto after = beginOfEnd_.upper_bound(range.end);
            after != beginOfEnd_.end() && after->second == range.end) {
            range.end = erase({after->second, after->first}).end;
        }
        beginOfEnd_.emplace(range.end, range.begin);
        bySize_.emplace(range.size(), range.begin);
    }

    /// The size must not be above `largestGap()`.
    Range take(u32 size) {
        if (size == 0) {
            return {0, 0};
        }
        const auto [gapSize, begin] = *bySize_.lower_bound({size, 0});
        release({begin + size, erase({begin, begin + gapSize}).end});
        return {begin, begin + size};
    }

    [[nodiscard]] u32 largestGap() const { return bySize_.empty() ? 0 : bySize_.rbegin()->first; }

private:
    Range erase(Range gap) {
        beginOfEnd_.erase(gap.end);
        bySize_.erase({gap.size(), gap.begin});
        return gap;
    }

    std::map<u32, u32> beginOfEnd_;
    std::set<std::pair<u32, u32>> bySize_;
};

}  // namespace scree
