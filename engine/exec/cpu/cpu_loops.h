#pragma once

#include "exec/cpu/append_batch.h"
#include "exec/cpu/cpu_threads.h"

namespace scree {

#ifdef __x86_64__
inline bool hasAvx2() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi");
}

// Without the instruction, fma is a library call: the same bits, many times slower.
template <class Work>
[[gnu::target("avx2,fma,bmi,popcnt"), gnu::flatten]] void loopWithFma(u32 begin, u32 end, const Work& work) {
    for (u32 i = begin; i < end; ++i) {
        work(i);
    }
}
#endif

/// Calls `work(i)` for a range, with the best instructions that the processor has.
template <class Work>
[[gnu::noinline]] void loopOverRange(u32 first, u32 last, const Work& work) {
#ifdef __x86_64__
    if (hasAvx2()) {
        return loopWithFma(first, last, work);
    }
#endif
    for (u32 i = first; i < last; ++i) {
        work(i);
    }
}

/// The same as work for CpuThreads. `work` must outlive the result.
template <class Work>
CpuThreads::Work loopOver(const Work& work) {
    return [&work](u32 first, u32 last) {
        loopOverRange(first, last, work);
        AppendBatch::ofThisThread().flush();
    };
}

}  // namespace scree
