#pragma once

// Pairs of parts are sorted by their class before they are searched. The lanes of a warp then take the same branches,
// and those that read one hull's corners share each load. A class decides nothing but which pairs share a warp.

#include "collision/cooked_shape.h"
#include "exec/sort_job.h"

namespace scree {

/// Above that of any pair.
inline constexpr u32 kLastWorkClass = kMaxDigits - 1;

/// One digit of a sort. A pair `isSlow` if its search has nothing to start from, or may have to advance the parts to an
/// impact. A warp takes as long as its slowest lane, so those keep to themselves, and start first. Among the others,
/// hulls are told apart by a hash of their width.
SCREE_HD u32 workClassOf(const Part& a, const Part& b, bool isSlow = false) {
    constexpr u32 kKinds = static_cast<u32>(PartKind::Triangle) + 1;
    constexpr u32 kOnMesh = 62, kOnHull = 11;
    static_assert(2 * kKinds * kKinds + kOnMesh + kOnHull * kOnHull <= kLastWorkClass);
    const auto hashOf = [](const Part& hull) { return scramble(__builtin_bit_cast(u32, hull.core.x)); };
    if (!isSlow && b.kind == PartKind::Hull && a.kind >= PartKind::Hull) {
        const u32 onHull = kOnMesh + hashOf(a) % kOnHull * kOnHull + hashOf(b) % kOnHull;
        return 2 * kKinds * kKinds + (a.kind == PartKind::Hull ? onHull : hashOf(b) % kOnMesh);
    }
    return ((isSlow ? 0 : kKinds) + static_cast<u32>(a.kind)) * kKinds + static_cast<u32>(b.kind);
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
