#pragma once

#include <deque>

#include "app/profiling/timings.h"

namespace scree {

/// One pass of the render thread, on the host's clock.
struct FrameRecord {
    TimeSpan transfer, draw, swap;
    double milliseconds = 0;  ///< Since the frame before.
};

/// The panels average their timings over this many steps.
inline constexpr std::size_t kRecentSteps = 30;

/// The latest steps and frames.
struct History {
    static constexpr std::size_t kLength = 512;

    std::deque<StepRecord> steps;
    std::deque<FrameRecord> frames;

    void add(StepRecord record) { push(steps, std::move(record)); }
    void add(FrameRecord record) { push(frames, record); }

    [[nodiscard]] StepTotals totalsOfLast(std::size_t count) const {
        StepTotals totals;
        for (std::size_t i = steps.size() - std::min(count, steps.size()); i < steps.size(); ++i) {
            totals.add(steps[i]);
        }
        return totals;
    }

private:
    template <class T>
    static void push(std::deque<T>& list, T item) {
        if (list.size() == kLength) {
            list.pop_front();
        }
        list.push_back(std::move(item));
    }
};

}  // namespace scree
