#pragma once

// Integer atomics only: their results do not depend on which thread came first.

#include <atomic>
#include <concepts>

#include "exec/portable.h"

#ifdef __CUDACC__
#include <cooperative_groups.h>
#endif

namespace scree {

#ifdef __CUDA_ARCH__
/// CUDA's own calls compile to one instruction, where cuda::atomic_ref also tests for shared memory.
template <class T>
__device__ auto* asCudaWord(T& target) {
    return reinterpret_cast<std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>*>(&target);
}
#endif

template <class T>
SCREE_HD T relaxedLoad(T& target) {
#ifdef __CUDA_ARCH__
    return __ldcg(asCudaWord(target));
#else
    return std::atomic_ref(target).load(std::memory_order_relaxed);
#endif
}

/// On the GPU the multiprocessor's own cache may answer, with a value that is out of date.
template <class T>
SCREE_HD T cachedLoad(T& target) {
#ifdef __CUDA_ARCH__
    return __ldca(asCudaWord(target));
#else
    return relaxedLoad(target);
#endif
}

SCREE_HD void relaxedStore(u32& target, u32 value) {
#ifdef __CUDA_ARCH__
    __stcg(&target, value);
#else
    std::atomic_ref(target).store(value, std::memory_order_relaxed);
#endif
}

SCREE_HD bool compareAndSwap(u32& target, u32 expected, u32 value) {
#ifdef __CUDA_ARCH__
    return atomicCAS(&target, expected, value) == expected;
#else
    return std::atomic_ref(target).compare_exchange_strong(expected, value, std::memory_order_relaxed);
#endif
}

SCREE_HD u32 exchange(u32& target, u32 value) {
#ifdef __CUDA_ARCH__
    return atomicExch(&target, value);
#else
    return std::atomic_ref(target).exchange(value, std::memory_order_relaxed);
#endif
}

template <class T>
SCREE_HD T fetchAdd(T& target, T value) {
#ifdef __CUDA_ARCH__
    return atomicAdd(asCudaWord(target), value);
#else
    return std::atomic_ref(target).fetch_add(value, std::memory_order_relaxed);
#endif
}

/// Sets a flag that many threads may set, without a store from each.
SCREE_HD void raiseFlag(u32& flag) {
    if (relaxedLoad(flag) == 0) {
        relaxedStore(flag, 1);
    }
}

/// Adds one. On the GPU, the threads of a warp that name the same target add together.
SCREE_HD void atomicIncrement(u32& target) {
#ifdef __CUDA_ARCH__
    const auto peers = cooperative_groups::labeled_partition(cooperative_groups::coalesced_threads(), &target);
    if (peers.thread_rank() == 0) {
        fetchAdd(target, peers.size());
    }
#else
    fetchAdd(target, 1U);
#endif
}

/// The same, but it waits for the number that this thread has taken.
template <class T>
SCREE_HD T takeNumber(T& counter) {
#ifdef __CUDA_ARCH__
    const auto peers = cooperative_groups::labeled_partition(cooperative_groups::coalesced_threads(), &counter);
    const T first = peers.thread_rank() == 0 ? fetchAdd(counter, T{peers.size()}) : 0;
    return peers.shfl(first, 0) + peers.thread_rank();
#else
    return fetchAdd(counter, T{1});
#endif
}

template <std::unsigned_integral T>
SCREE_HD T fetchOr(T& target, T bits) {
#ifdef __CUDA_ARCH__
    return atomicOr(asCudaWord(target), bits);
#else
    return std::atomic_ref(target).fetch_or(bits, std::memory_order_relaxed);
#endif
}

/// Sets a bit, and tells one thread that it was not set before. On the GPU only one of a warp's threads that name the
/// same bit tries, since thousands of atomics on one word take their turns.
SCREE_HD bool claimBit(u32* words, u32 index) {
    u32& word = words[index / 32];
    const u32 bit = 1U << index % 32;
    if ((relaxedLoad(word) & bit) != 0) {
        return false;
    }
#ifdef __CUDA_ARCH__
    if (cooperative_groups::labeled_partition(cooperative_groups::coalesced_threads(), index).thread_rank() != 0) {
        return false;
    }
#endif
    return (fetchOr(word, bit) & bit) == 0;
}

SCREE_HD void fetchAnd(u32& target, u32 bits) {
#ifdef __CUDA_ARCH__
    atomicAnd(&target, bits);
#else
    std::atomic_ref(target).fetch_and(bits, std::memory_order_relaxed);
#endif
}

template <std::unsigned_integral T>
SCREE_HD void fetchMax(T& target, T value) {
#ifdef __CUDA_ARCH__
    atomicMax(asCudaWord(target), value);
#else
    T seen = relaxedLoad(target);
    while (seen < value && !std::atomic_ref(target).compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
    }
#endif
}

/// The same for a value that most threads will not raise. One that is out of date is only lower.
template <std::unsigned_integral T>
SCREE_HD void raiseRarely(T& target, std::type_identity_t<T> value) {
    if (cachedLoad(target) < value && relaxedLoad(target) < value) {
        fetchMax(target, value);
    }
}

/// The same for a value that the threads of a warp mostly agree on. Only the first with each value tries.
SCREE_HD void raiseTogether(u64& target, u32 value) {
#ifdef __CUDA_ARCH__
    if ((__match_any_sync(__activemask(), value) & ((1U << laneIndex()) - 1)) != 0) {
        return;
    }
#endif
    raiseRarely(target, value);
}

/// The greatest of some floats that are not negative. Those are in the same order as their bits.
struct AtomicMaximum {
    u32 bits = 0;

    SCREE_HD void raise(float value) {
        if (value > 0) {
            fetchMax(bits, __builtin_bit_cast(u32, value));
        }
    }
    [[nodiscard]] SCREE_HD float get() const { return __builtin_bit_cast(float, bits); }
};

/// Reserves `count` items at the end of a list, with one atomic for the warp, and returns the index of the first.
/// All threads must name the same list.
SCREE_HD u64 reserveItems(u64& listSize, u32 count) {
#ifdef __CUDA_ARCH__
    // Counts are small, and a vote on each of their bits is far quicker than a scan over some of a warp's lanes.
    const u32 lanes = __activemask();
    const u32 lower = (1U << laneIndex()) - 1;
    u32 before = 0;
    u32 total = 0;
    SCREE_ROLLED
    for (u32 bit = 0, left = count; __any_sync(lanes, left != 0) != 0; ++bit, left /= 2) {
        const u32 votes = __ballot_sync(lanes, left % 2 == 1);
        before += __popc(votes & lower) << bit;
        total += __popc(votes) << bit;
    }
    const u64 first = (lanes & lower) == 0 ? fetchAdd(listSize, u64{total}) : 0;
    return __shfl_sync(lanes, first, __ffs(static_cast<int>(lanes)) - 1) + before;
#else
    return fetchAdd(listSize, u64{count});
#endif
}

}  // namespace scree
