#pragma once

#include "exec/portable.h"

namespace scree {

inline constexpr u32 kCurveBits = 18;  ///< Along each axis: enough to keep the rest apart when one item is far away.

/// The index of a cell along the curve, after Skilling, "Programming the Hilbert curve" (2004).
SCREE_HD u64 hilbertIndex(u32 x, u32 y, u32 z) {
    for (u32 bit = 1U << (kCurveBits - 1); bit > 1; bit /= 2) {
        const auto fold = [&](u32& axis) {
            const bool reflects = (axis & bit) != 0;
            const u32 swapped = reflects ? 0 : (x ^ axis) & (bit - 1);
            axis ^= swapped;
            x ^= reflects ? bit - 1 : swapped;
        };
        fold(x);
        fold(y);
        fold(z);
    }
    u64 index = 0;
    for (u32 bit = kCurveBits; bit-- > 0;) {
        index = index << 3U | (x >> bit & 1U) << 2U | (y >> bit & 1U) << 1U | (z >> bit & 1U);
    }
    for (u32 shift = 1; shift < 64; shift *= 2) {  // Undoes the Gray code.
        index ^= index >> shift;
    }
    return index;
}

}  // namespace scree
