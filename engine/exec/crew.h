#pragma once

#include "exec/portable.h"

namespace scree {

/// The neighbouring threads of a team that share one element, when the team has threads to spare. On the CPU that is
/// one thread.
struct Crew {
    static constexpr u32 kMostThreads = 8;

    u32 rank, size;

    /// A barrier, which all of its threads must reach.
    SCREE_HD void meet() const {
#ifdef __CUDA_ARCH__
        __syncwarp(((1U << size) - 1) << (laneIndex() - rank));
#endif
    }
};

/// As `team.any`, but it calls `test(i, crew)` with each thread of the element's crew.
template <class Team, class Test>
[[nodiscard]] SCREE_HD bool anyInCrews(Team& team, Range range, const Test& test) {
    const u32 size = team.threadsForEach(range.size());
    return team.any({0, range.size() * size}, [&](u32 i) {
        return test(range.begin + i / size, Crew{i % size, size});
    });
}

/// The same for `team.forEach`.
template <class Team, class Work>
SCREE_HD void forEachInCrews(Team& team, Range range, const Work& work) {
    const u32 size = team.threadsForEach(range.size());
    team.forEach({0, range.size() * size}, [&](u32 i) { work(range.begin + i / size, Crew{i % size, size}); });
}

}  // namespace scree
