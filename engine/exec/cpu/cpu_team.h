#pragma once

#include <atomic>

#include "exec/control_flow.h"
#include "exec/cpu/cpu_loops.h"

namespace scree {

/// The threads that work on one group of `forEachTeam`: all of the executor's, or only the calling one. Each call sees
/// what the calls before it wrote. The work must not append to a List.
class CpuTeam {
public:
    explicit CpuTeam(CpuThreads* allThreads) : threads_(allThreads) {}

    /// Whether the group is one of the large ones.
    [[nodiscard]] bool isWhole() const { return threads_ != nullptr; }

    /// Calls both, which may run at once on parts of the team. Neither may read what the other writes.
    template <class First, class Second>
    static void fork(u32 /*elementsOfFirst*/, const First& first, const Second& second) {
        first();
        second();
    }

    /// The size of a Crew, if there are this many elements.
    [[nodiscard]] static u32 threadsForEach(u32 /*elements*/) { return 1; }

    /// Calls `work(i)` for every element of the range, in any order.
    template <class Work>
    void forEach(Range range, const Work& work) const {
        if (isWhole() && range.size() >= 2 * kGrain) {
            threads_->split(range.begin, range.end, kGrain, loopOver(work));
        } else if (range.size() > 0) {
            loopOverRange(range.begin, range.end, work);
        }
    }

    /// The same, for long work that takes another path for each element. The GPU gives those to different warps.
    template <class Work>
    void forEachApart(Range range, const Work& work) const {
        forEach(range, work);
    }

    /// Calls `finish(begin(i))` for the elements of each colour in turn. `begin` must read nothing that `finish` writes
    /// for another element. All threads call `meanwhile()` before the first `finish`, and `begin` must read nothing
    /// that it writes either.
    template <class ColourOf, class Begin, class Finish, class Meanwhile = NoWork>
    void sweep(Range range, u32 colours, const ColourOf& colourOf, const Begin& begin, const Finish& finish,
               const Meanwhile& meanwhile = {}) const {
        meanwhile();
        for (u32 colour = 0; colour < colours; ++colour) {
            forEach(range, [&](u32 i) {
                if (colourOf(i) == colour) {
                    finish(begin(i));
                }
            });
        }
    }

    /// Calls `test(i)` for every element, and tells all threads whether it held for any.
    template <class Test>
    [[nodiscard]] bool any(Range range, const Test& test) const {
        std::atomic<bool> found = false;
        forEach(range, [&](u32 i) {
            if (test(i) && !found.load(std::memory_order_relaxed)) {
                found.store(true, std::memory_order_relaxed);
            }
        });
        return found;
    }

private:
    static constexpr u32 kGrain = 512;

    CpuThreads* threads_;
};

}  // namespace scree
