#pragma once

// How the elements of a coloured sweep pass shared state to each other on the GPU, with no barrier between colours.
// Each 16-byte word carries the number of elements that have updated it, and is read and written whole. A reader
// that sees its own turn in a word therefore has the data that came with it, and needs no fence.

#include "exec/math.h"

namespace scree {

struct alignas(16) Baton {
    Vec3 value;
    u32 turn;
};

SCREE_HD Baton peek(const Baton& baton) {
#ifdef __CUDA_ARCH__
    Baton seen;
    asm volatile(
        "{ .reg .b128 word; .reg .b64 low, high; ld.relaxed.gpu.global.b128 word, [%4];"
        "  mov.b128 {low, high}, word; mov.b64 {%0, %1}, low; mov.b64 {%2, %3}, high; }"
        : "=f"(seen.value.x), "=f"(seen.value.y), "=f"(seen.value.z), "=r"(seen.turn)
        : "l"(__cvta_generic_to_global(&baton)));
    return seen;
#else
    return baton;
#endif
}

SCREE_HD void pass(Baton& baton, Vec3 value, u32 turn) {
#ifdef __CUDA_ARCH__
    asm volatile(
        "{ .reg .b128 word; .reg .b64 low, high; mov.b64 low, {%0, %1}; mov.b64 high, {%2, %3};"
        "  mov.b128 word, {low, high}; st.relaxed.gpu.global.b128 [%4], word; }"
        :
        : "f"(value.x), "f"(value.y), "f"(value.z), "r"(turn), "l"(__cvta_generic_to_global(&baton)));
#else
    baton = {value, turn};
#endif
}

/// Whether the threads that run in lockstep with this one must look again. The CPU runs colours one after another,
/// so there every turn has already come.
SCREE_HD bool mustWait([[maybe_unused]] bool myTurnHasCome, [[maybe_unused]] u32 lanes) {
#ifdef __CUDA_ARCH__
    return __all_sync(lanes, myTurnHasCome) == 0;
#else
    return false;
#endif
}

}  // namespace scree
