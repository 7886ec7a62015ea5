#pragma once

// How the elements of a coloured sweep pass shared state to each other on the GPU, with no barrier between colours.
// Each 16-byte word carries a version: the number of elements that have updated it. An element's turn has come when
// the version equals the number of elements before it. The word is read and written whole, so a reader that sees the
// right version also has the value that came with it, and needs no fence.

#include "exec/atomics.h"
#include "exec/math.h"

namespace scree {

/// The most elements of one colour that the CPU gives to a stage's `runBatch`.
inline constexpr u32 kSweepBatch = 8;

struct alignas(16) VersionedVec3 {
    Vec3 value;
    u32 version;
};

/// A record of two words, which fills one sector of the GPU's caches.
struct VersionedPair {
    VersionedVec3 linear, angular;
};

SCREE_HD VersionedVec3 loadVersioned(const VersionedVec3& word) {
#ifdef __CUDA_ARCH__
    VersionedVec3 seen;
    asm volatile(
        "{ .reg .b128 word; .reg .b64 low, high; ld.relaxed.gpu.global.b128 word, [%4];"
        "  mov.b128 {low, high}, word; mov.b64 {%0, %1}, low; mov.b64 {%2, %3}, high; }"
        : "=f"(seen.value.x), "=f"(seen.value.y), "=f"(seen.value.z), "=r"(seen.version)
        : "l"(__cvta_generic_to_global(&word)));
    return seen;
#else
    return word;
#endif
}

SCREE_HD void storeVersioned(VersionedVec3& word, Vec3 value, u32 version) {
#ifdef __CUDA_ARCH__
    asm volatile(
        "{ .reg .b128 word; .reg .b64 low, high; mov.b64 low, {%0, %1}; mov.b64 high, {%2, %3};"
        "  mov.b128 word, {low, high}; st.relaxed.gpu.global.b128 [%4], word; }"
        :
        : "f"(value.x), "f"(value.y), "f"(value.z), "r"(version), "l"(__cvta_generic_to_global(&word)));
#else
    word = {value, version};
#endif
}

SCREE_HD void storeVersioned(VersionedPair& record, Vec3 linear, Vec3 angular, u32 version) {
    storeVersioned(record.linear, linear, version);
    storeVersioned(record.angular, angular, version);
}

/// A wrong colouring would make the wait for a turn last for ever, so it is bounded, and a turn that never came is
/// counted in `stalls`, which must fail the step. A warp asks this after every kPollsPerCheck polls. The CPU runs the
/// phases one after another, so there the first poll must succeed: a machine without a GPU finds the same faults.
inline constexpr u32 kPollsPerCheck = 1U << 10U;
/// Many seconds of polling. A valid wait is only for work that is already running.
inline constexpr u32 kMostPolls = 1U << 26U;
SCREE_HD bool givesUp([[maybe_unused]] u32 polls, u64& stalls) {
#ifdef __CUDA_ARCH__
    // Once one element has given up, the others need not each wait that long.
    if (__any_sync(~0U, polls == kMostPolls || relaxedLoad(stalls) > 0) == 0) {
        return false;
    }
#endif
    fetchAdd(stalls, u64{1});
    return true;
}

/// Calls `poll` until it says that the element's turn has come, for all the lanes of the warp.
template <class Poll>
SCREE_HD void awaitTurn(u64& stalls, const Poll& poll) {
#ifdef __CUDA_ARCH__
    for (u32 polls = 1; !inAllLanes(poll()) && (polls % kPollsPerCheck != 0 || !givesUp(polls, stalls));) {
        ++polls;
    }
#else
    static_cast<void>(poll() || givesUp(1, stalls));
#endif
}

/// Waits for both words of a record to have this version. A lane may call it by itself.
SCREE_HD VersionedPair awaitVersion(const VersionedPair& record, u32 version, u64& stalls) {
    for (u32 polls = 1;; ++polls) {
        const VersionedPair seen{loadVersioned(record.linear), loadVersioned(record.angular)};
        if (seen.linear.version == version && seen.angular.version == version) {
            return seen;
        }
        if (!isOnGpu() || polls == kMostPolls || (polls % kPollsPerCheck == 0 && relaxedLoad(stalls) > 0)) {
            fetchAdd(stalls, u64{1});
            return seen;
        }
    }
}

}  // namespace scree
