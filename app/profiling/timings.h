#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "scree/statistics.h"

namespace scree {

/// The value below which that share of the samples lies; zero if there are none.
double percentile(std::span<const double> samples, double share);
inline double median(std::span<const double> samples) {
    return percentile(samples, 0.5);
}

struct StepSummary {
    double mean = 0, lastHalfMedian = 0, p99 = 0, max = 0;
};
StepSummary summarise(std::span<const double> stepMilliseconds);

/// Sums over steps, from their device timestamps.
struct StepTotals {
    struct Part {
        std::string_view name;
        double milliseconds = 0;
    };

    std::size_t steps = 0, copies = 0, profiledSteps = 0;
    double compute = 0, copy = 0, hiddenCopy = 0;
    TimeSpan covered;
    std::vector<Part> stages, kernels;  ///< In the order of their first appearance.

    void add(const StepRecord& record);
    [[nodiscard]] double meanCopy() const { return copies == 0 ? 0 : copy / static_cast<double>(copies); }
    [[nodiscard]] double hiddenShare() const { return copy > 0 ? hiddenCopy / copy : 0; }
    /// The share of the time from the first step's start to the last one's end in which a step was computing.
    [[nodiscard]] double busyShare() const { return covered.length() > 0 ? compute / covered.length() : 0; }
    [[nodiscard]] double perStep(const Part& part) const {
        return part.milliseconds / static_cast<double>(profiledSteps);
    }
};

}  // namespace scree
