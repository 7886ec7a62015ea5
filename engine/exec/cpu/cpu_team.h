#pragma once

#include <atomic>

#include "exec/cpu/cpu_loops.h"

namespace scree {

/// The threads that work on one group of `forEachTeam`: all of the executor's, or only the calling one. Each call sees
/// what the calls before it wrote. The work must not append to a List.
class CpuTeam {
public:
    explicit CpuTeam(CpuThreads* allThreads) : threads_(allThreads) {}

    /// Whether the group is one of the large ones.
    [[nodiscard]] bool isWhole() const { return threads_ != nullptr; }

    /// Calls `work(i)` for every element of the range, in any order.
    template <class Work>
    void forEach(Range range, const Work& work) const {
        if (isWhole() && range.size() >= 2 * kGrain) {
            threads_->split(range.begin, range.end, kGrain, loopOver(work));
        } else if (range.size() > 0) {
            loopOverRange(range.begin, range.end, work);
        }
    }

    /// Calls `finish(begin(i))` for the elements of each colour in turn. `begin` must read nothing that `finish` writes
    /// for another element.
    template <class ColourOf, class Begin, class Finish>
    void sweep(Range range, u32 colours, const ColourOf& colourOf, const Begin& begin, const Finish& finish) const {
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
