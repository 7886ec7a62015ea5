#pragma once

#include "exec/column_stages.h"
#include "exec/scratch_arena.h"
#include "exec/sort_job.h"

namespace scree {

/// The task of a sort between steps, where the host knows the count.
template <class Keys>
struct SortTask {
    using Item = typename Keys::Item;

    SortTask(const Keys& keys, u32 count, ScratchArena& scratch, Item* output)
        : count_{scratch.take<u64>(1), count}, job_{keys, {count_.target, count}, scratch.take<Item>(count), output} {}

    template <class Executor>
    void operator()(Executor& run) const {
        run.forEach(1U, count_);
        run.sort(job_);
    }

private:
    StoreValue<u64> count_;
    SortJob<Keys> job_;
};

/// The keys that sort indices by a number that each has.
struct IndicesByKey {
    static constexpr const char* kName = "sort indices";
    using Item = u32;
    const u32* keys;
    u32 keyBits;

    [[nodiscard]] SCREE_HD static Item input(u32 i) { return i; }
    [[nodiscard]] SCREE_HD u64 key(Item index) const { return keys[index]; }
    [[nodiscard]] SCREE_HD u32 bits() const { return keyBits; }
};

}  // namespace scree
