#include "app/profiling/history.h"

#include <map>
#include <utility>

namespace scree {

double History::Pace::after(const StepRecord& step) const {
    return std::max(milliseconds, budget < 1 ? (step.wait.end - step.enqueue.begin) / budget : 0);
}

void History::notePacing(const Pacing& pacing, float timestep, double now) {
    const double milliseconds = pacing.flatOut ? 0 : 1000.0 * timestep / pacing.timeScale;
    earlierPace_ = std::exchange(pace_, {milliseconds, pacing.budget});
    lastPausedAt_ = pacing.paused ? now : lastPausedAt_;
}

void History::add(StepRecord record) {
    PacedStep step{std::move(record)};
    if (!steps.empty()) {
        const StepRecord& before = steps.back();
        // The pacing may have changed at any time between the last two notes, so the slower of them counts.
        const double rest = std::max(pace_.after(before), earlierPace_.after(before));
        if (lastPausedAt_ >= before.enqueue.begin) {
            step.due = step.enqueue.begin;
        } else if (rest > 0) {
            step.due = std::min(step.enqueue.begin, before.enqueue.begin + rest);
        }
    }
    push(steps, std::move(step));
}

std::vector<KernelTime> History::kernelTimesOfLast(std::size_t count) const {
    // By kernel, then by which of its launches in a step it is, then by step.
    std::map<std::string_view, std::vector<std::vector<double>>> samples;
    std::size_t profiled = 0;
    for (std::size_t i = steps.size() - std::min(count, steps.size()); i < steps.size(); ++i) {
        std::map<std::string_view, std::size_t> launched;
        for (const KernelSpan& span : steps[i].kernels) {
            std::vector<std::vector<double>>& launches = samples[span.kernel];
            const std::size_t launch = launched[span.kernel]++;
            launches.resize(std::max(launches.size(), launch + 1));
            launches[launch].push_back(span.time.length());
        }
        profiled += steps[i].kernels.empty() ? 0 : 1;
    }
    std::vector<KernelTime> times;
    double total = 0;
    for (auto& [name, launches] : samples) {
        KernelTime& time = times.emplace_back(KernelTime{name});
        for (std::vector<double>& lengths : launches) {
            lengths.resize(profiled);  // A step without this launch spent no time on it.
            time.milliseconds += median(lengths);
        }
        total += time.milliseconds;
    }
    for (KernelTime& time : times) {
        time.share = total > 0 ? time.milliseconds / total : 0;
    }
    std::ranges::stable_sort(times, std::greater{}, &KernelTime::milliseconds);
    return times;
}

}  // namespace scree
