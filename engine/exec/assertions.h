#pragma once

// SCREE_ASSERT states an invariant of the engine, never a check of input. Debug and test builds stop at a false one.
// Kernels assert only under nvcc's -G: the CPU backend runs the same stages, and a trap would cost them registers.

#include <cstdio>
#include <cstdlib>

namespace scree {

[[noreturn, gnu::cold]] inline void failAssertion(const char* condition, const char* file, int line) {
    static_cast<void>(std::fprintf(stderr, "%s:%d: Scree's assertion failed: %s\n", file, line, condition));
    std::abort();
}

}  // namespace scree

#if defined(__CUDA_ARCH__) && defined(__CUDACC_DEBUG__)
#include <cassert>
#define SCREE_ASSERT(condition) assert(condition)
#elif SCREE_ASSERTIONS && !defined(__CUDA_ARCH__)
#define SCREE_ASSERT(condition) ((condition) ? void() : ::scree::failAssertion(#condition, __FILE__, __LINE__))
#else
#define SCREE_ASSERT(condition) static_cast<void>(sizeof(condition))
#endif
