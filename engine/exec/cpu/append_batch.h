#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "exec/atomics.h"

namespace scree {

/// Gathers one CPU thread's appends to a list, as a warp does on the GPU. Many cores adding to one counter for each
/// item would spend their time passing its cache line around.
class AppendBatch {
public:
    struct Target {
        void* items;
        u64* size;
        u32 capacity;
        u32 itemBytes;
    };

    /// Reserves items in the batch, for the caller to fill.
    void* extend(const Target& target, u32 count) {
        SCREE_ASSERT(std::size_t{count} * target.itemBytes <= bytes_.size());
        if (target.size != target_.size || std::size_t{count_ + count} * target.itemBytes > bytes_.size()) {
            flush();
            target_ = target;
        }
        void* place = &bytes_[std::size_t{count_} * target.itemBytes];
        count_ += count;
        return place;
    }

    /// The executor calls this after each run of elements.
    void flush() {
        if (count_ > 0) {
            const u64 first = fetchAdd(*target_.size, u64{count_});
            if (first + count_ <= target_.capacity) {
                std::memcpy(static_cast<std::byte*>(target_.items) + first * target_.itemBytes, bytes_.data(),
                            std::size_t{count_} * target_.itemBytes);
            }
        }
        count_ = 0;
        target_ = {};
    }

    static AppendBatch& ofThisThread() {
        thread_local AppendBatch batch;
        return batch;
    }

private:
    Target target_{};
    u32 count_ = 0;
    alignas(16) std::array<std::byte, 4096> bytes_{};
};

}  // namespace scree
