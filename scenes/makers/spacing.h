#pragma once

// The checks that all makers share.

#include <functional>
#include <optional>
#include <string_view>

namespace scree {

/// Throws InputError, naming the value, unless it is a length that a world can hold.
void requireLength(std::string_view name, float value);

/// The whole number of cells, one or more, that comes nearest to the spacing.
double cellsAlong(double length, double spacing);

/// The share of a world's points or of its elements, whichever is the larger, that these would take.
double shareOfLimits(double points, double elements);

/// `asked`, or else `usual`. If its `share` is above one, this throws InputError with a spacing that would fit.
float chooseSpacing(std::optional<float> asked, float usual, const std::function<double(double spacing)>& share);

}  // namespace scree
