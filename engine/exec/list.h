#pragma once

#include "exec/cpu/append_batch.h"

namespace scree {

/// A number of elements that only the device knows. It reads as zero once it has outgrown its buffer, so the stages
/// after an overflow find nothing to do.
struct Count {
    const u64* value = nullptr;
    u32 capacity = 0;

    [[nodiscard]] SCREE_HD u32 get() const { return *value <= capacity ? static_cast<u32>(*value) : 0; }
};

/// Adds one to a count that many threads add to.
SCREE_HD void tally(u64& count) {
#ifdef __CUDA_ARCH__
    reserveItems(count, 1);
#else
    AppendBatch::ofThisThread().extend({nullptr, &count, 0, 0}, 1);
#endif
}

/// A list that threads append to in any order. Its size keeps counting past the capacity, so that the host learns the
/// capacity that is needed.
template <class T>
struct List {
    T* items = nullptr;
    u64* size = nullptr;
    u32 capacity = 0;

    /// Reserves up to 64 more items, which the caller must fill at once. The result may be null after an overflow.
    [[nodiscard]] SCREE_HD T* extend(u32 count) const {
#ifdef __CUDA_ARCH__
        const u64 first = reserveItems(*size, count);
        return first + count <= capacity ? items + first : nullptr;
#else
        return static_cast<T*>(AppendBatch::ofThisThread().extend({items, size, capacity, sizeof(T)}, count));
#endif
    }
    SCREE_HD void append(const T& item) const {
        if (T* place = extend(1)) {
            *place = item;
        }
    }
    [[nodiscard]] SCREE_HD bool overflowed() const {
        return *size > capacity;
    }
    [[nodiscard]] SCREE_HD Count count() const {
        return {size, capacity};
    }
    SCREE_HD T& operator[](u32 index) const {
        SCREE_ASSERT(index < capacity);
        return items[index];
    }
};

}  // namespace scree
