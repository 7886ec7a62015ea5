#pragma once

#include <algorithm>
#include <deque>
#include <limits>

#include "app/profiling/timings.h"
#include "scree/worker.h"

namespace scree {

/// One pass of the render thread, on the host's clock.
struct FrameRecord {
    TimeSpan transfer, draw, swap;
    double milliseconds = 0;  ///< Since the frame before.
};

struct PacedStep : StepRecord {
    /// From when the pacing wanted this step to run. Until then the device was meant to be idle.
    double due = -std::numeric_limits<double>::infinity();
};

/// The panels average their timings over this many steps.
inline constexpr std::size_t kRecentSteps = 30;

struct KernelTime {
    std::string_view name;
    double milliseconds = 0;
    double share = 0;  ///< Of all the kernels' time.
};

/// The latest steps and frames.
struct History {
    static constexpr std::size_t kLength = 512;

    std::deque<PacedStep> steps;
    std::deque<FrameRecord> frames;

    /// Says how the steps that are added next were paced. Without it, they are taken to run flat out.
    void notePacing(const Pacing& pacing, float timestep, double now);
    void add(StepRecord record);
    void add(FrameRecord record) { push(frames, record); }

    [[nodiscard]] StepTotals totalsOfLast(std::size_t count) const {
        StepTotals totals;
        for (std::size_t i = steps.size() - std::min(count, steps.size()); i < steps.size(); ++i) {
            totals.add(steps[i]);
        }
        return totals;
    }

    /// Each kernel's usual time in one of the last steps, longest first. Whatever else the GPU does, such as drawing
    /// the window, lengthens the launch that it interrupts, so each launch counts with its median over the steps.
    [[nodiscard]] std::vector<KernelTime> kernelTimesOfLast(std::size_t count) const;

private:
    /// What the worker leaves between the start of one step and that of the next.
    struct Pace {
        double milliseconds = 0;
        double budget = 1;

        [[nodiscard]] double after(const StepRecord& step) const;
    };

    template <class T>
    static void push(std::deque<T>& list, T item) {
        if (list.size() == kLength) {
            list.pop_front();
        }
        list.push_back(std::move(item));
    }

    Pace pace_, earlierPace_;
    double lastPausedAt_ = -std::numeric_limits<double>::infinity();
};

}  // namespace scree
