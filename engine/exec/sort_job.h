#pragma once

#include "exec/list.h"
#include "exec/math.h"

namespace scree {

/// A stable counting sort, one pass for each digit that the keys' range needs. The input must lie in neither of its
/// arrays. `Keys` supplies:
///   Item                the element type
///   input(i)            the i-th unsorted element
///   key(item), bits()   its key, and the width of the largest; both may read device state
template <class Keys>
struct SortJob {
    Keys keys;
    Count count;
    typename Keys::Item* scratch;
    typename Keys::Item* output;
};

inline constexpr u32 kMaxDigitBits = 8;
inline constexpr u32 kMaxDigits = 1U << kMaxDigitBits;

/// Splits a key into the fewest digits, of equal width.
struct SortPlan {
    u32 passes;
    u32 digitBits;

    SCREE_HD explicit SortPlan(u32 keyBits)
        : passes(max((keyBits + kMaxDigitBits - 1) / kMaxDigitBits, 1U)), digitBits((keyBits + passes - 1) / passes) {}

    [[nodiscard]] SCREE_HD u32 digit(u64 key, u32 pass) const {
        return static_cast<u32>(key >> (pass * digitBits)) & ((1U << digitBits) - 1);
    }
};

/// Where one pass reads and writes, arranged so that the last lands in the output.
template <class Keys>
struct SortPass {
    using Item = typename Keys::Item;
    const Item* source;  ///< Null in the first pass.
    Item* target;

    SCREE_HD SortPass(const SortJob<Keys>& job, const SortPlan& plan, u32 pass) {
        const bool intoOutput = (plan.passes - pass) % 2 == 1;
        target = intoOutput ? job.output : job.scratch;
        const Item* other = intoOutput ? job.scratch : job.output;
        source = pass == 0 ? nullptr : other;
    }

    [[nodiscard]] SCREE_HD Item read(const Keys& keys, u32 index) const {
        return source == nullptr ? keys.input(index) : source[index];
    }
};

}  // namespace scree
