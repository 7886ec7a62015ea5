#pragma once

// Pairs of parts are sorted by their class before they are searched. The lanes of a warp then take the same branches,
// and those that read one hull's corners share each load. A class decides nothing but which pairs share a warp.

#include "collision/cooked_shape.h"
#include "exec/sort_job.h"

namespace scree {

/// Above that of any pair.
inline constexpr u32 kLastWorkClass = kMaxDigits - 1;

/// One digit of a sort, half for each part. Hulls are told apart by a hash of their width.
SCREE_HD u32 workClassOf(const Part& a, const Part& b) {
    constexpr u32 kPerPart = 1U << kMaxDigitBits / 2;
    constexpr u32 kKinds = static_cast<u32>(PartKind::Triangle) + 1;
    const auto classOf = [](const Part& part) {
        const u32 hull = kKinds + scramble(__builtin_bit_cast(u32, part.core.x)) % (kPerPart - kKinds);
        return part.kind == PartKind::Hull ? hull : static_cast<u32>(part.kind);
    };
    return min(classOf(a) * kPerPart + classOf(b), kLastWorkClass - 1);
}

/// For items that have a `workClass`. It takes one pass, and so no scratch.
template <class Work>
struct ByWorkClass {
    static constexpr const char* kName = "sort by class";
    using Item = Work;

    const Work* unsorted;

    [[nodiscard]] SCREE_HD Item input(u32 i) const { return unsorted[i]; }
    [[nodiscard]] SCREE_HD static u64 key(const Item& work) { return work.workClass; }
    [[nodiscard]] SCREE_HD static u32 bits() { return kMaxDigitBits; }
};

}  // namespace scree
