#include "scenes/makers/spacing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scree/deformable.h"
#include "scree/error.h"

namespace scree {

void requireLength(std::string_view name, float value) {
    constexpr float kShortest = 1e-6F;
    constexpr float kLongest = 1e7F;
    if (!(value >= kShortest && value <= kLongest)) {
        throw InputError(fmt::format("{} must be from {} to {} m, and is {}", name, kShortest, kLongest, value));
    }
}

double cellsAlong(double length, double spacing) {
    return std::max(std::round(length / spacing), 1.0);
}

double shareOfLimits(double points, double elements) {
    return std::max(points / kMaxPointCount, elements / kMaxElementCount);
}

float chooseSpacing(std::optional<float> asked, float usual, const std::function<double(double)>& share) {
    if (asked) {
        requireLength("spacing", *asked);
    }
    const float spacing = asked.value_or(usual);
    double fitting = spacing;
    while (share(fitting) > 1) {
        fitting *= 1.01;
    }
    if (asked && fitting > spacing) {
        // The extra hundredth keeps the advice true when it is rounded to three digits.
        throw InputError(
            fmt::format("a spacing of {} m is too fine, since a world holds at most {} points and {} "
                        "elements. A spacing of {:.3g} m would fit",
                        spacing, kMaxPointCount, kMaxElementCount, 1.01 * fitting));
    }
    return static_cast<float>(fitting);
}

}  // namespace scree
