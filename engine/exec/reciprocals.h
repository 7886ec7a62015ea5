#pragma once

#include <array>

#include "exec/math.h"

namespace scree {

/// Replaces each value with one over it, correctly rounded.
template <class Real, std::size_t kCount>
SCREE_HD void invertEach(std::array<Real, kCount>& values) {
#ifdef __CUDA_ARCH__
    // A division tests its own range and branches, so several would wait for each other. Within this range it is one
    // step of Newton's method from the hardware's estimate.
    bool areUsual = true;
    SCREE_UNROLL
    for (const float value : values) {
        areUsual &= value > 1e-30F && value < 1e30F;
    }
    if (areUsual) {
        SCREE_UNROLL
        for (float& value : values) {
            float estimate = 0;
            asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(value));
            value = mad(estimate, mad(-value, estimate, 1), estimate);
        }
        return;
    }
#endif
    SCREE_UNROLL
    for (Real& value : values) {
        value = 1 / value;
    }
}

}  // namespace scree
