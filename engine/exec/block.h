#pragma once

#include "exec/portable.h"

namespace scree {

/// The threads that work on one group of `forEachGroup`: a thread block on the GPU, and one thread on the CPU. Each
/// call ends in a barrier, so it sees what the calls before it wrote. All of the block's threads must make it.
struct Block {
    /// Calls `work(i)` for every element, in any order.
    template <class Work>
    SCREE_HD void forEach(u32 count, const Work& work) const {
        static_cast<void>(any(count, [&](u32 i) {
            work(i);
            return false;
        }));
    }

    /// Calls `test(i)` for every element, and tells all threads whether it held for any.
    template <class Test>
    [[nodiscard]] SCREE_HD bool any(u32 count, const Test& test) const {
        bool found = false;
#ifdef __CUDA_ARCH__
        for (u32 i = threadIdx.x; i < count; i += blockDim.x) {
            found = test(i) || found;
        }
        return __syncthreads_or(found ? 1 : 0) != 0;
#else
        for (u32 i = 0; i < count; ++i) {
            found = test(i) || found;
        }
        return found;
#endif
    }
};

}  // namespace scree
