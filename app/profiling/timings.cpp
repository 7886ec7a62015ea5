#include "app/profiling/timings.h"

#include <algorithm>
#include <numeric>

namespace scree {
namespace {

void addTo(std::vector<StepTotals::Part>& parts, std::string_view name, double milliseconds) {
    const auto part = std::find_if(parts.begin(), parts.end(), [&](const auto& known) { return known.name == name; });
    if (part == parts.end()) {
        parts.push_back({name, milliseconds});
    } else {
        part->milliseconds += milliseconds;
    }
}

}  // namespace

double percentile(std::span<const double> samples, double share) {
    if (samples.empty()) {
        return 0;
    }
    std::vector<double> sorted(samples.begin(), samples.end());
    std::sort(sorted.begin(), sorted.end());
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    const double above = sorted[std::min(below + 1, sorted.size() - 1)];
    return sorted[below] + (above - sorted[below]) * (place - static_cast<double>(below));
}

StepSummary summarise(std::span<const double> stepMilliseconds) {
    if (stepMilliseconds.empty()) {
        return {};
    }
    const double sum = std::accumulate(stepMilliseconds.begin(), stepMilliseconds.end(), 0.0);
    return {sum / static_cast<double>(stepMilliseconds.size()),
            median(stepMilliseconds.subspan(stepMilliseconds.size() / 2)), percentile(stepMilliseconds, 0.99),
            percentile(stepMilliseconds, 1)};
}

void StepTotals::add(const StepRecord& record) {
    covered = {steps++ == 0 ? record.compute.begin : covered.begin, record.compute.end};
    compute += record.compute.length();
    copies += record.copy.length() > 0 ? 1 : 0;
    copy += record.copy.length();
    hiddenCopy += record.hiddenCopy();
    profiledSteps += record.kernels.empty() ? 0 : 1;
    for (const KernelSpan& span : record.kernels) {
        addTo(stages, span.stage, span.time.length());
        addTo(kernels, span.kernel, span.time.length());
    }
}

}  // namespace scree
