#pragma once

#include <functional>

#include "exec/list.h"

namespace scree {

/// The most branches of one `fork`. Forks do not nest.
inline constexpr u32 kMaxBranches = 4;

/// Of one step, however long it is. Each kind of matter divides them further as it needs.
inline constexpr u32 kMostWorldSubsteps = 128;

/// Launches the stages of one branch of a `fork`.
using Branch = std::function<void(u32 branch)>;

/// A loop whose length only the device knows: `for (*index = 0; *index < *count; ++*index)`. The stages of its body
/// may read the index, and change the count.
struct DeviceLoop {
    u32* index;
    const u32* count;
};

struct NoWork {
    SCREE_HD void operator()() const {}
};

/// The groups that take a turn after each round of a sweep.
struct TeamRounds {
    Count large, small;
    bool sweeps;  ///< If clear, the sweep only says which rounds there are.
};

}  // namespace scree
