#pragma once

#include <cstdint>

#include "exec/assertions.h"

// SCREE_HD marks physics that both executors run. It is inlined whole, so that small arrays stay in registers and
// the CPU's copy takes on the instruction set of the loop that calls it.
#ifdef __CUDACC__
#define SCREE_HD __host__ __device__ __forceinline__
#else
#define SCREE_HD [[gnu::always_inline]] inline
#endif

// For a very long lambda. nvcc would make a call of it, and keep all that it refers to in local memory.
#define SCREE_INLINED __attribute__((always_inline))

#if defined(__CUDA_ARCH__)
#define SCREE_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__) || defined(__clang__)
#define SCREE_UNROLL
#else
#define SCREE_UNROLL _Pragma("GCC unroll 16")
#endif

// For a loop that is too large to copy, or to copy more than once: unrolled, it would take more registers than a thread
// has, or more of the instruction cache than it is worth.
#ifdef __CUDA_ARCH__
#define SCREE_ROLLED _Pragma("unroll 1")
#define SCREE_IN_PAIRS _Pragma("unroll 2")
#else
#define SCREE_ROLLED
#define SCREE_IN_PAIRS
#endif

namespace scree {

using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

inline constexpr u32 kNone = ~0U;

SCREE_HD bool isOnGpu() {
#ifdef __CUDA_ARCH__
    return true;
#else
    return false;
#endif
}

/// The thread's place in its warp. The CPU has one lane.
SCREE_HD u32 laneIndex() {
#ifdef __CUDA_ARCH__
    return threadIdx.x % 32;
#else
    return 0;
#endif
}

/// All the lanes of the warp must ask.
SCREE_HD bool inAllLanes(bool condition) {
#ifdef __CUDA_ARCH__
    return __all_sync(~0U, condition) != 0;
#else
    return condition;
#endif
}

/// The indices from `begin` up to, but without, `end`.
struct Range {
    u32 begin, end;

    [[nodiscard]] SCREE_HD u32 size() const { return end - begin; }
};

SCREE_HD u32 countBits(u64 bits) {
#ifdef __CUDA_ARCH__
    return __popcll(bits);
#else
    return static_cast<u32>(__builtin_popcountll(bits));
#endif
}

/// The index of the lowest bit that is set.
SCREE_HD u32 lowestBit(u64 bits) {
    SCREE_ASSERT(bits != 0);
#ifdef __CUDA_ARCH__
    return __ffsll(static_cast<long long>(bits)) - 1;
#else
    return static_cast<u32>(__builtin_ctzll(bits));
#endif
}

/// The bits needed to write `value`.
SCREE_HD u32 bitWidth(u32 value) {
#ifdef __CUDA_ARCH__
    return 32 - __clz(static_cast<int>(value));
#else
    return value == 0 ? 0 : 32 - static_cast<u32>(__builtin_clz(value));
#endif
}

/// The last index of a sorted list at which `isNotAbove` holds, or zero if there is none. The list must not be empty.
template <class IsNotAbove>
SCREE_HD u32 binarySearch(u32 size, const IsNotAbove& isNotAbove) {
    SCREE_ASSERT(size > 0);
    u32 first = 0;
    while (size > 1) {
        const u32 half = size / 2;
        first += isNotAbove(first + half) ? half : 0;
        size -= half;
    }
    return first;
}

/// The finaliser of MurmurHash3.
SCREE_HD u32 scramble(u32 bits) {
    bits = (bits ^ (bits >> 16U)) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 13U)) * 0xC2B2AE35U;
    return bits ^ (bits >> 16U);
}

}  // namespace scree
